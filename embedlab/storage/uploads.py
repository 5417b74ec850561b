"""What a visitor has uploaded. It cannot be computed again, so it lives apart from the store.

Each upload is a folder `uploads/OWNER/ID` with its `files/` and an `upload.json`.
"""

import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Any, Literal, get_args

from embedlab.errors import InputError
from embedlab.storage.atomic import WriteError, atomic_write, retry_while_in_use
from embedlab.storage.home import home
from embedlab.wording import listed

VERSION = 1
MOST_BYTES = 200 * 2**20
VISIT = "visit-"
"""The prefix of an owner who has no cookie, and whose uploads last for one visit."""
VISIT_ENDS_AFTER = 86400
"""In seconds."""

WINDOWS = os.name == "nt"
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.I)

Kind = Literal["corpus", "ratings", "vectors", "lemmas", "fields"]


@dataclass(frozen=True)
class Upload:
    id: str
    kind: Kind
    name: str
    files: list[str]
    options: dict[str, str] = field(default_factory=dict)
    """How to read it."""
    digests: list[str] = field(default_factory=list)
    """No longer used, but part of version 1."""


@dataclass(frozen=True)
class DamagedUpload:
    """An upload that cannot be used. Its owner can only remove it."""

    id: str
    name: str
    problem: str


class Uploads:
    """One owner's uploads. `quota` bounds their bytes in all."""

    def __init__(self, owner: str, quota: float = float("inf")) -> None:
        self.folder = home() / "uploads" / owner
        self.quota = quota

    def all(self) -> list[Upload]:
        """The uploads that can be used, oldest first."""
        return [upload for upload in self._read_all() if isinstance(upload, Upload)]

    def damaged(self) -> list[DamagedUpload]:
        """The uploads whose record cannot be understood, or that have lost a file."""
        return [upload for upload in self._read_all() if isinstance(upload, DamagedUpload)]

    def of_kind(self, kind: Kind) -> list[Upload]:
        return [upload for upload in self.all() if upload.kind == kind]

    def current(self, upload: Upload) -> Upload | None:
        """Its record as it is now, which another tab may have changed or removed."""
        return next((each for each in self.of_kind(upload.kind) if each.id == upload.id), None)

    def paths(self, upload: Upload) -> list[Path]:
        return [self.folder / upload.id / "files" / name for name in upload.files]

    def add(
        self,
        kind: Kind,
        name: str,
        files: Sequence[tuple[str, bytes]],
        options: dict[str, str],
    ) -> Upload:
        self._check_size(sum(len(data) for _, data in files))
        names = [_file_name(number, given) for number, (given, _) in enumerate(files)]
        identity = f"{time.time_ns():x}{secrets.token_hex(2)}"
        upload = Upload(identity, kind, self._free_name(kind, name), names, options)
        try:
            for path, (_, data) in zip(self.paths(upload), files, strict=True):
                path.parent.mkdir(parents=True, exist_ok=True)
                with atomic_write(path) as file:
                    file.write(data)
            return self.save(upload)  # Only with its record does the upload exist.
        except OSError as error:
            shutil.rmtree(self.folder / identity, ignore_errors=True)
            cause = error.__cause__ if isinstance(error.__cause__, OSError) else error
            # The message names the upload, since a visitor must not see the server's paths.
            raise WriteError.about(Path(upload.name), cause) from None

    def save(self, upload: Upload) -> Upload:
        with atomic_write(self.folder / upload.id / "upload.json") as file:
            file.write(json.dumps({"version": VERSION, **asdict(upload)}, indent=1).encode())
        return upload

    def rename(self, upload: Upload, name: str) -> Upload:
        current = self.current(upload)
        if current is None or name.strip() == current.name:
            return current or upload
        return self.save(replace(current, name=self._free_name(upload.kind, name)))

    def remove(self, upload: Upload | DamagedUpload) -> None:
        """The record goes last, so that nothing is left behind unlisted if a file is in use."""
        for folder in (self.folder / upload.id / "files", self.folder / upload.id):
            try:
                retry_while_in_use(shutil.rmtree, folder)
            except FileNotFoundError:
                pass
            except OSError as error:
                raise WriteError.about(Path(upload.name), error) from error

    def take_over(self, other: "Uploads") -> None:
        """Move another owner's uploads here, when the two turn out to be one person."""
        for upload in other.all():
            with suppress(OSError):  # It then stays where it is, whole.
                name = self._free_name(upload.kind, upload.name)
                self.folder.mkdir(exist_ok=True)
                (other.folder / upload.id).rename(self.folder / upload.id)
                self.save(replace(upload, name=name))

    def touch(self) -> None:
        """Note that the owner is still here."""
        with suppress(OSError):
            os.utime(self.folder)

    def _read_all(self) -> list[Upload | DamagedUpload]:
        found = (self._read(path) for path in sorted(self.folder.glob("*/upload.json")))
        return [upload for upload in found if upload is not None]

    def _read(self, path: Path) -> Upload | DamagedUpload | None:
        """None if the record cannot be opened just now, or if a newer embedlab wrote it."""
        identity = path.parent.name
        try:
            record = json.loads(path.read_bytes())
            if record["version"] > VERSION:
                return None
            del record["version"]
            upload = Upload(**record)
        except OSError:
            return None
        except (ValueError, KeyError, TypeError):
            upload = None
        if upload is None or upload.id != identity or not _is_well_formed(upload):
            names = [file.name for file in sorted(path.parent.glob("files/*/*"))]
            name = listed(names, most=3) or "An upload"
            return DamagedUpload(identity, name, "its record on the server is damaged")
        for file in self.paths(upload):
            if not os.access(file, os.R_OK):
                problem = f"its file {file.name} is no longer on the server"
                return DamagedUpload(identity, upload.name, problem)
        return upload

    def _free_name(self, kind: Kind, wanted: str) -> str:
        wanted = " ".join(wanted.split())[:80]
        if not wanted:
            raise InputError("A name cannot be empty.")
        taken = {upload.name for upload in self.of_kind(kind)}
        names = (wanted, *(f"{wanted} ({n})" for n in range(2, len(taken) + 2)))
        return next(name for name in names if name not in taken)

    def _check_size(self, size: int) -> None:
        if size > MOST_BYTES:
            raise InputError(
                f"An upload may have 200 MB, and this one has {size / 2**20:,.0f} MB. Compress it, "
                "or put it in a folder and start the app with --data-dir."
            )
        held = sum(path.stat().st_size for path in self.folder.glob("*/files/*/*"))
        if held + size > self.quota:
            raise InputError(
                f"This server keeps {self.quota / 2**20:,.0f} MB for each visitor. "
                "Remove an upload first."
            )


