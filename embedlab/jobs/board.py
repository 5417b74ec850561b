"""The job board: pages pin up what they want, and workers take it down task by task.

Tasks are named by their keys, so visitors who want the same result share the work. Visitors take
turns, one task each, and none may hold all the workers for long tasks.
"""

import threading
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from embedlab.analysis.tasks import Task, missing
from embedlab.errors import EmbedlabError
from embedlab.jobs.process import WorkerProcess
from embedlab.jobs.wishes import Status, Urgency, Wish, job_name
from embedlab.storage.store import Store

WORKERS = {"quick": 2, "long": 3, "map": 1}
"""The most processes in each lane. All but the first start only when they are needed."""

TICK = 0.25


class Board:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.workers: list[WorkerProcess] = []
        self._wishes: dict[str, Wish] = {}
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
            wish = self._wishes.get(slot)
            if wish and wish.job == job and wish.to_do:
                wish.seen = time.monotonic()
                return
            to_do = {task.key: task for task in missing(tasks, lambda t: t.key in self.store)}
            self._wishes.pop(slot, None)
            if to_do:
                start = time.monotonic() + delay
                self._wishes[slot] = Wish(visitor, job, label, urgency, start, to_do, len(to_do))
            if to_do or wish:
                self._dispatch()

    def status(self, slot: str, patience: float = 0) -> Status | None:
        """How far a wish has come, after up to `patience` seconds. Asking keeps it alive."""
        with self._changed:
            wish = self._wishes.get(slot)
            if wish is None:
                return None
            self._changed.wait_for(lambda: not wish.active, patience)
            wish.seen = time.monotonic()
            return self._status(wish)

    def kept(self, visitor: str) -> list[Status]:
        """The visitor's sweeps and comparisons that are still running."""
        with self._changed:
            wishes = [w for w in self._wishes.values() if w.visitor == visitor and w.active]
            jobs = {wish.job: wish for wish in wishes if wish.urgency is Urgency.KEEP}
            return [self._status(wish) for wish in jobs.values()]

    def stop(self, visitor: str, job: str) -> None:
        """Halt a job for this visitor. It goes on if another wants it too."""
        with self._changed:
            for wish in self._wishes.values():
                if (wish.visitor, wish.job) == (visitor, job):
                    wish.stopped = True
            self._dispatch()

    def withdraw(self, slot: str) -> None:
        """Forget a wish, so that asking again starts afresh from what is stored."""
        with self._changed:
            self._wishes.pop(slot, None)
            self._dispatch()

    def withdraw_unkept(self, slots: Iterable[str]) -> None:
        """Forget these wishes, except for sweeps and comparisons."""
        with self._changed:
            for slot in slots:
                if slot in self._wishes and self._wishes[slot].urgency is not Urgency.KEEP:
                    self.withdraw(slot)

    def forget(self, visitor: str, source: str) -> None:
        """End a visitor's work on a source, and delete all that was computed from it."""
        with self._changed:
            for slot, wish in list(self._wishes.items()):
                if wish.visitor == visitor and any(
                    source in t.sources for t in wish.to_do.values()
                ):
                    del self._wishes[slot]
            self._dispatch()
            self._changed.wait_for(
                lambda: (
                    not any(
                        w.cancelled and w.task and source in w.task.sources for w in self.workers
                    )
                ),
                timeout=30,
            )
        self.store.forget(source)

    def warm(self, *lanes: str) -> None:
        """Make sure of a worker for each time that a lane is named."""
        with self._changed:
            lacking = Counter(lanes) - Counter(worker.lane for worker in self.workers)
            for lane in () if self._closed else lacking.elements():
                self._hire(lane)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            workers = list(self.workers)
        for worker in workers:
            worker.close()

    def _status(self, wish: Wish) -> Status:
        busy = [w for w in self.workers if w.task and w.task.key in wish.to_do]
        done = (wish.steps - len(wish.to_do) + sum(worker.done for worker in busy)) / wish.steps
        stage = busy[0].stage if busy else ""
        ahead = 0 if busy else self._ahead_of(wish)
        remaining = len(wish.to_do)
        return Status(wish.job, wish.label, remaining, done, stage, ahead, wish.error, wish.stopped)

    def _queue(self) -> list[Wish]:
        """Whoever was served longest ago comes first; then their most urgent wish."""
        return sorted(
            (wish for wish in self._wishes.values() if wish.active),
            key=lambda w: (w.urgency is Urgency.SPARE, self._served.get(w.visitor, 0), w.urgency),
        )

    def _ahead_of(self, wish: Wish) -> int:
        lanes, queue = {task.lane for task in wish.ready()}, self._queue()
        before = takewhile(lambda other: other is not wish, queue)
        rivals = {w.visitor for w in before if any(task.lane in lanes for task in w.ready())}
        return len(rivals - {wish.visitor})

    def _dispatch(self) -> None:
        if self._closed:
            return
        self._wishes = {slot: wish for slot, wish in self._wishes.items() if not wish.abandoned}
        visitors = {wish.visitor for wish in self._wishes.values()}
        self._served = {visitor: at for visitor, at in self._served.items() if visitor in visitors}
        queue = self._queue()
        for worker in self.workers:
            if worker.task and not any(worker.task.key in wish.to_do for wish in queue):
                worker.cancel()
        pressing = [wish for wish in queue if wish.urgency is not Urgency.SPARE and wish.ready()]
        for wish in pressing or queue:
            for task in wish.ready():
                if free := self._worker_for(task, wish):
                    free.start(task, _holder(wish))
                    self._served[wish.visitor] = time.monotonic()

    def _worker_for(self, task: Task[Any], wish: Wish) -> WorkerProcess | None:
        lane = [worker for worker in self.workers if worker.lane == task.lane]
        busy = [(worker.task.key, worker.holder) for worker in lane if worker.task]
        if any(key == task.key or holder == _holder(wish) for key, holder in busy):
            return None
        idle = next((w for w in lane if not w.task and w.process.poll() is None), None)
        return idle or (self._hire(task.lane) if len(lane) < WORKERS[task.lane] else None)

    def _hire(self, lane: str) -> WorkerProcess:
        self.workers.append(WorkerProcess(lane, self.store, self._ended))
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
        for wish in self._wishes.values():
            if outcome == "done":
                wish.to_do.pop(task.key, None)
            elif isinstance(outcome, EmbedlabError) and task.key in wish.to_do:
                wish.error = outcome

    def _keep_time(self) -> None:
        """Delays end and leases run out while nothing else happens."""
        while not self._closed:
            time.sleep(TICK)
            with self._changed:
                self._dispatch()


def _holder(wish: Wish) -> tuple[str, bool]:
    """In each lane a visitor gets one worker for what is on screen, and one for all the rest."""
    return wish.visitor, wish.urgency is Urgency.NOW
