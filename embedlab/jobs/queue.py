"""The job queue: pages post requests, and workers carry them out task by task.

Tasks are named by their keys, so visitors who want the same result share the work. Visitors take
turns, one task each. Only a visitor who is alone gets more workers, and only for short tasks.

A `slot` names one place on one page of one browser tab. It holds at most one request.
"""

import threading
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from embedlab.errors import EmbedlabError
from embedlab.jobs.process import Outcome, WorkerProcess
from embedlab.jobs.request import Priority, Request, Status, job_name
from embedlab.storage.store import Store
from embedlab.tasks.task import Task, missing
from embedlab.threads import thread_count

WORKERS = {"quick": 2, "long": 3, "map": 1}
"""The most processes in each pool. They start only when they are needed."""

DISPATCH_EVERY = 0.25


class JobQueue:
    """Safe to call from any thread. Results go into `store`, from which pages read them."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.workers: list[WorkerProcess] = []
        self._requests: dict[str, Request] = {}  # By slot.
        self._last_served: dict[str, float] = {}  # By visitor.
        self._deaths: Counter[str] = Counter()  # By the key of the task that was running.
        self._changed = threading.Condition()
        self._closed = False
        threading.Thread(target=self._dispatch_regularly, daemon=True).start()

    def ask(
        self,
        visitor: str,
        slot: str,
        tasks: Sequence[Task[Any]],
        priority: Priority = Priority.ON_SCREEN,
        *,
        label: str = "",
        delay: float = 0,
        at_once: int = 1,
    ) -> None:
        """Get these results into the store, in place of whatever was last asked for in `slot`."""
        job = job_name(tasks)
        with self._changed:
            earlier = self._requests.get(slot)
            if earlier and earlier.job == job and earlier.to_do:
                earlier.last_polled, earlier.at_once = time.monotonic(), at_once
                return
            unstored = missing(tasks, lambda task: task.key in self.store)
            self._requests.pop(slot, None)
            if unstored:
                self._requests[slot] = Request(
                    visitor,
                    job,
                    label,
                    priority,
                    not_before=time.monotonic() + delay,
                    to_do={task.key: task for task in unstored},
                    steps=len(unstored),
                    at_once=at_once,
                )
            if unstored or earlier:
                self._dispatch()

    def status(self, slot: str, patience: float = 0) -> Status | None:
        """How far a request has come, after up to `patience` seconds. Asking keeps it alive."""
        with self._changed:
            request = self._requests.get(slot)
            if request is None:
                return None
            self._changed.wait_for(lambda: not request.active, patience)
            request.last_polled = time.monotonic()
            return self._status(request)

    def in_background(self, visitor: str) -> list[Status]:
        """The visitor's sweeps and comparisons that are still running, each once."""
        with self._changed:
            by_job = {
                request.job: request
                for request in self._requests.values()
                if request.visitor == visitor and request.in_background
            }
            return [self._status(request) for request in by_job.values()]

    def is_awaited(self) -> bool:
        """Whether any visitor is waiting for a result."""
        with self._changed:
            return any(request.priority is not Priority.PREFETCH for request in self._queue())

    def stop(self, visitor: str, job: str) -> None:
        """Halt a job for this visitor. It goes on if another wants it too."""
        with self._changed:
            for request in self._requests.values():
                if request.visitor == visitor and request.job == job:
                    request.stopped = True
            self._dispatch()

    def withdraw(self, slot: str) -> None:
        """Forget a request, so that asking again starts afresh from what is stored."""
        with self._changed:
            self._requests.pop(slot, None)
            self._dispatch()

    def withdraw_all_but_background(self, slots: Iterable[str]) -> None:
        """Forget these requests, except for sweeps and comparisons."""
        with self._changed:
            for slot in slots:
                request = self._requests.get(slot)
                if request and request.priority is not Priority.BACKGROUND:
                    self.withdraw(slot)

    def forget(self, upload: str) -> None:
        """End all work on the upload with this id, and delete all that was computed from it."""

        def is_in_use() -> bool:
            return any(upload in task.uploads for task in self._running())

        with self._changed:
            for slot, request in list(self._requests.items()):
                if any(upload in task.uploads for task in request.to_do.values()):
                    del self._requests[slot]
            self._dispatch()
            self._changed.wait_for(lambda: not is_in_use(), timeout=30)
            for worker in self.workers:
                worker.release_results()
        self.store.forget(upload)

    def warm(self, *pools: str) -> None:
        """Make sure of a worker for each time that a pool is named."""
        with self._changed:
            if self._closed:
                return
            lacking = Counter(pools) - Counter(worker.pool for worker in self.workers)
            for pool in lacking.elements():
                self._start_worker(pool)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            workers = list(self.workers)
        for worker in workers:
            worker.close()

    def _running(self) -> list[Task[Any]]:
        return [worker.task for worker in self.workers if worker.task]

    def _status(self, request: Request) -> Status:
        busy = [
            worker for worker in self.workers if worker.task and worker.task.key in request.to_do
        ]
        finished = request.steps - len(request.to_do)
        under_way = sum(worker.done for worker in busy)
        return Status(
            request.job,
            request.label,
            remaining=len(request.to_do),
            done=(finished + under_way) / request.steps,
            stage=busy[0].stage if busy else "",
            ahead=0 if busy else self._visitors_ahead_of(request),
            error=request.error,
            stopped=request.stopped,
        )

    def _queue(self) -> list[Request]:
        """Whoever was served longest ago comes first, with their most urgent request.

        Prefetches come after everything else.
        """

        def place(request: Request) -> tuple[bool, float, Priority]:
            last_served = self._last_served.get(request.visitor, 0)
            return request.priority is Priority.PREFETCH, last_served, request.priority

        return sorted((request for request in self._requests.values() if request.active), key=place)

    def _visitors_ahead_of(self, request: Request) -> int:
        pools = {task.pool for task in request.ready()}
        ahead = set()
        for other in self._queue():
            if other is request:
                break
            if any(task.pool in pools for task in other.ready()):
                ahead.add(other.visitor)
        return len(ahead - {request.visitor})

    def _dispatch(self) -> None:
        """Cancel the tasks that nobody wants any more, and give free workers the next ones."""
        if self._closed:
            return
        self._drop_abandoned()
        queue = self._queue()
        for worker in self.workers:
            if worker.task and not any(worker.task.key in request.to_do for request in queue):
                worker.cancel()
        awaited = [
            request
            for request in queue
            if request.priority is not Priority.PREFETCH and request.ready()
        ]
        for request in awaited or queue:
            for task in request.ready():
                if free := self._worker_for(task, request):
                    free.start(task, request.quota)
                    self._last_served[request.visitor] = time.monotonic()

    def _drop_abandoned(self) -> None:
        self._requests = {
            slot: request for slot, request in self._requests.items() if not request.abandoned
        }
        visitors = {request.visitor for request in self._requests.values()}
        for visitor in self._last_served.keys() - visitors:
            del self._last_served[visitor]

    def _worker_for(self, task: Task[Any], request: Request) -> WorkerProcess | None:
        """None if the task is running already, the visitor has a worker, or the pool is full."""
        pool = [worker for worker in self.workers if worker.pool == task.pool]
        if any(worker.task and worker.task.key == task.key for worker in pool):
            return None
        own = [worker.task for worker in pool if worker.task and worker.quota == request.quota]
        if own and not self._may_run_beside(task, own, request):
            return None
        for worker in pool:
            if worker.is_idle:
                return worker
        if len(pool) < WORKERS[task.pool]:
            return self._start_worker(task.pool)
        return None

    def _may_run_beside(self, task: Task[Any], running: list[Task[Any]], request: Request) -> bool:
        """Whether a visitor gets one more worker: only when alone, and for work on other inputs.

        So each of two sweeps stays with one worker, which has its matrices open.
        """
        if len(running) >= min(request.at_once, thread_count()):
            return False
        inputs_in_use = {need.key for other in running for need in other.needs}
        if any(need.key in inputs_in_use for need in task.needs):
            return False
        others = (other for other in self._requests.values() if other.visitor != request.visitor)
        return not any(other.active for other in others)

    def _start_worker(self, pool: str) -> WorkerProcess:
        worker = WorkerProcess(pool, self.store, self._task_ended)
        self.workers.append(worker)
        return worker

    def _task_ended(self, worker: WorkerProcess, outcome: Outcome) -> None:
        with self._changed:
            task, worker.task = worker.task, None
            if outcome == "died":
                self.workers.remove(worker)
            if task:
                self._record(task, outcome)
            self._dispatch()
            self._changed.notify_all()

    def _record(self, task: Task[Any], outcome: Outcome) -> None:
        if outcome == "died":
            self._deaths[task.key] += 1
            if self._deaths[task.key] < 2:
                return  # Once may be bad luck, so another worker tries.
            outcome = EmbedlabError(
                "The worker process died twice on this job, most likely for lack of memory. "
                "Use a smaller slice or a higher minimum count."
            )
        del self._deaths[task.key]
        for request in self._requests.values():
            if outcome == "done":
                request.to_do.pop(task.key, None)
            elif isinstance(outcome, EmbedlabError) and task.key in request.to_do:
                request.error = outcome

    def _dispatch_regularly(self) -> None:
        """Delays end and visitors leave without any event to tell of it."""
        while not self._closed:
            time.sleep(DISPATCH_EVERY)
            with self._changed:
                self._dispatch()
