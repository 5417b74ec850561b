"""How often each word stands near each other word."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from embedlab.corpus.corpus import Corpus
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.jit import kernel
from embedlab.matrix.arrays import read_only
from embedlab.matrix.pmi import Margins
from embedlab.progress import Progress, silent
from embedlab.threads import in_parallel, thread_count

DISTANCE_WEIGHTS = {
    "flat": lambda distance, window: np.ones(window),
    "linear": lambda distance, window: (window - distance + 1) / window,  # As word2vec samples.
    "harmonic": lambda distance, window: 1 / distance,  # As GloVe counts.
}


@dataclass(frozen=True)
class Counting:
    """The settings that decide the counts. Methods that agree on them share one count."""

    window: int = 5
    min_count: int = 1
    window_weight: str = "flat"
    subsample: float = 0.0


@dataclass(frozen=True, eq=False)
class Counts:
    """The symmetric word × context matrix, as compressed sparse rows."""

    words: tuple[str, ...]
    frequencies: np.ndarray
    indptr: np.ndarray
    contexts: np.ndarray
    values: np.ndarray
    totals: np.ndarray
    """Each word's row sum, which is also its column sum."""
    groups: np.ndarray
    """Each word's connected component. A chain of co-occurrences joins the words of one group."""
    text: np.ndarray
    """The ids of the tokens that were counted, with a -1 around every document."""
    tokenizer: Tokenizer
    notices: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in ("frequencies", "indptr", "contexts", "values", "totals", "groups", "text"):
            object.__setattr__(self, name, read_only(getattr(self, name)))

    @cached_property
    def matrix(self) -> csr_array:
        size = len(self.words)
        return csr_array((self.values, self.contexts, self.indptr), shape=(size, size))

    @cached_property
    def margins(self) -> Margins:
        return Margins(self.totals, self.totals)

    def in_single_precision(self) -> "Counts":
        """These counts, to be weighed in float32. That is quicker, and good to six digits."""
        return replace(self, totals=self.totals.astype(np.float32))

    def at_offset(self, offset: int) -> csr_array:
        """How often each context stands exactly `offset` tokens after each word, or before it."""
        distance = abs(offset)
        gaps_so_far = np.cumsum(self.text < 0, dtype=np.int32)
        earlier, later = self.text[:-distance], self.text[distance:]
        in_one_document = (earlier >= 0) & (gaps_so_far[:-distance] == gaps_so_far[distance:])
        earlier, later = earlier[in_one_document], later[in_one_document]
        cells = (earlier, later) if offset > 0 else (later, earlier)
        return csr_array((np.ones(len(earlier), np.float32), cells), shape=self.matrix.shape)


def count(corpus: Corpus, counting: Counting, progress: Progress = silent) -> Counts:
    """Count the pairs within `counting.window` tokens of each other, inside each document."""
    progress("Counting", 0)
    size = vocabulary_size(corpus, counting.min_count)
    ids, borders = map(read_only, kept_tokens(corpus, counting))
    distances = np.arange(1, counting.window + 1)
    weights = DISTANCE_WEIGHTS[counting.window_weight](distances, counting.window)

    text = np.full(len(ids) + len(borders), -1, np.int32)
    _copy_between_gaps(ids, borders, text)
    starts, positions = _occurrences(text, size)
    # Each thread takes a range of words with about the same number of occurrences.
    equal_shares = np.linspace(0, len(ids), thread_count() + 1)[1:-1]
    cuts = [0, *np.searchsorted(starts, equal_shares).tolist(), size]
    parts = range(len(cuts) - 1)
    totals = np.zeros(size)

    def scan(slots: np.ndarray, contexts: np.ndarray, values: np.ndarray) -> None:
        def scan_part(n: int) -> None:
            words = cuts[n], cuts[n + 1]
            scratch = np.zeros(size), np.empty(size + 1, np.int32)
            outputs = slots[n], contexts, values, totals
            _scan(text, starts, positions, weights, *words, *scratch, *outputs)

        in_parallel(scan_part, parts)

    # The first scan only finds how many cells each part adds to each row.
    lengths = np.zeros((len(parts), size), np.int64)
    scan(lengths, np.empty(0, np.int32), np.empty(0, np.float32))
    indptr = np.concatenate([[0], lengths.sum(axis=0).cumsum()])
    cells = int(indptr[-1])
    _check_cells(cells)
    progress("Counting", 0.4)

    # The second writes each cell straight to its place, after those of the earlier parts.
    contexts, values = np.empty(cells, np.int32), np.empty(cells, np.float32)
    of_earlier_parts = lengths.cumsum(axis=0) - lengths
    scan(indptr[:-1] + of_earlier_parts, contexts, values)
    groups = np.arange(size, dtype=np.int32)
    _join_groups(ids, borders, groups)
    progress("Counting", 1)
    return Counts(
        words=corpus.words[:size],
        frequencies=corpus.frequencies[:size],
        indptr=indptr.astype(np.int32),
        contexts=contexts,
        values=values,
        totals=totals,
        groups=groups,
        text=text,
        tokenizer=corpus.tokenizer,
        notices=corpus.notices,
    )


