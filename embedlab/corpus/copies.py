"""Finding the documents that repeat an earlier one.

Two documents are copies if their tokens have the same letters in the same order, so that case,
spacing, punctuation and a leading `RT @ann:` make no difference. The documents of a file are copies
too if all together they repeat another file, as a treebank's `.txt` repeats its `.conllu`.

One pass adds up a number for each letter. Only passages with equal sums are compared in full.
"""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from embedlab.corpus.fields.fields import Field, first_documents_of_files
from embedlab.corpus.text import SourceText
from embedlab.corpus.tokenize.tokenizer import Tokenizer

_RETWEET = re.compile(r"(?i)\s*(?:RT\s+@\w+\s*:?\s*)+")
_LONGEST_RETWEET_MARK = 200
_BLOCK = 1 << 20


def find_originals(
    ids: np.ndarray,
    words: Sequence[str],
    borders: np.ndarray,
    retweet_marks: np.ndarray,
    fields: Sequence[Field],
) -> np.ndarray:
    """For each document, the earlier one that it repeats, or else itself.

    `retweet_marks` has the number of tokens to pass over at the start of each.
    """
    if len(borders) <= 2:
        return np.arange(len(borders) - 1)
    passages = _Passages(ids, words)
    starts, stops = borders[:-1] + retweet_marks, borders[1:]
    sums = passages.sums(starts, stops)
    originals = passages.first_equal(starts, stops, sums)

    firsts = first_documents_of_files(fields, len(starts))
    if 1 < len(firsts) < len(starts):
        edges = np.append(firsts, len(starts))
        sums_of_files = np.add.reduceat(sums, firsts)
        files = passages.first_equal(borders[firsts], borders[edges[1:]], sums_of_files)
        for file in np.flatnonzero(files != np.arange(len(files))):
            documents = np.arange(edges[file], edges[file + 1])
            not_found_yet = documents[originals[documents] >= edges[file]]
            originals[not_found_yet] = originals[firsts[files[file]]]
    return originals


def retweet_marks(source: SourceText, borders: np.ndarray, tokenizer: Tokenizer) -> np.ndarray:
    """For each document, the tokens in a leading `RT @ann:`. As a rule there are none."""
    entries = source.positions.searchsorted(borders[:-1], "right") - 1
    offsets = source.offsets[entries]
    has_at_sign = np.zeros(len(offsets), bool)
    for place in range(3, 8):
        has_at_sign |= source.data.take(offsets + place, mode="clip") == ord("@")
    starts_here = source.positions[entries] == borders[:-1]  # A slice may begin in mid-document.
    marks = np.zeros(len(offsets), np.int64)
    for document in np.flatnonzero(has_at_sign & starts_here):
        offset = int(offsets[document])
        mark = _RETWEET.match(source.decode(offset, offset + _LONGEST_RETWEET_MARK))
        if mark:
            marks[document] = len(tokenizer.tokens(mark[0]))
    return np.where(marks < np.diff(borders), marks, 0)


class _Passages:
    """Compares stretches of a text by their letters."""

    def __init__(self, ids: np.ndarray, words: Sequence[str]) -> None:
        self._ids, self._words = ids, words
        characters = np.frombuffer("".join(words).encode("utf-32-le", "replace"), np.uint32)
        present = np.flatnonzero(np.bincount(characters))
        self._separators = dict.fromkeys(filter(_is_separator, present.tolist()))
        numbers = np.zeros(present[-1] + 1, np.uint64)
        numbers[present] = np.random.default_rng(0).integers(2**63, size=len(present))
        numbers[list(self._separators)] = 0
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        self._word_sums = np.add.reduceat(numbers[characters], lengths.cumsum() - lengths)

    def sums(self, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
        """Equal for passages with the same letters, however those are cut into tokens."""
        places = np.column_stack([starts, stops]).ravel()
        before, total = np.zeros(len(places), np.uint64), np.zeros(1, np.uint64)
        for start in range(0, len(self._ids), _BLOCK):
            running = total + self._word_sums.take(self._ids[start : start + _BLOCK]).cumsum()
            inside = slice(*places.searchsorted([start, start + len(running)], "right"))
            before[inside] = running[places[inside] - start - 1]
            total = running[-1:]
        return before[1::2] - before[::2]

    def first_equal(self, starts: np.ndarray, stops: np.ndarray, sums: np.ndarray) -> np.ndarray:
        """For each passage, the first that has the same letters in the same order."""
        _, group, members = np.unique(sums, return_inverse=True, return_counts=True)
        first = np.arange(len(sums))
        by_tokens: dict[bytes, int] = {}
        by_letters: dict[str, int] = {}
        for passage in np.flatnonzero(members[group] > 1).tolist():
            ids = self._ids[starts[passage] : stops[passage]]
            tokens = ids.tobytes()
            if tokens not in by_tokens:  # Spelling a passage out is the slow part.
                spelled = "".join([self._words[word] for word in ids.tolist()])
                letters = spelled.translate(self._separators) or spelled
                by_tokens[tokens] = by_letters.setdefault(letters, passage)
            first[passage] = by_tokens[tokens]
        return first


def _is_separator(character: int) -> bool:
    return unicodedata.category(chr(character))[0] in "PZ"
