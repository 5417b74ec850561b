"""Small helpers for NumPy arrays."""

import math

import numpy as np

CACHE_LINE = 64
"""The bytes that a processor fetches from memory at once."""


def read_only(array: np.ndarray) -> np.ndarray:
    """A view that cannot be written to.

    Stored arrays are read-only, and numba compiles a kernel anew for each mix of read-only and
    writable arguments. So an input that may come from the store is always passed like this.
    """
    view = array.view()
    view.flags.writeable = False
    return view


def aligned(*shape: int) -> np.ndarray:
    """A new float32 array, not filled in, that starts on a cache line."""
    size, spare = math.prod(shape), CACHE_LINE // 4
    memory = np.empty(size + spare, np.float32)
    bytes_to_next_line = -memory.ctypes.data % CACHE_LINE
    start = bytes_to_next_line // 4
    return memory[start : start + size].reshape(shape)


def lengths(rows: np.ndarray) -> np.ndarray:
    """`np.linalg.norm(rows, axis=1)`, without an array as large as the matrix."""
    return np.sqrt(np.einsum("wd,wd->w", rows, rows))


def unit(rows: np.ndarray) -> np.ndarray:
    """The rows at length 1. Zeros stay zeros."""
    length = lengths(rows)[:, None]
    return rows / np.where(length > 0, length, 1)