def vocabulary_size(corpus: Corpus, min_count: int) -> int:
    """How many words reach the minimum count. They are the first ones of `corpus.words`."""
    size = int(np.count_nonzero(corpus.frequencies >= min_count))
    if size == 0:
        raise InputError(
            f"No word occurs {min_count:,} times; the most frequent occurs "
            f"{corpus.frequencies[0]:,} times. Lower the minimum count."
        )
    return size


def kept_tokens(corpus: Corpus, counting: Counting) -> tuple[np.ndarray, np.ndarray]:
    """The ids and document borders that remain once rare and subsampled tokens are taken out.

    As in word2vec, they are removed before counting, so a window reaches past them.
    """
    chance = (corpus.frequencies >= counting.min_count).astype(np.float32)
    if counting.subsample:
        chance *= np.sqrt(counting.subsample * len(corpus) / corpus.frequencies)
    if (chance >= 1).all():
        return corpus.ids, corpus.borders
    draws = np.random.default_rng(0).random(len(corpus), np.float32)
    kept = np.flatnonzero(draws < chance[corpus.ids])
    return corpus.ids[kept], np.searchsorted(kept, corpus.borders)


def _check_cells(cells: int) -> None:
    if cells == 0:
        raise InputError(
            "No two words stand near each other in one document, so there is nothing to count. "
            "Use more text, or wider document borders."
        )
    if cells >= 2**31:
        raise InputError("The matrix has over 2 billion cells. Use a smaller slice or window.")


@kernel()
def _copy_between_gaps(ids: np.ndarray, borders: np.ndarray, text: np.ndarray) -> None:
    """Copy the ids into `text`, and leave a gap around every document, where a window stops."""
    for document in range(len(borders) - 1):
        for position in range(borders[document], borders[document + 1]):
            text[position + document + 1] = ids[position]


def _occurrences(text: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Word w stands at `positions[starts[w]:starts[w + 1]]`."""
    starts = np.zeros(size + 1, np.int64)
    positions = np.empty(len(text), np.uint32)
    _counting_sort(text, starts, np.empty(size, np.int64), positions)
    return starts, positions


@kernel()
def _counting_sort(
    text: np.ndarray, starts: np.ndarray, free: np.ndarray, positions: np.ndarray
) -> None:
    """Fill `starts` and `positions`. `free[w]` is where the next position of word w goes."""
    for word in text:
        if word >= 0:
            starts[word + 1] += 1
    for word in range(len(free)):
        free[word] = starts[word]
        starts[word + 1] += starts[word]
    for position, word in enumerate(text):
        if word >= 0:
            positions[free[word]] = position
            free[word] += 1


@kernel()
def _scan(
    text: np.ndarray,
    starts: np.ndarray,
    positions: np.ndarray,
    weights: np.ndarray,
    first: int,
    last: int,
    tally: np.ndarray,
    met: np.ndarray,
    slots: np.ndarray,
    contexts: np.ndarray,
    values: np.ndarray,
    totals: np.ndarray,
) -> None:
    """Tally the neighbours of words `first` to `last`, and write each tally as a *column*.

    The matrix is symmetric, so a column is as good as a row, and writing columns in order leaves
    every row sorted. `slots[row]` is where that row's next cell goes; with no `contexts` to write
    to, it only counts them. `tally` and `met` hold one word's neighbours at a time.
    """
    for word in range(first, last):
        distinct = 0
        for position in positions[starts[word] : starts[word + 1]]:
            for step in (-1, 1):
                for distance in range(len(weights)):
                    other = text[position + step * (distance + 1)]
                    if other < 0:
                        break
                    met[distinct] = other
                    distinct += tally[other] == 0  # Faster than a branch that is hard to predict.
                    tally[other] += weights[distance]
        total = 0.0
        for other in met[:distinct]:
            if len(contexts):
                contexts[slots[other]] = word
                values[slots[other]] = tally[other]
            slots[other] += 1
            total += tally[other]
            tally[other] = 0
        totals[word] = total


@kernel()
def _join_groups(ids: np.ndarray, borders: np.ndarray, group: np.ndarray) -> None:
    """Union-find. Each word starts as its own group, and a document joins all of its words."""
    for document in range(len(borders) - 1):
        for position in range(borders[document] + 1, borders[document + 1]):
            left, right = _root(group, ids[position - 1]), _root(group, ids[position])
            group[max(left, right)] = min(left, right)
    for word in range(len(group)):  # A word's parent comes before it, so one pass finds the roots.
        group[word] = group[group[word]]


@kernel(inline="always")
def _root(parents: np.ndarray, word: int) -> int:
    """The first word of this word's group. The path there is shortened for the next search."""
    node = parents[word]
    while node != parents[node]:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node
