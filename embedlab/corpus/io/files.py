"""Finding the files in a folder, a zip or a tar archive."""

import os
import re
import stat
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import IO

from embedlab.corpus.catalogue import find_entry
from embedlab.corpus.fields.fields import FILE, FOLDER, Values
from embedlab.corpus.io.streams import File, Stream, explained
from embedlab.corpus.limits import check_size
from embedlab.corpus.report import FileSkipped
from embedlab.errors import InputError
from embedlab.storage.home import home

ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_TAR_NAME = re.compile(r"(?i)\.(?:tar(?:\.(?:gz|bz2|xz))?|tgz)$")
_ARCHIVE_NAME = re.compile(rf"{_TAR_NAME.pattern}|\.(?:zip|7z|rar)$")
_SYSTEM_NAMES = {"__macosx", "thumbs.db", "desktop.ini"}
_HIDDEN = "it is a hidden or system file"


def find_files(path: Path, stack: ExitStack) -> Iterator[File | FileSkipped]:
    """The files that `path` stands for. An archive stays open until `stack` closes."""
    for name, found in on_disk(path):
        if isinstance(found, FileSkipped):
            yield found
            continue
        with explained(name):
            with found.open("rb") as file:
                is_zip = file.read(4) in ZIP_MAGIC
            whole = File(name, found.stat().st_size, partial(_open, found), found != path)
            # Office files, e-books and the like are zips too.
            if is_zip and found.suffix.lower() in (".zip", ""):
                yield from _in_zip(name, stack.enter_context(zipfile.ZipFile(found)))
            elif _TAR_NAME.search(name):
                yield from _in_tar(whole, stack)
            else:
                yield whole


def folder_names(sources: Sequence[str | os.PathLike[str]]) -> list[PurePosixPath]:
    """The folder of each path that a user gave, from the point where the folders differ."""
    folders = list(map(_folder, sources))
    shared = _shared([parts for parts in folders if parts])
    return [PurePosixPath(*map(_printable, parts[max(shared, 1) :])) for parts in folders]


def _folder(source: str | os.PathLike[str]) -> tuple[str, ...]:
    """Nothing for an upload or a corpus of the catalogue, whose folders mean nothing to a user."""
    path = Path(os.path.realpath(Path(source).expanduser()))
    if find_entry(source) or path.is_relative_to((home() / "uploads").resolve()):
        return ()
    return path.parts if os.path.isdir(path) else path.parent.parts  # noqa: PTH112


def file_fields(paths: Sequence[PurePosixPath]) -> list[Values]:
    """Each file's name, and its folder without the part that all the files share."""
    shared = _shared([path.parent.parts for path in paths])
    return [((FILE, p.name), (FOLDER, "/".join(p.parent.parts[shared:]))) for p in paths]


def _shared(folders: Sequence[tuple[str, ...]]) -> int:
    """How many of their first parts are the same in all."""
    levels = zip(*folders, strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))


def on_disk(path: Path) -> Iterator[tuple[str, Path | FileSkipped]]:
    """The file itself, or all in the folder, in a fixed order and named from there down."""
    with explained(str(path)):
        if path.is_dir():
            yield from _in_folder(path.resolve())
        elif path.is_file():
            yield _printable(path.name), path
        elif path.exists():
            raise InputError(f"{path} is not a regular file. Save its text to a file first.")
        else:
            raise InputError(
                f"There is no file or folder {path}. Check the path, or use one of these names: "
                "sample, toy, text8, enwik9 or wikipedia:<code>."
            )


def _in_folder(root: Path) -> Iterator[tuple[str, Path | FileSkipped]]:
    waiting = [root]
    while waiting:
        path = waiting.pop()
        name = _printable(path.relative_to(root).as_posix())
        if path != root and _is_hidden(path.name):
            reason = _HIDDEN
        elif path.is_symlink():
            inside = Path(os.path.realpath(path)).is_relative_to(root)
            reason = (
                f"it is a link {'to another part' if inside else 'that leads out'} of the folder"
            )
        elif path != root and not os.access(path, os.R_OK):
            reason = "you may not read it"
        elif path.is_dir():
            waiting += sorted(path.iterdir(), key=lambda p: _natural(p.name), reverse=True)
            continue
        elif path.is_file():
            yield name, path
            continue
        else:
            reason = "it is not a regular file"
        yield name, FileSkipped(name, reason)


def _in_zip(zip_name: str, archive: zipfile.ZipFile) -> Iterator[File | FileSkipped]:
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    check_size(sum(member.file_size for member in members), zip_name)
    paths = {member: PurePosixPath(member.filename.replace("\\", "/")) for member in members}
    for member in sorted(members, key=lambda m: [_natural(part) for part in paths[m].parts]):
        name = f"{zip_name}/{member.filename}"
        if any(map(_is_hidden, paths[member].parts)):
            yield FileSkipped(name, _HIDDEN)
        elif stat.S_ISLNK(member.external_attr >> 16):
            yield FileSkipped(name, "it is a link")
        elif member.flag_bits & 1:
            raise InputError(f"{name} is locked with a password. Unpack it first.")
        elif _ARCHIVE_NAME.search(name):
            raise nested_archive(name)
        else:
            yield File(name, member.file_size, partial(archive.open, member), optional=True)


def _in_tar(packed: File, stack: ExitStack) -> Iterator[File | FileSkipped]:
    """A packed tar can only be read from front to back, so it is unpacked into one hidden file."""
    unpacked = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    for block in Stream(packed, stack).blocks():
        unpacked.write(block)
    unpacked.seek(0)
    archive = stack.enter_context(tarfile.TarFile(fileobj=unpacked))
    members = [member for member in archive if not member.isdir()]
    check_size(sum(member.size for member in members), packed.name)
    paths = {member: PurePosixPath(_printable(member.name.lstrip("/"))) for member in members}
    for member in sorted(members, key=lambda m: [_natural(part) for part in paths[m].parts]):
        name = f"{packed.name}/{paths[member]}"
        if any(map(_is_hidden, paths[member].parts)):
            yield FileSkipped(name, _HIDDEN)
        elif not member.isfile():
            yield FileSkipped(name, "it is a link, or not a regular file")
        elif _ARCHIVE_NAME.search(name):
            raise nested_archive(name)
        else:
            yield File(name, member.size, partial(_open_member, archive, member), optional=True)


def _open_member(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    content = archive.extractfile(member)
    assert content is not None
    return content


def is_tar(head: bytes) -> bool:
    return head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:257]


def nested_archive(name: str) -> InputError:
    return InputError(
        f"{name} is an archive inside an archive, which is not read. Unpack it first."
    )


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _is_hidden(name: str) -> bool:
    return name != ".." and (name.startswith((".", "~$")) or name.lower() in _SYSTEM_NAMES)


def _natural(name: str) -> tuple[str, str]:
    """Sorts chapter2 before chapter10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), name.casefold()), name


def _printable(name: str) -> str:
    """A file name that can be shown and stored, whatever bytes it has and whatever the locale."""
    return name.encode(errors="surrogateescape").decode(errors="replace")
