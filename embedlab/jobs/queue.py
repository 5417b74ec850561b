"""The job queue: pages post requests, and workers carry them out task by task.

Tasks are named by their keys, so visitors who want the same result share the work. Visitors take
turns, one task each, and none may hold all the workers for long tasks.
"""

import threading
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from embedlab.errors import EmbedlabError
from embedlab.jobs.process import WorkerProcess
from embedlab.jobs.request import Request, Status, Urgency, job_name
from embedlab.storage.store import Store
from embedlab.tasks.task import Task, missing

WORKERS = {"quick": 2, "long": 3, "map": 1}
"""The most processes in each pool. All but the first start only when they are needed."""

TICK = 0.25


class JobQueue:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.workers: list[WorkerProcess] = []
        self._requests: dict[str, Request] = {}
        self._served: dict[str, float] = {}
        self._deaths: Counter[str] = Counter()
        self._changed = threading.Condition()
        self._closed = False
        threading.Thread(target=self._keep_time, daemon=True).start()

    def ask(
        self,
        visitor: str,
        slot: str,
        tasks: Sequence[Task[Any]],
        urgency: Urgency = Urgency.NOW,
        *,
        label: str = "",
        delay: float = 0,
    ) -> None:
        """Get these results into the store, in place of whatever was last asked for in `slot`."""
        job = job_name(tasks)
        with self._changed:
            request = self._requests.get(slot)
            if request and request.job == job and request.to_do:
                request.seen = time.monotonic()
                return
            to_do = {task.key: task for task in missing(tasks, lambda t: t.key in self.store)}
            self._requests.pop(slot, None)
            if to_do:
                start = time.monotonic() + delay
                self._requests[slot] = Request(
                    visitor, job, label, urgency, start, to_do, len(to_do)
                )
            if to_do or request:
                self._dispatch()

    def status(self, slot: str, patience: float = 0) -> Status | None:
        """How far a request has come, after up to `patience` seconds. Asking keeps it alive."""
        with self._changed:
            request = self._requests.get(slot)
            if request is None:
                return None
            self._changed.wait_for(lambda: not request.active, patience)
            request.seen = time.monotonic()
            return self._status(request)

    def kept(self, visitor: str) -> list[Status]:
        """The visitor's sweeps and comparisons that are still running."""
        with self._changed:
            requests = [w for w in self._requests.values() if w.visitor == visitor and w.active]
            jobs = {request.job: request for request in requests if request.urgency is Urgency.KEEP}
            return [self._status(request) for request in jobs.values()]

    def stop(self, visitor: str, job: str) -> None:
        """Halt a job for this visitor. It goes on if another wants it too."""
        with self._changed:
            for request in self._requests.values():
                if (request.visitor, request.job) == (visitor, job):
                    request.stopped = True
            self._dispatch()

    def withdraw(self, slot: str) -> None:
        """Forget a request, so that asking again starts afresh from what is stored."""
        with self._changed:
            self._requests.pop(slot, None)
            self._dispatch()

    def withdraw_unkept(self, slots: Iterable[str]) -> None:
        """Forget these requests, except for sweeps and comparisons."""
        with self._changed:
            for slot in slots:
                if slot in self._requests and self._requests[slot].urgency is not Urgency.KEEP:
                    self.withdraw(slot)

    def forget(self, upload: str) -> None:
        """End all work on the upload with this id, and delete all that was computed from it."""

        def in_hand() -> bool:
            return any(worker.task and upload in worker.task.uploads for worker in self.workers)

        with self._changed:
            for slot, request in list(self._requests.items()):
                if any(upload in task.uploads for task in request.to_do.values()):
                    del self._requests[slot]
            self._dispatch()
            self._changed.wait_for(lambda: not in_hand(), timeout=30)
        self.store.forget(upload)

    def warm(self, *pools: str) -> None:
        """Make sure of a worker for each time that a pool is named."""
        with self._changed:
            lacking = Counter(pools) - Counter(worker.pool for worker in self.workers)
            for pool in () if self._closed else lacking.elements():
                self._start_worker(pool)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            workers = list(self.workers)
        for worker in workers:
            worker.close()

    def _status(self, request: Request) -> Status:
        busy = [w for w in self.workers if w.task and w.task.key in request.to_do]
        done = (
            request.steps - len(request.to_do) + sum(worker.done for worker in busy)
        ) / request.steps
        stage = busy[0].stage if busy else ""
        ahead = 0 if busy else self._ahead_of(request)
        remaining = len(request.to_do)
        return Status(
            request.job,
            request.label,
            remaining,
            done,
            stage,
            ahead,
            request.error,
            request.stopped,
        )

    def _queue(self) -> list[Request]:
        """Whoever was served longest ago comes first; then their most urgent request."""
        return sorted(
            (request for request in self._requests.values() if request.active),
            key=lambda w: (w.urgency is Urgency.SPARE, self._served.get(w.visitor, 0), w.urgency),
        )

    def _ahead_of(self, request: Request) -> int:
        pools, queue = {task.pool for task in request.ready()}, self._queue()
        before = takewhile(lambda other: other is not request, queue)
        rivals = {w.visitor for w in before if any(task.pool in pools for task in w.ready())}
        return len(rivals - {request.visitor})

    def _dispatch(self) -> None:
        if self._closed:
            return
        self._requests = {
            slot: request for slot, request in self._requests.items() if not request.abandoned
        }
        visitors = {request.visitor for request in self._requests.values()}
        self._served = {visitor: at for visitor, at in self._served.items() if visitor in visitors}
        queue = self._queue()
        for worker in self.workers:
            if worker.task and not any(worker.task.key in request.to_do for request in queue):
                worker.cancel()
        pressing = [
            request for request in queue if request.urgency is not Urgency.SPARE and request.ready()
        ]
        for request in pressing or queue:
            for task in request.ready():
                if free := self._worker_for(task, request):
                    free.start(task, _holder(request))
                    self._served[request.visitor] = time.monotonic()

    def _worker_for(self, task: Task[Any], request: Request) -> WorkerProcess | None:
        pool = [worker for worker in self.workers if worker.pool == task.pool]
        busy = [(worker.task.key, worker.holder) for worker in pool if worker.task]
        if any(key == task.key or holder == _holder(request) for key, holder in busy):
            return None
        idle = next((w for w in pool if not w.task and w.process.poll() is None), None)
        return idle or (self._start_worker(task.pool) if len(pool) < WORKERS[task.pool] else None)

    def _start_worker(self, pool: str) -> WorkerProcess:
        self.workers.append(WorkerProcess(pool, self.store, self._ended))
        return self.workers[-1]

    def _ended(self, worker: WorkerProcess, outcome: Any) -> None:
        with self._changed:
            task, worker.task = worker.task, None
            if outcome == "died":
                self.workers.remove(worker)
            if task:
                self._record(task, outcome)
            self._dispatch()
            self._changed.notify_all()

    def _record(self, task: Task[Any], outcome: Any) -> None:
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

    def _keep_time(self) -> None:
        """Delays end and leases run out while nothing else happens."""
        while not self._closed:
            time.sleep(TICK)
            with self._changed:
                self._dispatch()


def _holder(request: Request) -> tuple[str, bool]:
    """In each pool a visitor gets one worker for what is on screen, and one for all the rest."""
    return request.visitor, request.urgency is Urgency.NOW
