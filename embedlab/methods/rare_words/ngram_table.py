"""Which character n-grams each word of a vocabulary has."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

SHORTEST, LONGEST = 3, 7


@dataclass(frozen=True, eq=False)
class NgramTable:
    """`times[w, g]` is how often `grams[g]` stands in word w."""

    grams: tuple[str, ...]
    times: csr_array


@lru_cache(maxsize=1)  # Every λ of a sweep has the same words.
def ngram_table(words: tuple[str, ...], frequent: int) -> NgramTable:
    """The n-grams that stand twice in the vocabulary, or in one of its first `frequent` words.

    This is `character_ngrams` for all words at once. An n-gram is numbered by the number of the
    shorter one that it extends and by its last letter, so no string is made for those left out.
    """
    text = "".join(f"<{word}>" for word in words)
    letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    lengths = np.array([len(word) + 2 for word in words])
    owners = np.repeat(np.arange(len(words), dtype=np.int32), lengths)
    ends = lengths.cumsum()[owners]

    grams: list[str] = []
    rows, columns = [], []
    starts, numbers = np.arange(len(text)), letters.astype(np.int64)
    for size in range(2, LONGEST + 1):
        fits = starts + size <= ends[starts]
        starts = starts[fits]
        keys = numbers[fits] << 21 | letters[starts + size - 1]  # A code point has 21 bits.
        numbers = np.unique(keys, return_inverse=True)[1]
        wanted = np.bincount(numbers, weights=1 + (owners[starts] < frequent)) >= 2
        kept = wanted[numbers]
        starts, numbers = starts[kept], (wanted.cumsum() - 1)[numbers[kept]]
        if size >= SHORTEST:
            rows.append(owners[starts])
            columns.append((len(grams) + numbers).astype(np.int32))
            examples = np.empty(wanted.sum(), np.intp)
            examples[numbers] = starts
            grams += [text[start : start + size] for start in examples.tolist()]
    cells = np.concatenate(rows), np.concatenate(columns)
    times = csr_array((np.ones(len(cells[0]), np.float32), cells), shape=(len(words), len(grams)))
    return NgramTable(tuple(grams), times)
