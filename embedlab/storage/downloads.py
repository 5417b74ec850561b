"""Files that are fetched on request, once, and kept in the data directory."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from embedlab import __version__
from embedlab.errors import EmbedlabError, InputError
from embedlab.progress import Progress, silent
from embedlab.storage.atomic import WriteError
from embedlab.storage.home import home

if TYPE_CHECKING:
    import requests

_HEADERS = {
    # Wikimedia answers 403 to a client that does not say what it is.
    "User-Agent": f"embedlab/{__version__} (word embeddings from small corpora; a user's request)",
    # Sizes and checksums are those of the file itself.
    "Accept-Encoding": "identity",
}
TIMEOUT = 30.0
"""Seconds to wait for a connection, and for each further piece of the file."""
_PIECE = 1 << 16


class DownloadError(EmbedlabError):
    """A file could not be fetched, or is not the one that was expected."""


@dataclass(frozen=True)
class Download:
    """The file at `url`, kept as `name`. `checksum` is like `sha1:6c70…`."""

    url: str
    name: str
    checksum: str | None = None

    def __post_init__(self) -> None:
        if self.name in ("", "..") or Path(self.name).name != self.name:
            raise InputError(f"“{self.name}” cannot name a download. Use a plain file name.")

    @property
    def path(self) -> Path:
        """Where the file is once it has been fetched, or put there by hand."""
        return home() / "downloads" / self.name

    def size(self) -> int | None:
        """The bytes to fetch, or None if the server cannot be reached or does not say."""
        import requests

        try:
            with requests.head(
                self.url, headers=_HEADERS, timeout=TIMEOUT / 3, allow_redirects=True
            ) as response:
                return _length(response) if response.ok else None
        except requests.RequestException:
            return None

    def fetch(self, progress: Progress = silent) -> Path:
        """The file's path, after downloading it unless it is there already."""
        if not self.path.is_file():
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with self._lock(progress):
                    if not self.path.is_file():
                        self._download(progress)
                        return self.path
            except OSError as error:
                raise WriteError.about(self.path, error) from error
        if not self._matches(self.path):
            raise DownloadError(
                f"{self.path} does not have the checksum {self.checksum}, so it is damaged or is "
                f"another file. Delete it, or replace it with the file at {self.url}"
            )
        return self.path

    @contextmanager
    def _lock(self, progress: Progress) -> Iterator[None]:
        """Wait for another process that is fetching the same file, in a way that can be stopped."""
        import filelock

        lock = filelock.FileLock(self.path.with_name(f".{self.name}.lock"))
        while not lock.is_locked:
            with suppress(filelock.Timeout):
                lock.acquire(timeout=0.2)
                break
            progress(f"Waiting for another download of {self.name}", 0.0)
        try:
            yield
        finally:
            lock.release()

    def _download(self, progress: Progress) -> None:
        import pooch
        import requests

        def transfer(url: str, draft: str, _: object) -> None:
            self._stream(Path(draft), progress)
            if not self._matches(Path(draft)):
                raise self._failure(f"what arrived does not have the checksum {self.checksum}")

        pooch.get_logger().setLevel(logging.WARNING)
        try:
            # pooch writes to a draft, which it moves into place or removes.
            pooch.retrieve(self.url, None, self.name, self.path.parent, downloader=transfer)
        except requests.exceptions.ChunkedEncodingError as error:
            raise self._failure("the connection was cut before the end") from error
        except requests.TooManyRedirects as error:
            raise self._failure("the server redirects without end") from error
        except requests.RequestException as error:
            raise self._failure("the server cannot be reached or stopped answering") from error

    def _stream(self, draft: Path, progress: Progress) -> None:
        import requests

        stage = f"Downloading {self.name}"
        progress(stage, 0.0)
        with requests.get(self.url, headers=_HEADERS, timeout=TIMEOUT, stream=True) as response:
            if response.status_code != 200:
                raise self._failure(f"the server answered {response.status_code} {response.reason}")
            if self.checksum is None and "text/html" in response.headers.get("Content-Type", ""):
                raise self._failure("a web page came instead, perhaps the network's login page")
            length = _length(response)
            with draft.open("wb") as file:
                for piece in response.iter_content(_PIECE):
                    file.write(piece)
                    progress(stage, min(file.tell() / length, 1.0) if length else 0.0)
        progress(stage, 1.0)

    def _matches(self, path: Path) -> bool:
        if self.checksum is None:
            return True
        algorithm, _, expected = self.checksum.partition(":")
        with path.open("rb") as file:
            return hashlib.file_digest(file, algorithm).hexdigest() == expected.lower()

    def _failure(self, cause: str) -> DownloadError:
        return DownloadError(
            f"Cannot download {self.name}: {cause}. Try again later, or get {self.url} "
            f"by other means and save it as {self.path}"
        )


def _length(response: "requests.Response") -> int | None:
    stated = response.headers.get("Content-Length", "")
    return int(stated) if stated.isdecimal() else None
