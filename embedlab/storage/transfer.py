"""What has arrived of a file so far, and fetching more of it, across breaks and across runs."""

import json
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from math import ceil, inf
from pathlib import Path
from typing import TYPE_CHECKING

from embedlab.progress import Progress
from embedlab.storage.atomic import atomic_write
from embedlab.storage.client import Client, Failure, TemporaryFailure

if TYPE_CHECKING:
    import requests

PAUSES = (1.0, 5.0, 20.0)
"""Seconds before each new try. They start over whenever more of the file has arrived."""
LONGEST_WAIT = 300.0
"""If the server asks for more seconds than this, the user is told when to come back."""

DOWNLOADING, WAITING = "Downloading", "Waiting"
"""The first words of the progress messages. One with the size comes before any of the file."""

_PIECE = 1 << 16


class TooLarge(Failure):
    """The whole file was asked for, and has more bytes than were allowed."""


class Transfer:
    """The start of the file at `url`, in a hidden `draft` beside the `path` that it is meant for.

    A note beside the draft holds the whole file's `size` and its `edition`: the ETag or the date
    by which the server tells whether the file is still the same.
    """

    def __init__(self, url: str, path: Path, contact: str | None, largest: float = inf) -> None:
        self.draft = path.with_name(f".{path.name}.part")
        self.size: int | None = None
        self.edition: str | None = None
        self._name = path.name
        self._largest = largest
        self._note = path.with_name(f".{path.name}.json")
        self._client = Client(url, contact, path.parent)
        with suppress(OSError, ValueError, TypeError):
            if self.draft.is_file():
                self.size, self.edition = json.loads(self._note.read_bytes())

    @property
    def held(self) -> int:
        """The bytes that have arrived."""
        return self.draft.stat().st_size if self.draft.is_file() else 0

    @property
    def complete(self) -> bool:
        return self.held == self.size

    def stated_size(self) -> int | None:
        """The whole file's size. The server is asked if need be, unless it has said to wait."""
        if self.size is None and not self._client.seconds_to_wait():
            with suppress(OSError, Failure), self._client.ask("HEAD", {}) as response:
                return _length(response)
        return self.size

    def extend(self, progress: Progress, until: int | None = None) -> None:
        """Fetch more, until so many bytes are held, or all of them."""
        pauses_left = list(PAUSES)
        pause = 0.0
        most_held = self.held
        while not self.complete and (until is None or self.held < until):
            self._wait(pause, progress)
            try:
                self._receive(progress, until)
            except TemporaryFailure:
                if self.held > most_held:
                    pauses_left = list(PAUSES)
                    most_held = self.held
                if not pauses_left:
                    raise
                pause = pauses_left.pop(0)

    def discard(self) -> None:
        self.draft.unlink(missing_ok=True)
        self._note.unlink(missing_ok=True)
        self.size = self.edition = None

    def _wait(self, pause: float, progress: Progress) -> None:
        """In short sleeps, so that `progress` can cancel it."""
        seconds = max(pause, self._client.seconds_to_wait())
        if seconds > LONGEST_WAIT:
            raise Failure(f"the server asks to be left alone for {ceil(seconds / 60):,} minutes")
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            progress(f"{WAITING} {ceil(seconds)} s before asking for {self._name}", self._share())
            time.sleep(min(seconds, 0.2))

    def _receive(self, progress: Progress, until: int | None) -> None:
        start = self.held if self.edition else 0  # With no edition, two files might be joined.
        wanted = {}
        if until:
            wanted["Range"] = f"bytes={start}-{until - 1}"
        elif start:
            wanted["Range"] = f"bytes={start}-"
        if start and self.edition:
            wanted["If-Range"] = self.edition  # If it has changed, the server sends it all.
        with self._client.ask("GET", wanted) as response:
            start = self._begin(response, start)
            self._check_room(until)
            stage = self._stage(start, until)
            progress(stage, self._share())
            with self.draft.open("ab") as file:
                for piece in _pieces(response):
                    file.write(piece)
                    progress(stage, min(file.tell() / self.size, 1.0) if self.size else 0.0)
                    if until and file.tell() >= until:  # A server may ignore the range.
                        return
        if self.size is None and response.status_code == 200:
            self.size = self.held
        elif not self.complete:
            raise TemporaryFailure("the connection was cut before the end")
        progress(stage, 1.0)

    def _begin(self, response: "requests.Response", start: int) -> int:
        """Make the draft fit the answer, and give the place at which that starts."""
        if "text/html" in response.headers.get("Content-Type", "") and response.ok:
            raise Failure("a web page came instead, perhaps the network's login page")
        size, edition = _length(response), _edition(response)
        if response.status_code == 200:
            start = 0
        else:
            span = re.fullmatch(r"bytes (\d+)-\d+/(\d+)", response.headers.get("Content-Range", ""))
            file_has_changed = start > 0 and edition not in (self.edition, None)
            if not span or int(span[1]) != start or file_has_changed:
                self.discard()
                raise TemporaryFailure("the server sent another part than was asked for")
            size = int(span[2])
        if not start:
            self.draft.write_bytes(b"")
            self.size, self.edition = size, edition
            with atomic_write(self._note) as file:
                file.write(json.dumps([size, edition]).encode())
        return start

    def _check_room(self, until: int | None) -> None:
        if until is None and (self.size or 0) > self._largest:
            raise TooLarge
        needed = min(until or inf, self.size or 0) - self.held
        free = shutil.disk_usage(self.draft.parent).free
        if needed > free:
            raise Failure(f"it needs {format_bytes(needed)}, and the disk has {format_bytes(free)}")

    def _stage(self, start: int, until: int | None) -> str:
        size = format_bytes(self.size) if self.size else "size unknown"
        if until and until < (self.size or inf):
            return f"{DOWNLOADING} only as much as is needed of {self._name} ({size} in all)"
        here = f", of which {format_bytes(start)} are here" if start else ""
        return f"{DOWNLOADING} {self._name} ({size}{here})"

    def _share(self) -> float:
        return min(self.held / self.size, 1.0) if self.size else 0.0


def format_bytes(size: float) -> str:
    if size >= 1e9:
        return f"{size / 1e9:,.1f} GB"
    return f"{size / 1e6:.0f} MB" if size >= 1e6 else f"{ceil(size / 1e3)} kB"


def _pieces(response: "requests.Response") -> Iterator[bytes]:
    import requests

    try:
        yield from response.iter_content(_PIECE)
    except requests.ConnectionError as error:
        raise TemporaryFailure("the server stopped answering") from error
    except requests.RequestException as error:
        raise TemporaryFailure("the connection was cut before the end") from error


def _length(response: "requests.Response") -> int | None:
    stated = response.headers.get("Content-Length", "")
    return int(stated) if stated.isdecimal() else None


def _edition(response: "requests.Response") -> str | None:
    """A weak ETag does not promise the same bytes, so HTTP forbids resuming by it."""
    tag = response.headers.get("ETag", "")
    return tag if tag.startswith('"') else response.headers.get("Last-Modified")
