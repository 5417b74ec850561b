"""Every word's use on the two sides, in one space that is trained on the whole corpus."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from embedlab.analysis.contrast.permutations import (
    SHUFFLES,
    Null,
    Permutations,
    UnitVectors,
    measure_gap,
)
from embedlab.analysis.contrast.sides import LEAST_UNITS, Sides
from embedlab.analysis.entries.occurrences import NOTHING, Occurrences, find_each
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.fields.fields import NONE
from embedlab.matrix import panels
from embedlab.matrix.arrays import lengths, unit
from embedlab.matrix.counts import Counts
from embedlab.methods.rare_words.a_la_carte import a_la_carte
from embedlab.progress import Progress
from embedlab.threads import in_parallel
from embedlab.vectors.vectors import Vectors

NEIGHBOURS = 10
LEAST_SEEN = 2 * LEAST_UNITS
"""A word that is seen less often cannot be tested, and is nobody's neighbour."""
LEAST_SEEN_ON_A_SIDE = 3
"""For a word to be a neighbour on that side."""

_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class Distances:
    """A row for each word with enough evidence. Sides are the second axis.

    The words that differ come first, by the size of their change, and then the others by their z.
    """

    words: tuple[str, ...]
    """All that are seen `LEAST_SEEN` times. `rows` and `neighbours` hold places in it."""
    rows: np.ndarray
    distance: np.ndarray
    """1 − the cosine of the two sides' means."""
    change: np.ndarray
    z: np.ndarray
    p_alone: np.ndarray
    seen: np.ndarray
    neighbours: np.ndarray
    null: Null


class _Word(NamedTuple):
    row: int
    z: float
    p_alone: float
    change: float
    centres: list[np.ndarray]


def measure_distances(
    corpus: Corpus, counts: Counts, vectors: Vectors, sides: Sides, window: int, progress: Progress
) -> Distances:
    # Neither the space nor the words that are tried depend on the labels, so the test is exact.
    tried = int(np.count_nonzero(counts.frequencies >= LEAST_SEEN))
    dim = min(vectors.dim, max(tried, 2))  # In a tiny text, more would only hold noise.
    means, contexts = a_la_carte(counts, vectors.stack(counts.words), dim)
    with panels.single_threaded_blas():
        words, null = _test_words(corpus, tried, contexts, sides, window, progress)

    def rank(word: _Word) -> tuple[bool, float, float]:
        differs = word.z > cut
        return not differs, -word.change if differs else 0, -word.z

    cut = null.cut
    words.sort(key=rank)
    rows = np.array([word.row for word in words], int)
    centres = np.array([word.centres for word in words], np.float32)
    centres = centres.reshape(len(words), 2, contexts.shape[1])
    first, second = unit(centres[:, 0]), unit(centres[:, 1])
    seen = _seen_on_each_side(corpus, sides)[:tried]
    is_candidate = seen >= LEAST_SEEN_ON_A_SIDE
    neighbours = [
        _nearest(own, rows, means[:tried], is_candidate[:, side])
        for side, own in enumerate((first, second))
    ]
    return Distances(
        words=counts.words[:tried],
        rows=rows,
        distance=1 - np.einsum("wd,wd->w", first, second, dtype=float),
        change=np.array([word.change for word in words]),
        z=np.array([word.z for word in words]),
        p_alone=np.array([word.p_alone for word in words]),
        seen=seen[rows],
        neighbours=np.stack(neighbours, axis=1),
        null=null,
    )


def _test_words(
    corpus: Corpus, tried: int, contexts: np.ndarray, sides: Sides, window: int, progress: Progress
) -> tuple[list[_Word], Null]:
    """Those of the `tried` commonest words that have enough evidence on the real sides."""
    permutations = Permutations(sides.labels, seed=0)
    drift = _drift(corpus, contexts, sides, permutations)
    occurrences = find_each(corpus, [(row,) for row in range(tried)])

    def test(row: int) -> tuple[_Word, np.ndarray] | None:
        everywhere = occurrences[row]
        found = everywhere.select(sides.units[everywhere.documents] != NONE)
        if len(np.unique(sides.units[found.documents])) < LEAST_SEEN:
            return None
        word = _unit_vectors(found, sides, contexts, window)
        gap = measure_gap(word, permutations, drift)
        labels = sides.labels[word.units]
        centres = [word.vectors[labels == side].sum(axis=0) for side in (0, 1)]
        return _Word(row, float(gap.z[0]), gap.p_alone, gap.change, centres), gap.z

    words, largest = [], np.full(SHUFFLES + 1, -np.inf)
    for start in range(0, tried, _AT_ONCE):
        progress("Shuffling the sides", start / tried)
        for word, z in filter(None, in_parallel(test, range(tried)[start : start + _AT_ONCE])):
            largest = np.maximum(largest, z)
            if word.z > -np.inf:
                words.append(word)
    return words, Null(largest)


