"""The result store: a bounded folder of things that can be computed again."""

import json
import math
import os
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any

from embedlab.checks import as_amount, as_path
from embedlab.errors import InputError
from embedlab.storage.atomic import WriteError, atomic_write, in_use, retry_while_in_use
from embedlab.storage.codec import shared_words
from embedlab.storage.home import home
from embedlab.storage.record import MAPS, Damaged, may_come_from, read_record, write_record

DEFAULT_GB = 10

LARGE = 2**20
"""The bytes from which a result counts as large."""

ABANDONED_AFTER = 3600
"""The seconds after which a half-written file is taken to be left over from a killed process."""

RECOUNT_AFTER = 86_400
"""The seconds for which the running total of the store's size is trusted."""

SHARE_AFTER_EVICTION = 0.9
"""Eviction goes down to this share of the limit, so that the next results fit without another."""


class Store:
    """A folder of finished results, which threads and processes may share.

    Pass it as `store=` to a function such as `train` or `sweep`. Steps that are in the store are
    not computed again, so a second run is quick and an interrupted one resumes.

    Parameters
    ----------
    folder : str or path, optional
        Where the results are kept. The default is `results` in embedlab's home folder, which the
        commands and the app use too.
    gigabytes : float, optional
        The size past which the results that were used longest ago are deleted. The default is
        the environment variable `EMBEDLAB_STORE_GB`, or 10.

    Examples
    --------
    >>> import tempfile
    >>> import embedlab
    >>> folder = tempfile.TemporaryDirectory()
    >>> store = embedlab.Store(folder.name)
    >>> vectors = embedlab.train("toy", store=store)
    >>> results, size = store.usage()
    >>> results > 0
    True
    >>> store.clear()
    >>> store.usage()
    (0, 0)
    >>> folder.cleanup()
    """

    def __init__(
        self, folder: str | os.PathLike[str] | None = None, gigabytes: float | None = None
    ) -> None:
        self.folder = home() / "results" if folder is None else as_path("folder", folder)
        self.gigabytes = (
            _configured_gigabytes() if gigabytes is None else as_amount("gigabytes", gigabytes)
        )
        self.release()

    def __contains__(self, key: str) -> bool:
        return os.access(self._path(key), os.R_OK)

    def get(self, key: str, kind: Any) -> Any:
        """Read a result. A damaged one is deleted.

        Parameters
        ----------
        key : str
            The name under which it was stored.
        kind : type
            The type of the result.

        Returns
        -------
        object or None
            The result, with read-only arrays. None if it is missing or cannot be read just now.
        """
        path = self._path(key)
        try:
            status = path.stat()
            version = (key, status.st_mtime_ns, status.st_size)
            recent = self._large if status.st_size > LARGE else self._small
            value = recent.get(version)
            if value is None:
                value = read_record(path, kind)
        except OSError:  # Such as too many open files, which is no fault of the result.
            return None
        except Damaged:
            with suppress(OSError):
                path.unlink()
            return None
        with suppress(OSError):  # Eviction goes by the time of the last access.
            os.utime(path, ns=(time.time_ns(), status.st_mtime_ns))
        recent.put(version, value, status.st_size)
        return value

    def put(self, key: str, value: Any, uploads: frozenset[str] = frozenset()) -> None:
        """Store a result, and evict others if the store is then too large.

        Parameters
        ----------
        key : str
            The name to store it under.
        value : object
            A dataclass, a tuple, an array or a plain value.
        uploads : frozenset of str, optional
            The ids of the uploads that it was computed from, by which `forget` finds it.
        """
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WriteError.about(self.folder, error) from error
        try:
            with atomic_write(self._path(key), durable=False) as file:
                write_record(file, value, uploads)
                size = file.tell()
        except WriteError as error:
            if not (in_use(error.__cause__) and key in self):
                raise
            return  # Another process has stored the same result, and is reading it.
        self._keep_within_limit(self._path(key), size)

    def usage(self) -> tuple[int, int]:
        """Measure the store.

        Returns
        -------
        results : int
            The number of stored results.
        size : int
            Their size in bytes.
        """
        files = self._files("*.result")
        return len(files), sum(status.st_size for _, status in files)

    def forget(self, upload: str) -> None:
        """Delete everything that was computed from an upload.

        Parameters
        ----------
        upload : str
            The upload's id.
        """
        self._delete(lambda path: may_come_from(path, upload))

    def release(self) -> None:
        """Let go of the results that this process holds in memory."""
        shared_words.cache_clear()
        # There are two caches, so that a few sets of vectors do not push out hundreds of scores.
        self._small = LruCache(40 * 2**20)
        self._large = LruCache(200 * 2**20)

    def clear(self) -> None:
        """Delete every result."""
        self._delete(lambda path: True)

    def _delete(self, is_unwanted: Callable[[Path], bool]) -> None:
        """If one file cannot be deleted, the others still are, and the error comes at the end."""
        refused = None
        for path, _ in self._files("*.result"):
            try:
                if is_unwanted(path):
                    retry_while_in_use(path.unlink)
            except FileNotFoundError:
                pass
            except OSError as error:
                refused = WriteError.about(path, error)
        self.release()
        with suppress(OSError):
            self._total_path.unlink()
        if refused:
            raise refused

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.result"

    def _files(self, pattern: str) -> list[tuple[Path, os.stat_result]]:
        files = []
        for path in self.folder.glob(pattern):
            with suppress(OSError):  # Another process may be evicting too.
                files.append((path, path.stat()))
        return files

    @property
    def _total_path(self) -> Path:
        return self.folder / ".total.json"

    def _keep_within_limit(self, newest: Path, size: int) -> None:
        """Add a new result to the running total, and look at the other files only if need be.

        The total is an estimate: it misses a result if two processes write it at the same moment,
        and it does not see files that are deleted by hand. So it is counted afresh once a day.
        """
        total, counted_at = self._read_total()
        total += size
        is_recent = 0 <= time.time() - counted_at < RECOUNT_AFTER
        if total > self.gigabytes * 1e9 or not is_recent:
            self._delete_abandoned_drafts()
            total = self._evict(sparing=newest)
            counted_at = time.time()
        with suppress(OSError), atomic_write(self._total_path, durable=False) as file:
            file.write(json.dumps([total, counted_at]).encode())

    def _read_total(self) -> tuple[float, float]:
        """The bytes in the store and the time of the last count, or zeros if they are unknown."""
        try:
            total, counted_at = json.loads(self._total_path.read_bytes())
            return float(total), float(counted_at)
        except (OSError, ValueError, TypeError):
            return 0, 0

    def _delete_abandoned_drafts(self) -> None:
        for path, status in self._files(".*.part"):
            if status.st_mtime < time.time() - ABANDONED_AFTER:
                with suppress(OSError):
                    path.unlink()

    def _evict(self, sparing: Path) -> int:
        """If the store is too large, delete what was used longest ago. Returns the bytes left."""
        files = sorted(self._files("*.result"), key=lambda file: file[1].st_atime_ns)
        total = sum(status.st_size for _, status in files)
        limit = self.gigabytes * 1e9
        if total <= limit:
            return total
        for path, status in files:
            if total > SHARE_AFTER_EVICTION * limit and path != sparing:
                with suppress(OSError):  # If it is in use, the next one goes in its place.
                    path.unlink(missing_ok=True)
                    total -= status.st_size
        return total


