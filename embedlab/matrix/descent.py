"""Weighted low-rank factorisation of *every* cell of a sparse table, by coordinate descent.

With p(i, j) = wᵢ · hⱼ + bᵢ + b̂ⱼ, the objective of Jiang, Yu, Hsieh and Chang (2018) is

      Σ over listed cells  weight × (target − p)²
    + ρ × Σ over all other cells  p²
    + penalty × (Σᵢ nᵢ ‖wᵢ‖² + Σⱼ nⱼ ‖hⱼ‖²),     where n counts a row's or a column's listed cells.

A word is held as x = (w, b, 1) and a context as y = (h, 1, b̂), so that p = x · y. The sum of p²
over a whole row is then xᵀ(YᵀY)x, and the listed cells take their share of it back. So a pass costs
time in proportion to the listed cells, and the zeros are never visited.

Given the contexts, the words do not depend on each other, so threads cannot change a result.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from embedlab.jit import kernel
from embedlab.matrix.arrays import aligned, read_only
from embedlab.matrix.kernels.lanes import (
    LANES,
    add_product,
    load,
    prefetch,
    spread,
    store,
    times,
    total,
    transpose_tile,
)
from embedlab.matrix.panels import single_threaded_blas
from embedlab.progress import Progress, silent
from embedlab.threads import in_parallel, row_ranges

_ROW_OVERHEAD = 64
"""Besides the time for its own cells, a row takes about as long as this many more."""


@dataclass(frozen=True, eq=False)
class WeightedCells:
    """The listed cells of a square table, as compressed sparse rows. A target may be 0."""

    indptr: np.ndarray
    columns: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.indptr)

    def transposed(self) -> "WeightedCells":
        """The same cells, column by column."""
        size = len(self.lengths)
        places = np.arange(len(self.columns), dtype=np.int32)
        by_column = csr_array((places, self.columns, self.indptr), shape=(size, size)).tocsc()
        order = by_column.data
        return WeightedCells(
            by_column.indptr, by_column.indices, self.targets[order], self.weights[order]
        )


def factorise(
    table: WeightedCells,
    dim: int,
    rho: float,
    penalty: float,
    passes: int,
    progress: Progress = silent,
) -> tuple[np.ndarray, np.ndarray]:
    """The words (w, b, 1) and the contexts (h, 1, b̂), each of shape (size, dim + 2)."""
    size, by_context = len(table.lengths), table.transposed()
    width = _padded(dim + 2)
    words, contexts = _zeros(size, width), _zeros(size, width)
    uniform = np.random.default_rng(0).random((size, dim), np.float32)
    contexts[:, :dim] = (uniform - 0.5) / dim**0.5
    words[:, dim + 1] = contexts[:, dim] = 1
    # Each side moves its own bias first, and then its vector. Its constant 1 stays.
    word_order = np.array([dim, *range(dim)])
    context_order = np.array([dim + 1, *range(dim)])
    with single_threaded_blas():
        for done in range(passes):
            progress("Factorising", done / passes)
            _descend(table, words, contexts, word_order, rho, penalty)
            progress("Factorising", (done + 0.5) / passes)
            _descend(by_context, contexts, words, context_order, rho, penalty)
    progress("Factorising", 1)
    return words[:, : dim + 2], contexts[:, : dim + 2]


def _descend(
    table: WeightedCells,
    moving: np.ndarray,
    fixed: np.ndarray,
    order: np.ndarray,
    rho: float,
    penalty: float,
) -> None:
    """Move the coordinates in `order`, of every row, each in turn to its exact minimiser."""
    gram = _zeros(fixed.shape[1], fixed.shape[1])
    gram[:] = rho * (fixed.T @ fixed)
    penalties = np.full(len(order), penalty, np.float32)
    penalties[0] = 0  # The bias is not penalised.

    def descend_rows(rows: tuple[int, int]) -> None:
        first, last = rows
        longest = _padded(table.lengths[first:last].max()) + LANES
        _descend_rows(
            indptr=read_only(table.indptr[first : last + 1]),
            columns=read_only(table.columns),
            targets=read_only(table.targets),
            weights=read_only(table.weights),
            moving=moving[first:last],
            fixed=fixed,
            gram=gram,
            order=order,
            penalties=penalties,
            rho=np.float32(rho),
            scratch=_zeros(fixed.shape[1] + 2, longest).ravel(),
            row_columns=np.zeros(longest, np.intp),
        )

    work = table.indptr + _ROW_OVERHEAD * np.arange(len(table.indptr))
    in_parallel(descend_rows, row_ranges(work))


def _padded(n: int) -> int:
    """`n`, rounded up to a multiple of `LANES`."""
    return (n + LANES - 1) // LANES * LANES


def _zeros(rows: int, columns: int) -> np.ndarray:
    """Zeros that start on a cache line."""
    zeros = aligned(rows, columns)
    zeros.fill(0)
    return zeros


@kernel(allocates=True, error_model="numpy")
def _descend_rows(
    indptr: np.ndarray,
    columns: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    moving: np.ndarray,
    fixed: np.ndarray,
    gram: np.ndarray,
    order: np.ndarray,
    penalties: np.ndarray,
    rho: np.float32,
    scratch: np.ndarray,
    row_columns: np.ndarray,
) -> None:
    """Row by row, so that a row's contexts are fetched from memory once for all its coordinates.

    `y[t, j]` is coordinate t of the row's j-th context. Two more rows of `y` hold each cell's extra
    weight, which is weight − ρ, and its error, which is extra × p − weight × target.
    """
    width = fixed.shape[1]
    extra, error = width, width + 1
    for row in range(len(moving)):
        start, n = indptr[row], indptr[row + 1] - indptr[row]
        # With an odd number of cache lines each, the rows of y do not compete for the same ones.
        lines = (n + LANES - 1) // LANES
        stride = (lines if lines % 2 else lines + 1) * LANES
        y = scratch[: (width + 2) * stride].reshape(width + 2, stride)
        for j in range(0, n, LANES):
            store(y, extra, j, spread(0))
            store(y, error, j, spread(0))
        for j in range(n):
            row_columns[j] = columns[start + j]
            y[extra, j] = weights[start + j] - rho
            y[error, j] = -weights[start + j] * targets[start + j]
        # Copy the contexts into y, 16 at a time, and work out each cell's prediction p.
        for j in range(0, n, LANES):
            ahead = start + min(j + LANES, n)
            for s in range(0, width, LANES):
                transpose_tile(fixed, row_columns, j, s, y)
                for cell in range(ahead, min(ahead + LANES, len(columns))):
                    prefetch(fixed, columns[cell], s)
            p = spread(0)
            for s in range(len(order) + 1):
                p = add_product(p, spread(moving[row, s]), load(y, s, j))
            store(y, error, j, add_product(load(y, error, j), load(y, extra, j), p))

        # Along one coordinate the objective is a parabola: step = −slope / curvature. Each step is
        # applied during the next, which saves a trip through the errors and a wait for memory.
        step, last = np.float32(0), np.uintp(0)
        for place in range(len(order)):
            t, slopes, curvatures = np.uintp(order[place]), spread(0), spread(0)
            for s in range(0, width, LANES):
                slopes = add_product(slopes, load(gram, t, s), load(moving, row, s))
            moving[row, last] += step
            for j in range(0, n, LANES):
                extras, here = load(y, extra, j), load(y, t, j)
                change = times(extras, load(y, last, j))
                errors = add_product(load(y, error, j), spread(step), change)
                store(y, error, j, errors)
                slopes = add_product(slopes, errors, here)
                curvatures = add_product(curvatures, times(extras, here), here)
            shrink = penalties[place] * np.float32(n)
            curvature = total(curvatures) + gram[t, t] + shrink
            inverse = np.float32(1) / curvature if curvature > 0 else np.float32(0)
            step = -inverse * (total(slopes) + (step * gram[t, last] + shrink * moving[row, t]))
            last = t
        moving[row, last] += step
