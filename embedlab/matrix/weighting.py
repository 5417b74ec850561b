"""Apply a PMI formula to every observed cell of a large matrix."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from embedlab.jit import kernel
from embedlab.matrix.arrays import read_only
from embedlab.matrix.counts import Counts
from embedlab.matrix.pmi import Cells, Formula
from embedlab.threads import in_parallel

BATCH = 2**15
"""Cells weighted at a time: few enough that the formula's intermediate arrays stay in cache."""


def cells_of(counts: Counts, first: int, last: int) -> Cells:
    """The observed cells of rows `first` up to `last`."""
    indptr = counts.indptr[first : last + 1]
    span = slice(indptr[0], indptr[-1])
    words = np.repeat(np.arange(first, last), np.diff(indptr))
    contexts = counts.contexts[span].astype(np.intp)
    values = counts.values[span].astype(counts.totals.dtype)
    return Cells(words, contexts, values, counts.margins)


def weigh(counts: Counts, formula: Formula) -> np.ndarray:
    """The formula's value for every observed cell, in the order of `counts.values`."""
    weights = np.empty(len(counts.values), np.float32)

    def weigh_rows(rows: tuple[int, int]) -> None:
        first, last = rows
        weights[counts.indptr[first] : counts.indptr[last]] = formula(cells_of(counts, first, last))

    size = len(counts.words)
    # A formula may work through all the margins for each batch, so many words need large batches.
    batch = max(BATCH, size // 4)
    cuts = np.searchsorted(counts.indptr, np.arange(0, len(weights), batch))
    in_parallel(weigh_rows, pairwise(sorted({*cuts.tolist(), size})))
    return weights


def positive_matrix(counts: Counts, formula: Formula) -> csr_array:
    """The weighted matrix, holding only the cells that the formula makes positive."""
    weights = weigh(counts, formula)
    indptr, contexts = np.zeros_like(counts.indptr), np.empty_like(counts.contexts)
    # Counts that were sent to another process have become writable on the way.
    _keep_positive(read_only(counts.indptr), read_only(counts.contexts), weights, indptr, contexts)
    kept = slice(indptr[-1])
    return csr_array((weights[kept], contexts[kept], indptr), shape=counts.matrix.shape)


@kernel()
def _keep_positive(
    indptr: np.ndarray,
    contexts: np.ndarray,
    weights: np.ndarray,
    kept_indptr: np.ndarray,
    kept_contexts: np.ndarray,
) -> None:
    """Move the positive weights to the front of their own array, and note their places."""
    kept = 0
    for row in range(len(indptr) - 1):
        for cell in range(indptr[row], indptr[row + 1]):
            weight = weights[cell]
            weights[kept], kept_contexts[kept] = weight, contexts[cell]
            kept += weight > 0  # Faster than a branch that is hard to predict.
        kept_indptr[row + 1] = kept
