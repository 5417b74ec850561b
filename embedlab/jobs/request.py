"""What a visitor is waiting for, and how far it has come."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from embedlab.errors import EmbedlabError
from embedlab.tasks.task import Task

TIMEOUT = 90.0
"""Seconds without a poll after which the visitor has left. A hidden tab polls once a minute."""

READING_TIMEOUT = 1800.0
"""The same for a page that waits for nothing: it stops polling while its visitor reads on."""


class Priority(IntEnum):
    ON_SCREEN = 0
    """Dropped when the page asks for something else, or when the visitor leaves."""
    BACKGROUND = 1
    """A sweep or a comparison. It runs until it ends or is stopped, even with the tab closed."""
    PREFETCH = 2
    """A guess at what will be asked next. It starts only when nothing else is waiting."""


def job_name(tasks: Sequence[Task[Any]]) -> str:
    """A short name that is the same whoever asks for these tasks."""
    keys = " ".join(task.key for task in tasks)
    return hashlib.sha256(keys.encode()).hexdigest()[:16]


@dataclass(eq=False)
class Request:
    """A job that one visitor has asked for. Times are those of `time.monotonic`."""

    visitor: str
    job: str
    label: str
    priority: Priority
    not_before: float
    to_do: dict[str, Task[Any]]
    """The tasks whose results are not stored yet, by key."""
    steps: int
    """How many tasks there were at first."""
    at_once: int = 1
    """How many workers of one pool it may use while nobody else wants them."""
    last_polled: float = field(default_factory=time.monotonic)
    error: EmbedlabError | None = None
    stopped: bool = False

    @property
    def active(self) -> bool:
        return bool(self.to_do) and not self.error and not self.stopped

    @property
    def in_background(self) -> bool:
        return self.active and self.priority is Priority.BACKGROUND

    @property
    def abandoned(self) -> bool:
        if self.in_background:
            return False
        is_polled = self.priority is not Priority.PREFETCH and not self.stopped
        timeout = TIMEOUT if is_polled else READING_TIMEOUT
        return time.monotonic() > self.last_polled + timeout

    @property
    def quota(self) -> tuple[str, bool]:
        """Requests with the same quota share one worker in each pool.

        So a visitor gets one worker for what is on screen, and one for all the rest.
        """
        return self.visitor, self.priority is Priority.ON_SCREEN

    def ready(self) -> list[Task[Any]]:
        """The tasks that wait for nothing but a worker."""
        if not self.active or time.monotonic() < self.not_before:
            return []
        return [task for task in self.to_do.values() if self._has_inputs(task)]

    def _has_inputs(self, task: Task[Any]) -> bool:
        return not any(need.key in self.to_do for need in task.needs)


@dataclass(frozen=True)
class Status:
    """A request as a page shows it."""

    job: str
    label: str
    remaining: int
    """How many tasks are left."""
    done: float
    """The share of the work that is finished."""
    stage: str
    """What a worker is doing for it just now; empty while it waits in the queue."""
    ahead: int
    """How many other visitors will be served first."""
    error: EmbedlabError | None
    stopped: bool

    @property
    def active(self) -> bool:
        return self.remaining > 0 and not self.error and not self.stopped
