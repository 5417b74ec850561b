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
from multiprocessing.connection import Client
from typing import Any

from embedlab.errors import EmbedlabError, refusal
from embedlab.jobs.process import KEY_VARIABLE, LOOPBACK
from embedlab.jobs.warm_up import warm_up
from embedlab.storage.store import Store
from embedlab.tasks.runner import result_of
from embedlab.tasks.task import Task

REPORT_EVERY = 0.1

IDLE = 30
"""Seconds after which a worker lets go of the matrices that it kept open for the next task."""


class Cancelled(BaseException):
    """Raised from the progress callback. Not an Exception, so that no handler mistakes it."""


def main(address: str, pool: str, store: Store) -> None:
    place = (LOOPBACK, int(address)) if address.isdecimal() else address
    try:
        server = Client(place, authkey=os.environ.pop(KEY_VARIABLE).encode())
    except (EOFError, OSError):
        return  # It ended while this process was starting.
    if pool != "quick" and hasattr(os, "nice"):
        os.nice(10)  # Pages and previews come first.
    inbox: queue.SimpleQueue[tuple[Task[Any], threading.Event]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(server, inbox), daemon=True).start()

    def reply(*message: object) -> None:
        try:
            server.send(message)
        except OSError:
            os._exit(0)

    warm_up(pool)
    while True:
        try:
            task, cancelled = inbox.get(timeout=IDLE)
        except queue.Empty:
            store.release()
        else:
            reply("ended", _work(task, store, cancelled, reply))


def _listen(server: Any, inbox: "queue.SimpleQueue[tuple[Task[Any], threading.Event]]") -> None:
    """A task is queued; None cancels the latest one."""
    cancelled = threading.Event()
    try:
        while True:
            task = server.recv()
            if task is None:
                cancelled.set()
            else:
                cancelled = threading.Event()
                inbox.put((task, cancelled))
    except (EOFError, OSError):
        pass
    except Exception:
        traceback.print_exc()
    os._exit(0)


def _work(task: Task[Any], store: Store, cancelled: threading.Event, reply: Any) -> object:
    """How the task ended: "done", "cancelled" or an error to show."""
    reported = 0.0

    def progress(stage: str, done: float) -> None:
        nonlocal reported
        if cancelled.is_set():
            raise Cancelled
        if time.monotonic() > reported + REPORT_EVERY:
            reported = time.monotonic()
            reply("progress", stage, done)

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


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], Store(sys.argv[3], float(sys.argv[4])))