def ended_visits() -> list[Uploads]:
    """The owners for one visit who have not been heard of for a day."""
    ended = []
    for folder in (home() / "uploads").glob(f"{VISIT}*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - VISIT_ENDS_AFTER:
                ended.append(Uploads(folder.name))
    return ended


def _is_well_formed(upload: Upload) -> bool:
    """Whether a record that was read from JSON has fields of the right types."""
    if not (isinstance(upload.files, list) and isinstance(upload.options, dict)):
        return False
    texts: list[Any] = [upload.name, *upload.files, *upload.options.values()]
    if not (upload.files and all(isinstance(text, str) for text in texts)):
        return False
    if upload.kind == "ratings":
        return "language" in upload.options
    return upload.kind in get_args(Kind)


def _file_name(number: int, given: str) -> str:
    """The browser's name for a file, cut down to a plain one, in a folder of its own."""
    name = "".join(c if c.isprintable() else "_" for c in PureWindowsPath(given).name)
    if WINDOWS:  # It forbids these characters and names, and a path of over 260 characters.
        name = re.sub(r'[<>:"|?*]', "_", name)[-100:].strip(". ")
        if _DEVICE.match(name):
            name = f"_{name}"
    last_bytes = name.encode()[-200:]  # Most file systems allow a name 255 bytes.
    name = last_bytes.decode(errors="ignore").strip(". ") or "file"
    return f"{number}/{name}"
