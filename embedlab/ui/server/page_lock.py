"""Pages are drawn one after another.

Their threads share one interpreter, so five pages drawn at once all take five times as long. In
turn, only the last of them does.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_TURN = 2.0
"""Seconds after which the next page goes ahead, so that a slow one cannot hold up a class."""

RECENT, BUSY = 2.0, 0.4
"""The server is crowded if several pages have taken this share of the last so many seconds."""

_changed = threading.Condition()
_queue: deque[threading.Thread] = deque()
"""The first is being drawn, and has been since `_start`."""
_start = 0.0
_turns: deque[tuple[float, float]] = deque(maxlen=200)
"""When each of the latest turns ended, and how long it took."""


@contextmanager
def turn() -> Iterator[None]:
    global _start
    with _changed:
        _queue.append(me := threading.current_thread())
        if len(_queue) == 1:
            _start = time.monotonic()
        while me in _queue and _queue[0] is not me:
            if not _changed.wait(LONGEST_TURN / 4) and time.monotonic() > _start + LONGEST_TURN:
                _end_turn()
    try:
        yield
    finally:
        give_way()


def give_way() -> None:
    """End this page's turn early, before it waits for a worker."""
    with _changed:
        if _queue and _queue[0] is threading.current_thread():
            _end_turn()


def is_crowded() -> bool:
    """Whether work that can wait should, so that those who open a page are served first."""
    with _changed:
        recent = [seconds for end, seconds in _turns if end > time.monotonic() - RECENT]
        return len(_queue) > 1 or (len(recent) > 5 and sum(recent) > BUSY * RECENT)


def _end_turn() -> None:
    global _start
    now = time.monotonic()
    _turns.append((now, now - _start))
    _start = now
    _queue.popleft()
    _changed.notify_all()
