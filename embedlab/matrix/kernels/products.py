"""The three loops behind `matrix/panels.py`. Each works on rows `first` up to `last`.

All keep their running sums in vector registers. A panel's row is two `LANES`: its left half and its
right half. BLAS is about a third slower on matrices as thin as these, since it copies them first.
"""

import numpy as np

from embedlab.jit import kernel
from embedlab.matrix.kernels.lanes import LANES, add_product, load, prefetch, spread, store

WIDTH = 2 * LANES
"""The columns of a panel."""

STRIP = 64
"""Rows multiplied at a time: a strip of two panels fits in the processor's fastest cache."""

CELLS_AHEAD = 32
"""The sparse product asks memory for a context's row this long before it needs it."""


@kernel()
def sparse_rows(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    panel: np.ndarray,
    out: np.ndarray,
    first: int,
    last: int,
) -> None:
    """`out = matrix @ panel`, for a sparse matrix in CSR form."""
    last_cell = np.uint64(len(indices) - 1)
    for row in range(first, last):
        left = right = spread(np.float32(0))
        for cell in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            upcoming = indices[min(cell + np.uint64(CELLS_AHEAD), last_cell)]
            prefetch(panel, upcoming, 0)
            prefetch(panel, upcoming, LANES)
            weight, context = spread(weights[cell]), indices[cell]
            left = add_product(left, weight, load(panel, context, 0))
            right = add_product(right, weight, load(panel, context, LANES))
        store(out, row, 0, left)
        store(out, row, LANES, right)


@kernel()
def inner_rows(
    left: np.ndarray, right: np.ndarray, tiles: np.ndarray, first: int, last: int
) -> None:
    """`tiles[p, q] += left[p].T @ right[q]`, for each pair of panels."""
    for start in range(first, last, STRIP):
        stop = min(start + STRIP, last)
        for p in range(len(left)):
            for q in range(len(right)):
                _add_product(
                    left[p, start:stop].T, right[q, start:stop], tiles[p, q], left[p, stop:]
                )


@kernel()
def combined_rows(
    tall: np.ndarray,
    tiles: np.ndarray,
    sums: np.ndarray,
    out: np.ndarray,
    add: bool,
    first: int,
    last: int,
) -> None:
    """`out[q]` becomes the sum of `tall[p] @ tiles[q, p]` over p, or with `add` it gains that sum.

    Each strip is first gathered in `sums`, so `out` may overlap `tall`.
    """
    for start in range(first, last, STRIP):
        stop = min(start + STRIP, last)
        for q in range(len(out)):
            for row in range(start, stop):
                for half in (0, LANES):
                    before = load(out[q], row, half) if add else spread(np.float32(0))
                    store(sums[q], row - start, half, before)
            for p in range(len(tall)):
                _add_product(tall[p, start:stop], tiles[q, p], sums[q], tall[p, stop:])
        for q in range(len(out)):
            for row in range(start, stop):
                for half in (0, LANES):
                    store(out[q], row, half, load(sums[q], row - start, half))


@kernel(inline="always")
def _add_product(a: np.ndarray, b: np.ndarray, total: np.ndarray, upcoming: np.ndarray) -> None:
    """`total += a @ b`, where `b` has `WIDTH` columns. Four rows share each load from `b`.

    Meanwhile the first strip of `upcoming` is fetched from memory, a few rows at a time.
    """
    rows, depth = a.shape
    share = STRIP // rows
    for i0 in range(0, rows, 4):
        # Past the end, the last row is worked out again, and the same sum is stored twice.
        i1, i2, i3 = min(i0 + 1, rows - 1), min(i0 + 2, rows - 1), min(i0 + 3, rows - 1)
        for half in (0, LANES):
            for ahead in range(i0 * share, (i0 + 4) * share):
                prefetch(upcoming, ahead, half)
            sum0, sum1 = load(total, i0, half), load(total, i1, half)
            sum2, sum3 = load(total, i2, half), load(total, i3, half)
            for k in range(depth):
                row = load(b, k, half)
                sum0 = add_product(sum0, spread(a[i0, k]), row)
                sum1 = add_product(sum1, spread(a[i1, k]), row)
                sum2 = add_product(sum2, spread(a[i2, k]), row)
                sum3 = add_product(sum3, spread(a[i3, k]), row)
            store(total, i0, half, sum0)
            store(total, i1, half, sum1)
            store(total, i2, half, sum2)
            store(total, i3, half, sum3)
