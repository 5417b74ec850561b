"""Products with tall, thin matrices, on all threads.

A tall matrix is held as *panels*: an array of shape (panels, rows, 32), each panel being 32 of its
columns. A word's 32 numbers are then two cache lines, which is what the sparse product reads.

Work is cut at fixed rows and added up in a fixed order, so the number of threads cannot change a
result. Call these inside `single_threaded_blas`, or BLAS's threads compete with ours.
"""

import itertools
import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from numba import carray
from scipy.sparse import csr_array
from threadpoolctl import ThreadpoolController

from embedlab.jit import kernel
from embedlab.matrix.arrays import aligned, read_only
from embedlab.matrix.kernels.simd import WIDTH, add_scaled_row, stack_row
from embedlab.threads import in_parallel, row_ranges

STRIP = 512
"""Rows multiplied at a time: a strip of every panel fits in the processor's cache."""

STRIPS_PER_TASK = 8

_blas = cache(ThreadpoolController)


def single_threaded_blas() -> AbstractContextManager[Any]:
    """While this is entered, NumPy's own matrix products use one thread each."""
    return _blas().limit(limits=1, user_api="blas")


def panels_for(columns: int) -> int:
    """How many panels it takes to hold so many columns."""
    return math.ceil(columns / WIDTH)


def empty(panels: int, rows: int) -> np.ndarray:
    """New panels. They start on a cache line, so that a word's row takes two and never three."""
    return aligned(panels, rows, WIDTH)


def as_columns(panels: np.ndarray) -> np.ndarray:
    """The same matrix with the usual shape, (rows, columns)."""
    return panels.transpose(1, 0, 2).reshape(panels.shape[1], -1)


def as_panels(columns: np.ndarray) -> np.ndarray:
    """The same matrix as panels, padded with zero columns."""
    result = empty(panels_for(columns.shape[1]), len(columns))
    for panel, first in zip(result, range(0, columns.shape[1], WIDTH), strict=True):
        part = columns[:, first : first + WIDTH]
        panel[:, : part.shape[1]] = part
        panel[:, part.shape[1] :] = 0
    return result


def times(matrix: csr_array, columns: np.ndarray) -> np.ndarray:
    """`matrix @ columns`, for an ordinary dense matrix."""
    return as_columns(sparse_product(matrix, as_panels(columns)))[:, : columns.shape[1]]


def sparse_product(
    matrix: csr_array, tall: np.ndarray, out: np.ndarray | None = None
) -> np.ndarray:
    """`matrix @ tall`."""
    result = empty(len(tall), matrix.shape[0]) if out is None else out
    indptr, indices, weights, tall = map(
        read_only, (matrix.indptr, matrix.indices, matrix.data, tall)
    )

    def multiply(part: tuple[int, tuple[int, int]]) -> None:
        panel, (first, last) = part
        _multiply_rows(indptr, indices, weights, tall[panel], result[panel], first, last)

    in_parallel(multiply, itertools.product(range(len(tall)), row_ranges(matrix.indptr)))
    return result


@kernel()
def _multiply_rows(
    indptr: np.ndarray,
    indices: np.ndarray,
    weights: np.ndarray,
    panel: np.ndarray,
    out: np.ndarray,
    first: int,
    last: int,
) -> None:
    """Rows `first` up to `last` of the sparse matrix, times one panel."""
    total = carray(stack_row(), WIDTH)
    for row in range(first, last):
        for column in range(WIDTH):
            total[column] = 0
        for cell in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            add_scaled_row(total, weights[cell], panel, indices[cell])
        for column in range(WIDTH):
            out[row, column] = total[column]


def inner(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left.T @ right`, as a small float64 matrix."""

    def tiles(rows: slice) -> np.ndarray:
        """A 32 × 32 product for each pair of a left and a right panel."""
        return left[:, None, rows].swapaxes(2, 3) @ right[None, :, rows]

    total = _sum_over_strips(tiles, left.shape[1])
    return total.swapaxes(1, 2).reshape(len(left) * WIDTH, len(right) * WIDTH).astype(float)


def squared_lengths(tall: np.ndarray) -> np.ndarray:
    """The sum of squares of each column."""

    def squares(rows: slice) -> np.ndarray:
        return np.einsum("prc,prc->pc", tall[:, rows], tall[:, rows]).astype(float)

    return _sum_over_strips(squares, tall.shape[1]).ravel()


def combine(tall: np.ndarray, mix: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    """`tall @ mix`, padded with zero columns to whole panels. `out` may overlap `tall`."""
    mix = as_columns(as_panels(mix))
    result = empty(mix.shape[1] // WIDTH, tall.shape[1]) if out is None else out

    def write(rows: slice) -> None:
        product = as_columns(tall[:, rows]) @ mix
        result[:, rows] = product.reshape(len(product), -1, WIDTH).transpose(1, 0, 2)

    _for_each_strip(write, tall.shape[1])
    return result


def project_out(basis: np.ndarray, panel: np.ndarray) -> np.ndarray:
    """Remove from one panel, in place, its part in an orthonormal basis, and return that part."""
    part = inner(basis, panel)
    tiles = part.astype(np.float32).reshape(len(basis), WIDTH, WIDTH)

    def subtract(rows: slice) -> None:
        panel[0, rows] -= (basis[:, rows] @ tiles).sum(axis=0)

    _for_each_strip(subtract, basis.shape[1])
    return part


def _strips_by_task(rows: int) -> list[list[slice]]:
    strips = [slice(start, start + STRIP) for start in range(0, rows, STRIP)]
    firsts = range(0, len(strips), STRIPS_PER_TASK)
    return [strips[first : first + STRIPS_PER_TASK] for first in firsts]


def _for_each_strip(work: Callable[[slice], None], rows: int) -> None:
    def task(strips: list[slice]) -> None:
        for strip in strips:
            work(strip)

    in_parallel(task, _strips_by_task(rows))


def _sum_over_strips(work: Callable[[slice], np.ndarray], rows: int) -> Any:
    def task(strips: list[slice]) -> Any:
        return sum(work(strip) for strip in strips)

    return sum(in_parallel(task, _strips_by_task(rows)))
