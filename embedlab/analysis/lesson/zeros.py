"""What a zero means: count half of a text, and see which zeros the other half fills."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from embedlab.corpus.corpus import Corpus
from embedlab.errors import InputError
from embedlab.matrix import descent
from embedlab.matrix.counts import Counting, Counts, count
from embedlab.methods.pu import Pu
from embedlab.progress import Progress, silent

MOST_TOKENS = 1_000_000
FEWEST_TOKENS = 100
SIZES = (30, 100, 300, 1000, 3000, 10_000)
"""How many of the most frequent words a table may take in."""
PICTURED = 8

SEEN, FILLED, EMPTY = range(3)
"""The kinds of cell: seen in the first half, only in the second, and in neither."""

RHOS = {"0": 0.0, "1/256": 2**-8, "1/64": 2**-6, "1/16": 2**-4, "1/4": 2**-2, "1": 1.0}
FITTED_WORDS, FITTED_DIMENSIONS = 1000, 20
EDGES = np.linspace(-1, 4, 101)
"""The bins of predicted weights, in nats."""


@dataclass(frozen=True, eq=False)
class Corner:
    """The table of the `size` most frequent words of the first half."""

    size: int
    cells: tuple[int, ...]
    """How many there are of each kind."""
    words: tuple[str, ...]
    """A few of the words, at even steps of rank."""
    early: np.ndarray
    late: np.ndarray
    """The counts of those few in each half."""


@dataclass(frozen=True, eq=False)
class Halves:
    tokens: int
    """In each half."""
    corners: tuple[Corner, ...]


@dataclass(frozen=True, eq=False)
class Fit:
    """What PU-learning predicts from the first half, for each kind of cell.

    Of the cells that were seen, only those of positive weight are taken. If there is no cell of
    some kind, there are no means and no histograms.
    """

    size: int
    cells: tuple[int, ...]
    target: float
    """The mean true weight of the seen cells."""
    means: tuple[float, ...]
    histograms: np.ndarray


def why_too_short(tokens: int) -> str | None:
    if tokens < FEWEST_TOKENS:
        return f"Halving takes {FEWEST_TOKENS} tokens or more. Choose a longer text."
    return None


def halves(corpus: Corpus) -> Halves:
    first, second = _count_halves(corpus)
    sizes = sorted({min(size, len(first.words)) for size in SIZES})
    corners = tuple(_corner(first, second, size) for size in sizes)
    return Halves(int(first.frequencies.sum()), corners)


def fit_zeros(corpus: Corpus, rho: float, progress: Progress = silent) -> Fit:
    first, second = _count_halves(corpus)
    method, size = Pu(rho=rho), min(FITTED_WORDS, len(first.words))
    whole = method.table(first)
    targets, weights = (
        csr_array((values, whole.columns, whole.indptr), first.matrix.shape)[:size, :size]
        for values in (whole.targets, whole.weights)
    )
    table = descent.WeightedCells(targets.indptr, targets.indices, targets.data, weights.data)
    dim = min(FITTED_DIMENSIONS, size)
    words, contexts = descent.factorise(table, dim, rho, method.penalty, method.passes, progress)
    predicted = words @ contexts.T
    early, late = (_among(half, np.arange(size)) > 0 for half in (first.matrix, second))
    groups = [predicted[cells] for cells in (targets.toarray() > 0, ~early & late, ~early & ~late)]
    if not all(map(len, groups)):
        return Fit(size, tuple(map(len, groups)), 0, (), np.zeros((0, len(EDGES) - 1)))
    return Fit(
        size,
        tuple(map(len, groups)),
        float(targets.data.mean()),
        tuple(float(group.mean()) for group in groups),
        np.array([np.histogram(group, EDGES)[0] / len(group) for group in groups]),
    )


def _count_halves(corpus: Corpus) -> tuple[Counts, csr_array]:
    """The first half's counts, and the second half's in the same rows and columns."""
    if obstacle := why_too_short(len(corpus)):
        raise InputError(obstacle)
    half = min(len(corpus), MOST_TOKENS) // 2
    first, second = (count(corpus.range(start, start + half), Counting()) for start in (0, half))
    rows = {word: row for row, word in enumerate(first.words)}
    shared = np.array([(rows[w], n) for n, w in enumerate(second.words) if w in rows], int)
    ones, shape = np.ones(len(shared), np.float32), (len(first.words), len(second.words))
    move = csr_array((ones, tuple(shared.reshape(-1, 2).T)), shape)
    return first, move @ second.matrix @ move.T


def _corner(first: Counts, second: csr_array, size: int) -> Corner:
    early = first.matrix[:size, :size]
    ever = (early + second[:size, :size]).nnz
    rows = np.unique(np.linspace(0, size - 1, PICTURED).round().astype(int))
    return Corner(
        size,
        (int(early.nnz), int(ever - early.nnz), int(size**2 - ever)),
        tuple(first.words[row] for row in rows),
        _among(first.matrix, rows),
        _among(second, rows),
    )


def _among(counts: csr_array, rows: np.ndarray) -> np.ndarray:
    return counts[rows][:, rows].toarray().astype(float)
