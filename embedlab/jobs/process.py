"""The server's end of one worker process."""

import os
import pickle
import queue
import secrets
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener
from pathlib import Path
from typing import Any, Literal

import embedlab
from embedlab.errors import EmbedlabError
from embedlab.storage.store import Store
from embedlab.tasks.task import Task

KEY_VARIABLE = "_EMBEDLAB_WORKER_KEY"
"""Carries the secret by which server and worker know each other. Arguments are public."""
LOOPBACK = "127.0.0.1"

Outcome = Literal["done", "cancelled", "died"] | EmbedlabError
"""How a task ended."""

# Ctrl-C is for the server, whose end closes the connection. A new session would do that too, but
# Linux shares the processor between sessions first, whatever their niceness.
if sys.platform == "win32":
    _OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP: dict[str, Any] = {"process_group": 0}


class WorkerProcess:
    """Runs one task at a time, and calls `ended(self, outcome)` from a thread of its own.

    The process is started as a module, not by `multiprocessing`, which would run the current
    Streamlit page again as its `__main__`.

    The two talk over a named pipe on Windows and a Unix socket elsewhere. Standard input will not
    do: on Windows, loading NumPy or SciPy hangs while a thread is reading it (NumPy's issue 24290).
    """

    def __init__(
        self, pool: str, store: Store, ended: Callable[["WorkerProcess", Outcome], None]
    ) -> None:
        self.pool = pool
        self.task: Task[Any] | None = None
        self.quota: object = None  # Whose share of the pool the task uses.
        self.stage, self.done, self.cancelled = "", 0.0, False
        self._ended = ended
        key = secrets.token_hex(32)
        listener, address = _listen(key.encode())
        paths = [str(Path(embedlab.__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
        variables = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), KEY_VARIABLE: key}
        arguments = [address, pool, str(store.folder), str(store.gigabytes)]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "embedlab.jobs.worker", *arguments],
            stdin=subprocess.DEVNULL,
            env=os.environ | variables,
            **_OWN_GROUP,
        )
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._await_exit, args=(listener.address,), daemon=True).start()
        self._reader = threading.Thread(target=self._read, args=(listener,), daemon=True)
        self._reader.start()

    @property
    def is_idle(self) -> bool:
        return self.task is None and self.process.poll() is None

    def start(self, task: Task[Any], quota: object) -> None:
        self.task, self.quota = task, quota
        self.stage, self.done, self.cancelled = "Starting", 0.0, False
        self._outbox.put(pickle.dumps(task))

    def cancel(self) -> None:
        if not self.cancelled:
            self.cancelled = True
            self._outbox.put(pickle.dumps("cancel"))

    def release_results(self) -> None:
        """Have it let go of the results that it holds in memory, once its task has ended."""
        self._outbox.put(pickle.dumps("release"))

    def close(self) -> None:
        self.process.kill()
        self._reader.join()

    def _await_exit(self, address: Any) -> None:
        """A listener has no timeout, so connect to it if the worker died before it could."""
        self.process.wait()
        with suppress(OSError):
            Client(address).close()

    def _read(self, listener: Listener) -> None:
        with suppress(EOFError, OSError, AuthenticationError):
            with listener:
                connection = listener.accept()
            writer = threading.Thread(target=self._write, args=(connection,), daemon=True)
            writer.start()
            try:
                while True:
                    match connection.recv():
                        case ("progress", stage, done):
                            self.stage, self.done = stage, done
                        case ("ended", outcome):
                            self._ended(self, outcome)
            finally:
                self._outbox.put(b"")  # Ends the writer.
                writer.join()
                connection.close()
        self.process.wait()
        self._ended(self, "died")

    def _write(self, connection: Any) -> None:
        """Runs on a thread, so that the queue never waits for a worker."""
        with suppress(OSError):
            for message in iter(self._outbox.get, b""):
                connection.send_bytes(message)


def _listen(key: bytes) -> tuple[Listener, str]:
    """A listener, and its address as a worker takes it: a name, or a port on loopback."""
    try:
        listener = Listener(authkey=key)
        return listener, str(listener.address)
    except OSError:  # The temporary folder is read-only, or its path is too long for a socket's.
        listener = Listener((LOOPBACK, 0), authkey=key)
        return listener, str(listener.address[1])
