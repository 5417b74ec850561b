"""Products with tall, thin matrices, on all threads.

A tall matrix is held as *panels*: an array of shape (panels, rows, 32), each panel being 32 of its
columns. A word's 32 numbers are then two cache lines, which is what the sparse product reads.

Work is cut at fixed rows and added up in a fixed order, so the number of threads cannot change a
result. Call these inside `single_threaded_blas`, or BLAS's threads compete with ours.
"""

import itertools
import math
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import ThreadpoolController

from embedlab.matrix.arrays import aligned, read_only
from embedlab.matrix.kernels.products import STRIP, WIDTH, combined_rows, inner_rows, sparse_rows
from embedlab.threads import in_parallel, row_ranges

BLOCK = 4096
"""The rows that a thread takes at a time."""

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
        sparse_rows(indptr, indices, weights, tall[panel], result[panel], first, last)

    in_parallel(multiply, itertools.product(range(len(tall)), row_ranges(matrix.indptr)))
    return result


def inner(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left.T @ right`, as a small float64 matrix."""
    left, right = read_only(left), read_only(right)

    def share_of(rows: tuple[int, int]) -> np.ndarray:
        tiles = aligned(len(left), len(right), WIDTH, WIDTH)
        tiles[:] = 0
        inner_rows(left, right, tiles, *rows)
        return tiles

    total = np.sum(in_parallel(share_of, _blocks(left)), axis=0, dtype=float)
    return total.swapaxes(1, 2).reshape(len(left) * WIDTH, len(right) * WIDTH)


def squared_lengths(tall: np.ndarray) -> np.ndarray:
    """The sum of squares of each column."""

    def share_of(rows: tuple[int, int]) -> np.ndarray:
        block = tall[:, slice(*rows)]
        return np.einsum("prc,prc->pc", block, block)

    return np.sum(in_parallel(share_of, _blocks(tall)), axis=0, dtype=float).ravel()


def combine(tall: np.ndarray, mix: np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
    """`tall @ mix`, padded with zero columns to whole panels. `out` may overlap `tall`."""
    result = empty(panels_for(mix.shape[1]), tall.shape[1]) if out is None else out
    _combine_into(result, tall, mix, add=False)
    return result


def project_out(basis: np.ndarray, panel: np.ndarray) -> np.ndarray:
    """Remove from one panel, in place, its part in an orthonormal basis, and return that part."""
    part = inner(basis, panel)
    _combine_into(panel, basis, -part, add=True)
    return part


def _combine_into(out: np.ndarray, tall: np.ndarray, mix: np.ndarray, add: bool) -> None:
    tall = read_only(tall)
    tiles = as_panels(mix).reshape(len(out), len(tall), WIDTH, WIDTH)

    def combine_block(rows: tuple[int, int]) -> None:
        combined_rows(tall, tiles, empty(len(out), STRIP), out, add, *rows)

    in_parallel(combine_block, _blocks(tall))


def _blocks(tall: np.ndarray) -> list[tuple[int, int]]:
    rows = tall.shape[1]
    return [(first, min(first + BLOCK, rows)) for first in range(0, rows, BLOCK)]