def _unit_vectors(
    found: Occurrences, sides: Sides, contexts: np.ndarray, window: int
) -> UnitVectors:
    """Row i of `contexts` is word i as a context, which weighs 1/d from d tokens away.

    Each document gives a vector of length 1, so that a burst counts once.
    """
    nearby = found.nearby(window)
    distances = np.abs(np.delete(np.arange(-window, window + 1, dtype=np.float32), window))
    known = (nearby != NOTHING) & (nearby < len(contexts))
    firsts = np.flatnonzero(np.diff(found.documents, prepend=NONE))
    ends = np.append(0, known.sum(axis=1).cumsum())[np.append(firsts, len(known))]
    weights = (known / distances)[known]
    counts = csr_array((weights, nearby[known], ends), (len(firsts), len(contexts)))

    sums = counts @ contexts
    filled = sums.any(axis=1)
    units = sides.units[found.documents[firsts]][filled]
    vectors = unit(sums[filled])
    gains = counts.sum(axis=1)[filled] / lengths(sums[filled])

    distinct, places = np.unique(units, return_inverse=True)
    if len(distinct) < len(units):  # A unit of several documents is their sum, at length 1.
        totals = np.zeros((len(distinct), contexts.shape[1]), np.float32)
        np.add.at(totals, places, vectors)
        units, vectors = distinct, unit(totals)
        gains = np.bincount(places, gains) / lengths(totals)
    return UnitVectors(units, vectors, float(gains.sum()) / max(len(units), 1))


def _drift(
    corpus: Corpus, contexts: np.ndarray, sides: Sides, permutations: Permutations
) -> np.ndarray:
    """For each permutation, the mean of all tokens on the second side less that on the first."""
    units = np.repeat(sides.units, corpus.document_sizes)
    counted = (units != NONE) & (corpus.ids < len(contexts))
    cells = np.ones(counted.sum(), np.float32), (units[counted], corpus.ids[counted])
    counts = csr_array(cells, (len(sides.labels), len(contexts)))
    # The first column counts a unit's tokens, and the others add up their vectors.
    rows = np.column_stack([counts.sum(axis=1), counts @ contexts])
    second = permutations.sums(np.arange(len(rows)), rows)
    first = rows.sum(axis=0) - second

    def mean(sums: np.ndarray) -> np.ndarray:
        return sums[:, 1:] / np.maximum(sums[:, :1], 1)

    return mean(second) - mean(first)


def _seen_on_each_side(corpus: Corpus, sides: Sides) -> np.ndarray:
    """Each word's counts, shape (words, 2)."""
    on_a_side = (np.repeat(sides.documents(side), corpus.document_sizes) for side in (0, 1))
    size = len(corpus.words)
    return np.column_stack([np.bincount(corpus.ids[each], minlength=size) for each in on_a_side])


def _nearest(
    centres: np.ndarray, rows: np.ndarray, means: np.ndarray, is_candidate: np.ndarray
) -> np.ndarray:
    """The candidates whose contexts in the whole corpus are most like each centre, but its own."""
    nearest, top = np.full((len(rows), NEIGHBOURS), NONE), min(NEIGHBOURS, len(means) - 1)
    for start in range(0, len(rows), _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        distances = -centres[part] @ means.T
        distances[:, ~is_candidate] = np.inf
        np.put_along_axis(distances, rows[part, None], np.inf, axis=1)
        best = distances.argpartition(top)[:, :top]
        best = np.take_along_axis(best, np.take_along_axis(distances, best, 1).argsort(), 1)
        is_found = np.isfinite(np.take_along_axis(distances, best, 1))
        nearest[part, :top] = np.where(is_found, best, NONE)
    return nearest
