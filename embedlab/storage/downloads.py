"""Files that are fetched on request, once, and kept in the data directory."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import IO, Any

from embedlab.errors import EmbedlabError, InputError
from embedlab.message import Flag, Message
from embedlab.progress import Progress, silent
from embedlab.storage.atomic import WriteError, retry_while_in_use
from embedlab.storage.client import Failure
from embedlab.storage.home import home
from embedlab.storage.transfer import WAITING, TooLarge, Transfer, format_bytes

STEP = 2**20
"""The fewest bytes that are asked for at a time, when only a file's start is wanted."""


class DownloadError(EmbedlabError):
    """A file could not be fetched, or is not the one that was expected."""


@dataclass(frozen=True)
class Download:
    """The file at `url`, kept as `name`. `checksum` is like `sha1:6c70…`."""

    url: str
    name: str
    checksum: str | None = None
    contact: str | None = None
    """How to reach the user, for a server that asks; empty if the user has not said."""
    largest: float = inf
    """The most bytes that are worth fetching whole."""

    def __post_init__(self) -> None:
        if self.name in ("", "..") or Path(self.name).name != self.name:
            raise InputError(f"“{self.name}” cannot name a download. Use a plain file name.")

    @property
    def path(self) -> Path:
        """Where the file is once it has been fetched, or put there by hand."""
        return home() / "downloads" / self.name

    @property
    def edition(self) -> str | None:
        """The server's mark for the version of the file whose start has been fetched."""
        return self._transfer().edition

    def size(self) -> int | None:
        """The whole file's bytes, or None if the server cannot be reached or does not say."""
        return self._transfer().stated_size()

    def fetch(self, progress: Progress = silent) -> Path:
        """The file's path, after downloading whatever of it is not there already."""
        if not self.path.is_file():
            with self._locked(progress) as transfer, self._explained(transfer):
                if not self.path.is_file():
                    transfer.extend(progress)
                    self._finish(transfer)
                    return self.path
        if not self._matches(self.path):
            raise DownloadError(
                f"{self.path} does not have the checksum {self.checksum}, so it is damaged or is "
                f"another file. Delete it, or replace it with the file at {self.url}"
            )
        return self.path

    @contextmanager
    def open(self, progress: Progress = silent) -> Iterator[IO[bytes]]:
        """The file, of which little more is fetched than is read. What arrives is kept."""
        with self._locked(progress) as transfer:
            if self.path.is_file():
                with self.path.open("rb") as file:
                    yield file
                return

            def extend() -> None:
                # Growing steps keep the requests few, and the surplus within a half.
                with self._explained(transfer):
                    transfer.extend(progress, transfer.held + max(STEP, transfer.held // 2))

            with io.BufferedReader(_GrowingFile(transfer, extend, self.name)) as growing:
                yield growing
            if transfer.complete:
                with self._explained(transfer):
                    self._finish(transfer)

    def _transfer(self) -> Transfer:
        return Transfer(self.url, self.path, self.contact, self.largest)

    @contextmanager
    def _locked(self, progress: Progress) -> Iterator[Transfer]:
        """Wait for another process that is fetching the same file, in a way that can be stopped."""
        import filelock

        lock = filelock.FileLock(self.path.with_name(f".{self.name}.lock"))
        with self._explained(self._transfer()):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            while not lock.is_locked:
                with suppress(filelock.Timeout):
                    lock.acquire(timeout=0.2)
                    break
                progress(f"{WAITING} for another download of {self.name}", 0.0)
        try:
            yield self._transfer()
        finally:
            lock.release()

    def _finish(self, transfer: Transfer) -> None:
        intact = self._matches(transfer.draft)
        if intact:
            retry_while_in_use(transfer.draft.replace, self.path)
        transfer.discard()
        if not intact:
            raise Failure(f"what arrived does not have the checksum {self.checksum}")

    def _matches(self, path: Path) -> bool:
        if self.checksum is None:
            return True
        algorithm, _, expected = self.checksum.partition(":")
        with path.open("rb") as file:
            return hashlib.file_digest(file, algorithm).hexdigest() == expected.lower()

    @contextmanager
    def _explained(self, transfer: Transfer) -> Iterator[None]:
        """Turn any failure into a message that names the file and the remedy."""
        try:
            yield
        except TooLarge:
            raise DownloadError(
                f"{self.name} has {format_bytes(transfer.size or 0)}, too much to be read whole. "
                + Message("Ask for its start, as with ", Flag("--first", "1M"))
                + ", and only that is downloaded. Selecting "
                "documents or joining phrases needs all of it."
            ) from None
        except Failure as cause:
            resumable = transfer.held and transfer.edition
            then = f" to resume from {format_bytes(transfer.held)}" if resumable else ""
            raise DownloadError(
                f"Cannot download {self.name}: {cause}. Try again later{then}, or get {self.url} "
                f"by other means and save it as {self.path}"
            ) from cause
        except OSError as error:
            raise DownloadError(str(WriteError.about(self.path, error))) from error


class _GrowingFile(io.RawIOBase):
    """Reads a transfer's draft, and has it extended on reaching its end."""

    def __init__(self, transfer: Transfer, extend: Callable[[], None], name: str) -> None:
        self._transfer = transfer
        self._extend = extend
        self._name = name
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position}[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        transfer = self._transfer
        while self._position >= transfer.held and not transfer.complete:
            edition = transfer.edition
            self._extend()
            if self._position and transfer.edition != edition:
                raise DownloadError(
                    f"The server has a newer {self._name} than the one whose start was here. "
                    "Run this again to read the new one."
                )
        with transfer.draft.open("rb") as file:
            file.seek(self._position)
            count = file.readinto(buffer)
        self._position += count
        return count
