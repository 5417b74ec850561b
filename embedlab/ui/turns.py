"""Pages are drawn one after another.

Their threads share one interpreter, so five pages drawn at once all take five times as long. In
turn, only the last of them does.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT = 0.5
"""Seconds after which a page goes ahead anyway, so that a slow one cannot hold up a class."""

_pen = threading.Lock()
_this_thread = threading.local()


@contextmanager
def turn() -> Iterator[None]:
    _this_thread.has_pen = _pen.acquire(timeout=LONGEST_WAIT)
    try:
        yield
    finally:
        give_way()


def give_way() -> None:
    """End this page's turn early, before it waits for a worker."""
    if getattr(_this_thread, "has_pen", False):
        _this_thread.has_pen = False
        _pen.release()
