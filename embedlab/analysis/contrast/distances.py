"""Every word's use on the two sides, in one space that is trained on the whole corpus."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from embedlab.analysis.contrast.shuffles import (
    SHUFFLES,
    Deals,
    Null,
    Usages,
    standardised_distances,
)
from embedlab.analysis.contrast.sides import LEAST_UNITS, Sides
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

_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class Distances:
    """A row for each word with enough evidence, the clearest first. Sides are the second axis."""

    words: tuple[str, ...]
    """All that are seen `LEAST_SEEN` times. `rows` and `neighbours` hold places in it."""
    rows: np.ndarray
    distance: np.ndarray
    """1 − the cosine of the two sides' means."""
    z: np.ndarray
    seen: np.ndarray
    neighbours: np.ndarray
    null: Null


class Occurrences:
    """Where one word stands on either side, and what stands around it in its document."""

    def __init__(self, corpus: Corpus, positions: np.ndarray, sides: Sides, window: int) -> None:
        documents = corpus.borders.searchsorted(positions, "right") - 1
        on_a_side = sides.units[documents] != NONE
        self.positions, self.documents = positions[on_a_side], documents[on_a_side]
        self.units = sides.units[self.documents]
        self.labels = sides.labels[self.units]
        self.steps = np.delete(np.arange(-window, window + 1), window)
        near = self.positions[:, None] + self.steps
        start, stop = (corpus.borders[self.documents + n, None] for n in (0, 1))
        self.contexts = np.where(
            (near >= start) & (near < stop), corpus.ids.take(near, mode="clip"), NONE
        )

    def usages(self, contexts: np.ndarray) -> Usages:
        """Row i of `contexts` is word i as a context, which weighs 1/d from d tokens away.

        Each document gives a vector of length 1, so that a burst counts once.
        """
        known = (self.contexts != NONE) & (self.contexts < len(contexts))
        firsts = np.flatnonzero(np.diff(self.documents, prepend=NONE))
        ends = np.append(0, known.sum(axis=1).cumsum())[np.append(firsts, len(known))]
        weights = (known / np.abs(self.steps, dtype=np.float32))[known]
        counts = csr_array((weights, self.contexts[known], ends), (len(firsts), len(contexts)))
        sums = counts @ contexts
        filled = sums.any(axis=1)
        units, sums, counts = self.units[firsts][filled], sums[filled], counts.sum(axis=1)[filled]
        vectors, gains = unit(sums), counts / lengths(sums)
        if len(shared := np.unique(units)) < len(units):
            totals = np.zeros((len(shared), contexts.shape[1]), np.float32)
            np.add.at(totals, places := shared.searchsorted(units), vectors)
            units, vectors, gains = (
                shared,
                unit(totals),
                np.bincount(places, gains) / lengths(totals),
            )
        return Usages(units, vectors, float(gains.sum()) / max(len(units), 1))


def drift_of(corpus: Corpus, contexts: np.ndarray, sides: Sides, deals: Deals) -> np.ndarray:
    """For each deal, the mean of all tokens on the second side less that on the first."""
    units = np.repeat(sides.units, corpus.document_sizes)
    counted = (units != NONE) & (corpus.ids < len(contexts))
    cells = np.ones(counted.sum(), np.float32), (units[counted], corpus.ids[counted])
    counts = csr_array(cells, (len(sides.labels), len(contexts)))
    rows = np.column_stack([counts.sum(axis=1), counts @ contexts])
    second = deals.sums(np.arange(len(rows)), rows)
    means = [
        sums[:, 1:] / np.maximum(sums[:, :1], 1) for sums in (rows.sum(axis=0) - second, second)
    ]
    return means[1] - means[0]


class _Word(NamedTuple):
    row: int
    z: np.ndarray
    seen: np.ndarray
    centres: list[np.ndarray]


def measure_distances(
    corpus: Corpus, counts: Counts, vectors: Vectors, sides: Sides, window: int, progress: Progress
) -> Distances:
    # Neither the space nor the words that are tried depend on the labels, so the test is exact.
    tried = int(np.count_nonzero(counts.frequencies >= LEAST_SEEN))
    dim = min(vectors.dim, max(tried, 2))  # In a tiny text, more would only hold noise.
    means, contexts = a_la_carte(counts, vectors.stack(counts.words), dim)
    order, ends = corpus.ids.argsort(kind="stable"), np.append(0, corpus.frequencies.cumsum())
    deals, largest = Deals(sides.labels, seed=0), np.full(SHUFFLES + 1, -np.inf)

    def measure(row: int) -> _Word | None:
        found = Occurrences(corpus, order[ends[row] : ends[row + 1]], sides, window)
        if len(np.unique(found.units)) < LEAST_SEEN:
            return None
        usages = found.usages(contexts)
        labels = sides.labels[usages.units]
        centres = [usages.vectors[labels == side].sum(axis=0) for side in (0, 1)]
        z = standardised_distances(usages, deals, drift)
        return _Word(row, z, np.bincount(found.labels, minlength=2), centres)

    words: list[_Word] = []
    with panels.single_threaded_blas():
        drift = drift_of(corpus, contexts, sides, deals)
        for start in range(0, tried, _AT_ONCE):
            progress("Shuffling the sides", start / tried)
            for word in filter(None, in_parallel(measure, range(tried)[start : start + _AT_ONCE])):
                largest = np.maximum(largest, word.z)
                if word.z[0] > -np.inf:
                    words.append(word._replace(z=word.z[:1].copy()))
    words.sort(key=lambda word: -word.z[0])
    tested = np.array([word.row for word in words], int)
    stacked = np.array([word.centres for word in words], np.float32).reshape(
        -1, 2, contexts.shape[1]
    )
    first, second = unit(stacked[:, 0]), unit(stacked[:, 1])
    return Distances(
        words=counts.words[:tried],
        rows=tested,
        distance=1 - np.einsum("wd,wd->w", first, second, dtype=float),
        z=np.array([word.z[0] for word in words]),
        seen=np.array([word.seen for word in words], int).reshape(-1, 2),
        neighbours=np.stack([_nearest(each, tested, means[:tried]) for each in (first, second)], 1),
        null=Null(largest),
    )


def _nearest(centres: np.ndarray, rows: np.ndarray, means: np.ndarray) -> np.ndarray:
    """The words whose contexts in the whole corpus are most like each centre, but for its own."""
    nearest, top = np.full((len(rows), NEIGHBOURS), NONE), min(NEIGHBOURS, len(means) - 1)
    for start in range(0, len(rows), _AT_ONCE):
        part = slice(start, start + _AT_ONCE)
        distances = -centres[part] @ means.T
        np.put_along_axis(distances, rows[part, None], np.inf, axis=1)
        best = distances.argpartition(top)[:, :top]
        ranks = np.take_along_axis(distances, best, axis=1).argsort()
        nearest[part, :top] = np.take_along_axis(best, ranks, axis=1)
    return nearest