class AppStore(Store):
    """For the app's server and quick workers, which go back and forth between all steps of λ.

    Checking and decoding a set of vectors takes ten times as long as searching it. A large result's
    arrays are only mapped from its file, so holding many takes little memory of the process's own.
    """

    def release(self) -> None:
        super().release()
        if MAPS:  # Each map holds a file descriptor, so their number is bounded too.
            self._large = LruCache(2 * 2**30, most=100)


class LruCache:
    """The results that were read last, so that a page need not check and decode them again.

    It holds up to `most` values of a total size, and always the latest one. Threads may share it.
    """

    def __init__(self, capacity: int, most: float = math.inf) -> None:
        self._room, self._most = capacity, most
        self._held: dict[Hashable, tuple[Any, int]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        value, _ = self._held.get(key, (None, 0))
        return value

    def put(self, key: Hashable, value: Any, size: int) -> None:
        with self._lock:
            if key in self._held:
                self._drop(key)
            self._held[key] = value, size
            self._room -= size
            while (self._room < 0 or len(self._held) > self._most) and len(self._held) > 1:
                oldest = next(iter(self._held))
                self._drop(oldest)

    def _drop(self, key: Hashable) -> None:
        _, size = self._held.pop(key)
        self._room += size


def _configured_gigabytes() -> float:
    text = os.environ.get("EMBEDLAB_STORE_GB") or str(DEFAULT_GB)
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise InputError(f"EMBEDLAB_STORE_GB must be a positive number of gigabytes, not {text!r}.")
