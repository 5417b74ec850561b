"""Run tasks to their end, here or on an executor, taking what it can from a store."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import Any, TypeVar

from embedlab.progress import Progress, silent
from embedlab.storage.store import Store
from embedlab.tasks.task import Task, missing

Result = TypeVar("Result")


def run(
    tasks: Sequence[Task[Result]],
    store: Store | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> list[Result]:
    """The tasks' results. Each is stored as it arrives, so an interrupted run resumes."""
    runner = _Runner(tasks, store, progress)
    if executor is None:
        for task in runner.order:
            runner.run_here(task)
    else:
        runner.run_on(executor)
    return [runner.results[task.key] for task in tasks]


def result_of(
    task: Task[Result], store: Store | None = None, progress: Progress = silent
) -> Result:
    return run([task], store, None, progress)[0]


class _Runner:
    """The state of one run: the tasks still to do, and the results that are still needed."""

    def __init__(self, tasks: Sequence[Task[Any]], store: Store | None, progress: Progress) -> None:
        self.store = store
        self.progress = progress
        self.results: dict[str, Any] = {}
        self.order = missing(tasks, self._load)
        # For each result, how many tasks have yet to use it. The caller counts as one.
        self.users = Counter(need.key for task in self.order for need in task.needs)
        self.users.update(task.key for task in tasks)
        self.finished = 0

    def run_here(self, task: Task[Any]) -> None:
        self._finish(task, task.recipe()(*self._inputs(task), progress=self._report))

    def run_on(self, executor: Executor) -> None:
        waiting = list(self.order)
        running: dict[Future[Any], Task[Any]] = {}
        try:
            while waiting or running:
                for task in list(waiting):
                    if all(need.key in self.results for need in task.needs):
                        waiting.remove(task)
                        if task.local:
                            self.run_here(task)
                        else:
                            running[executor.submit(task.recipe(), *self._inputs(task))] = task
                self._report("Working", 0)
                for future in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
                    self._finish(running.pop(future), future.result())
        finally:
            for future in running:
                future.cancel()

    def _load(self, task: Task[Any]) -> bool:
        """Take the task's result from the store, and say whether it was there."""
        if not (self.store and task.kept):
            return False
        stored = self.store.get(task.key, task.kind)
        if stored is not None:
            self.results[task.key] = stored
        return stored is not None

    def _inputs(self, task: Task[Any]) -> list[Any]:
        return [self.results[need.key] for need in task.needs]

    def _report(self, stage: str, done: float) -> None:
        self.progress(stage, (self.finished + done) / len(self.order))

    def _finish(self, task: Task[Any], result: Any) -> None:
        self.results[task.key] = result
        if self.store and task.kept:
            self.store.put(task.key, result, task.uploads)
        self.finished += 1
        for need in task.needs:
            self.users[need.key] -= 1
            if not self.users[need.key]:
                del self.results[need.key]  # Matrices are large: let go of each when we can.
