"""A dask.distributed cluster as a `concurrent.futures` executor.

Only functions of the standard library are named to the scheduler, so it needs no embedlab; and the
workers get every input from here, so they need no shared disk.
"""

import dataclasses
import operator
import pickle
import pkgutil
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any

from embedlab import __version__
from embedlab.errors import EmbedlabError, InputError

_LOST = (
    "The connection to the scheduler was lost. Finished steps are stored, so start the scheduler "
    "and run this again to resume."
)


@contextmanager
def cluster_executor(address: str, patience: float = 10) -> Iterator[Executor]:
    """`patience` is how many seconds to wait for the scheduler, and then for a first worker."""
    try:
        import dask
        from distributed import Client
    except ImportError as error:
        raise InputError(
            "A cluster needs dask.distributed. Install it with: pip install distributed"
        ) from error
    # Inputs are part of the graph on purpose, so dask's warning about large graphs does not apply.
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1PB"}):
        try:
            client = Client(address, timeout=patience, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"No dask scheduler answers at {address}. Start one with `dask scheduler`, and "
                "give the address that it prints, such as tcp://10.0.0.5:8786."
            ) from error
        try:
            _check_workers(client, address, patience)
            yield _Cluster(client)
        finally:
            client.close()


def _check_workers(client: Any, address: str, patience: float) -> None:
    try:
        client.wait_for_workers(1, timeout=patience)
    except TimeoutError as error:
        raise InputError(
            f"The scheduler at {address} has no workers. Start some with "
            f"`dask worker {address} --nthreads 1`."
        ) from error
    versions = client.run(pkgutil.resolve_name, "embedlab:__version__", on_error="return")
    for worker, found in versions.items():
        # A worker that has just died answers with an OSError, and will get no tasks.
        if found != __version__ and not isinstance(found, OSError):
            has = f"embedlab {found}" if isinstance(found, str) else "no embedlab"
            raise InputError(
                f"The worker at {worker} has {has}. Install embedlab {__version__} on every worker."
            )


class _Cluster(Executor):
    def __init__(self, client: Any) -> None:
        self._client = client
        self._sent: dict[int, Any] = {}

    def submit(self, function: Callable[..., Any], /, *inputs: Any, **named: Any) -> Future[Any]:
        if self._client.status != "running":
            raise EmbedlabError(_LOST)
        sent_function = self._send(partial(function, **named))
        sent_inputs = [self._send_once(value) for value in inputs]
        remote = self._client.submit(operator.call, sent_function, *sent_inputs, pure=False)
        future = Future[Any]()
        future.set_running_or_notify_cancel()  # What is left over ends when the client closes.
        remote.add_done_callback(partial(_copy_outcome, future))
        return future

    def _send(self, value: Any) -> Any:
        """The value as the result of a task.

        What `Client.scatter` sends is lost with the worker that holds it. A task's arguments stay
        with the scheduler, which gives them to another worker.
        """
        return self._client.submit(pickle.loads, pickle.dumps(value, protocol=5), pure=False)

    def _send_once(self, value: Any) -> Any:
        """A result is sent once, and the cluster keeps it for as long as this process does."""
        if not dataclasses.is_dataclass(value):
            return self._send(value)
        if id(value) not in self._sent:
            self._sent[id(value)] = self._send(value)
            weakref.finalize(value, self._sent.pop, id(value))
        return self._sent[id(value)]


def _copy_outcome(future: Future[Any], remote: Any) -> None:
    """Give `future` the result of dask's own, or an error that a user can act on."""
    from distributed import KilledWorker

    try:
        future.set_result(remote.result())
    except KilledWorker:
        future.set_exception(
            EmbedlabError(
                "One job killed every worker that tried it, most likely for lack of memory. Give "
                "the workers a higher --memory-limit, or use a smaller slice."
            )
        )
    except (CancelledError, OSError):
        future.set_exception(EmbedlabError(_LOST))
    except ImportError as error:
        future.set_exception(
            EmbedlabError(f"A worker lacks {error.name}. Install embedlab on every worker.")
        )
    except Exception as error:
        future.set_exception(error)
