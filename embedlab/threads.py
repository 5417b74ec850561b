"""The threads that kernels run on.

Kernels release the GIL and run on a plain thread pool. numba's own `parallel=True` would abort the
process when two threads enter it at once on a machine without OpenMP.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from embedlab.machine import cores

Part = TypeVar("Part")
Result = TypeVar("Result")


def thread_count() -> int:
    """`EMBEDLAB_THREADS`, or the cores that this process may use."""
    chosen = os.environ.get("EMBEDLAB_THREADS", "")
    if chosen.isdecimal() and int(chosen) > 0:
        return int(chosen)
    return cores()


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """One pool a process, since threads do not survive a fork."""
    return ThreadPoolExecutor(threads, thread_name_prefix="embedlab")


def in_parallel(work: Callable[[Part], Result], parts: Iterable[Part]) -> list[Result]:
    """`[work(part) for part in parts]`, on all threads.

    The caller's thread works too, so it never waits for a pool that is busy with another's parts.
    """
    waiting = deque(enumerate(parts))
    results: list[Any] = [None] * len(waiting)

    def work_through() -> None:
        while True:
            try:
                number, part = waiting.popleft()
            except IndexError:
                return
            results[number] = work(part)

    others = thread_count() - 1
    helpers = [
        _pool(others, os.getpid()).submit(work_through)
        for _ in range(min(others, len(waiting) - 1))
    ]
    try:
        work_through()
    finally:
        waiting.clear()  # After an error, no further part is begun.
        begun = [helper for helper in helpers if not helper.cancel()]
        wait(begun)
    for helper in begun:
        helper.result()  # This raises its error, if it had one.
    return results


def row_ranges(indptr: np.ndarray) -> list[tuple[int, int]]:
    """Cut the rows of a sparse matrix into ranges of about equal work, a few for each thread."""
    rows = len(indptr) - 1
    equal_shares = np.linspace(0, indptr[-1], 4 * thread_count() + 1)
    targets = equal_shares[1:-1].astype(indptr.dtype)
    cuts = sorted({0, rows, *np.searchsorted(indptr, targets).tolist()})
    return list(pairwise(cuts))
