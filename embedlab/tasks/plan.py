"""A use case is written once, as a plan: checked arguments in, tasks out, and a result from those.

The library and the commands run a plan to its end. A page hands the same plan to the job queue,
and builds the result from as many of its tasks as have finished.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, Generic, Protocol, TypeVar

from embedlab.citation import Citable, software
from embedlab.matrix.panels import single_threaded_blas
from embedlab.progress import Progress, silent
from embedlab.storage.store import Store
from embedlab.tasks.budget import duration
from embedlab.tasks.call import Call
from embedlab.tasks.runner import run
from embedlab.tasks.task import Task
from embedlab.threads import thread_count

Value = TypeVar("Value")
Final = TypeVar("Final", bound=Citable)
Outcome = TypeVar("Outcome", covariant=True)

FORECAST = "Unless it is stored already, this will take"
"""The first words of the progress message that gives the expected time."""

WORTH_A_FORECAST = 20
"""A run that is expected to take fewer seconds gets no such message."""


class Done(Protocol):
    """Gives a task's result, or None if it has not finished."""

    def __call__(self, task: Task[Value], /) -> Value | None: ...


class Plan(ABC, Generic[Outcome]):
    """The tasks that answer one question, and how to build the answer from their results."""

    @property
    @abstractmethod
    def tasks(self) -> Sequence[Task[Any]]:
        """The work that is known from the start, in the order to do it."""

    def follow_up(self, done: Done) -> Sequence[Task[Any]]:
        """The work that depends on what has been found so far."""
        return ()

    def share_done(self, done: Done) -> float:
        """How much of the whole run is over once the tasks that are known so far have finished."""
        return 1.0

    @property
    def at_once(self) -> int:
        """How many tasks may run side by side in this process, to keep its cores busy."""
        return 1

    @abstractmethod
    def result(self, done: Done) -> Outcome | None:
        """None while too little has finished to say anything."""

    @abstractmethod
    def check(self) -> float:
        """Refuse what would run out of memory, and give the seconds to expect."""

    @property
    @abstractmethod
    def calls(self) -> Sequence[Call]:
        """What a user would write to get this result."""

    @property
    @abstractmethod
    def procedure(self) -> Sequence[str]:
        """What is done, as sentences for the methods section of a paper."""

    @property
    def provenance(self) -> tuple[str, ...]:
        return (software(), *self.procedure)


def all_done(tasks: Sequence[Task[Any]], done: Done) -> list[Any] | None:
    """The results of the tasks, or None if any of them has not finished."""
    results = [done(task) for task in tasks]
    return None if any(result is None for result in results) else results


def run_plan(
    plan: Plan[Final],
    store: Store | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Final:
    """Run a plan's tasks and all that follow from them, and return its result."""
    if executor is None:  # An executor's workers have memory and cores of their own.
        seconds = plan.check()
        if seconds >= WORTH_A_FORECAST:
            progress(f"{FORECAST} {duration(seconds)}.", 0)
    if executor is None and plan.at_once > 1 and thread_count() > 1:
        # BLAS's limit is the whole process's, so no task may lift it while another runs.
        with single_threaded_blas(), ThreadPoolExecutor(plan.at_once) as threads:
            return run_plan(plan, store, threads, progress)
    results: dict[str, Any] = {}

    def done(task: Task[Any]) -> Any:
        return results.get(task.key)

    tasks = plan.tasks
    start = 0.0
    while tasks:
        end = plan.share_done(done)
        found = run(tasks, store, executor, _between(start, end, progress))
        results.update(zip((task.key for task in tasks), found, strict=True))
        tasks = [task for task in plan.follow_up(done) if task.key not in results]
        start = end
    result = plan.result(done)
    assert result is not None, "a plan that has run to its end has a result"
    return result.made_by(plan.provenance)


def _between(start: float, end: float, progress: Progress) -> Progress:
    """A callback for one part of a run, which moves the whole from `start` to `end`."""
    return lambda stage, done: progress(stage, start + (end - start) * done)
