"""A worker process: `python -m embedlab.jobs.worker ADDRESS POOL FOLDER GIGABYTES`.

It takes tasks from the server at that address, and leaves their results in the store. It ends when
the connection closes, so it cannot outlive the server, however that ends.
"""

import os
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Client
from typing import Any

from embedlab.errors import EmbedlabError, refusal
from embedlab.jobs.process import KEY_VARIABLE, LOOPBACK, Outcome
from embedlab.jobs.warm_up import warm_up
from embedlab.progress import Progress
from embedlab.storage.store import AppStore, Store
from embedlab.tasks.runner import result_of
from embedlab.tasks.task import Task

REPORT_EVERY = 0.1

RELEASE_AFTER = 30
"""Idle seconds after which a worker lets go of the matrices that it kept open for the next task."""


class Cancelled(BaseException):
    """Raised from the progress callback. Not an Exception, so that no handler mistakes it."""


class Worker:
    """The main thread runs tasks. A second one listens, so that a task can be cancelled."""

    def __init__(self, server: Any, store: Store) -> None:
        self._server, self._store = server, store
        self._inbox: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def serve(self) -> None:
        while True:
            try:
                action = self._inbox.get(timeout=RELEASE_AFTER)
            except queue.Empty:
                action = self._store.release
            action()

    def _listen(self) -> None:
        cancelled = threading.Event()  # That of the latest task.
        try:
            while True:
                match self._server.recv():
                    case "cancel":
                        cancelled.set()
                    case "release":
                        self._inbox.put(self._store.release)
                    case task:
                        cancelled = threading.Event()
                        self._inbox.put(partial(self._run, task, cancelled))
        except (EOFError, OSError):
            pass  # The server has ended.
        except Exception:
            traceback.print_exc()
        os._exit(0)

    def _run(self, task: Task[Any], cancelled: threading.Event) -> None:
        last_report = 0.0

        def progress(stage: str, done: float) -> None:
            nonlocal last_report
            if cancelled.is_set():
                raise Cancelled
            if time.monotonic() > last_report + REPORT_EVERY:
                last_report = time.monotonic()
                self._send("progress", stage, done)

        self._send("ended", _outcome_of(task, self._store, progress))

    def _send(self, *message: object) -> None:
        try:
            self._server.send(message)
        except OSError:
            os._exit(0)


def _outcome_of(task: Task[Any], store: Store, progress: Progress) -> Outcome:
    try:
        result_of(task, store, progress)
    except Cancelled:
        return "cancelled"
    except EmbedlabError as error:
        return error
    except (MemoryError, OSError) as error:
        return refusal(error)
    except Exception:
        traceback.print_exc()
        return EmbedlabError("This failed through a fault in embedlab. The server's log has more.")
    return "done"


def main(address: str, pool: str, store: Store) -> None:
    place = (LOOPBACK, int(address)) if address.isdecimal() else address
    try:
        server = Client(place, authkey=os.environ.pop(KEY_VARIABLE).encode())
    except (EOFError, OSError):
        return  # The server ended while this process was starting.
    if pool != "quick" and hasattr(os, "nice"):
        os.nice(10)  # Pages and previews come first.
    worker = Worker(server, store)
    warm_up(pool)
    worker.serve()


if __name__ == "__main__":
    kind = AppStore if sys.argv[2] == "quick" else Store
    main(sys.argv[1], sys.argv[2], kind(sys.argv[3], float(sys.argv[4])))
