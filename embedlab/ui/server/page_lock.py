"""Pages are drawn one after another.

Their threads share one interpreter, so five pages drawn at once all take five times as long. Drawn
one after another, only the last of them does.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_HOLD = 2.0
"""Seconds after which the next page goes ahead, so that a slow one cannot hold up a class."""

RECENT, BUSY_SHARE = 2.0, 0.4
"""The server is crowded if several pages have taken this share of the last so many seconds."""

LONG_QUEUE = 3
"""With so many pages waiting, even work that is overdue is put off."""


class PageLock:
    """A lock that threads get in the order of asking, and lose if they hold it too long."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._threads: deque[threading.Thread] = deque()  # The first one holds the lock.
        self._held_since = 0.0
        self._holds: deque[tuple[float, float]] = deque(maxlen=200)  # Their ends and lengths.

    @contextmanager
    def held(self) -> Iterator[None]:
        self._acquire()
        try:
            yield
        finally:
            self.release()

    def release(self) -> None:
        """A page calls this before it waits for a worker. A second call is harmless."""
        with self._changed:
            if self._threads and self._threads[0] is threading.current_thread():
                self._pass_on()

    def is_crowded(self) -> bool:
        """Whether work that can wait should, so that those who open a page are served first."""
        with self._changed:
            if len(self._threads) > 1:
                return True
            since = time.monotonic() - RECENT
            lengths = [length for end, length in self._holds if end > since]
            return len(lengths) > 5 and sum(lengths) > BUSY_SHARE * RECENT

    def has_long_queue(self) -> bool:
        with self._changed:
            return len(self._threads) > LONG_QUEUE

    def _acquire(self) -> None:
        thread = threading.current_thread()
        with self._changed:
            if not self._threads:
                self._held_since = time.monotonic()
            self._threads.append(thread)
            while thread in self._threads and self._threads[0] is not thread:
                was_woken = self._changed.wait(LONGEST_HOLD / 4)
                if not was_woken and time.monotonic() > self._held_since + LONGEST_HOLD:
                    self._pass_on()

    def _pass_on(self) -> None:
        now = time.monotonic()
        self._holds.append((now, now - self._held_since))
        self._held_since = now
        self._threads.popleft()
        self._changed.notify_all()


page_lock = PageLock()
is_crowded = page_lock.is_crowded
