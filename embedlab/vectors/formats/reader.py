"""Telling what a vectors file is, and unpacking it."""

import io
import lzma
import os
import re
import zipfile
import zlib
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from embedlab.corpus.io.streams import decompressor
from embedlab.corpus.limits import check_size
from embedlab.errors import InputError
from embedlab.progress import Progress, silent
from embedlab.vectors.data import VectorData
from embedlab.vectors.formats.native import MANIFEST, damaged, read_native
from embedlab.vectors.formats.word2vec_reader import read_word2vec

_HEAD = 1 << 16
_ZIP = b"PK\x03\x04"
_ENOUGH_TO_EXTRAPOLATE = 1 << 24
_NOT_DATA = re.compile(r"/$|(^|/)(\.|__MACOSX|readme|licen[cs]e)", re.IGNORECASE)
"""The members of a zip to pass over: folders, hidden files, a README and a licence."""

_PICKLE = (
    "is a Python pickle, such as a gensim .model or .kv file. Opening a pickle can run code, so "
    "embedlab never does. If you trust it, load it in gensim and call save_word2vec_format()."
)
_REFUSALS = {
    rb"\x80[\x02-\x05]|c(copy_?reg|gensim\S*)\n|\([dl]p\d+\n": _PICKLE,
    rb"\xba\x16\x4f\x2f|[^\0].\0\0[^\0]\0\0\0..\0\0": (
        "is a model in fastText's own binary format. Use the .vec file that comes with it."
    ),
    rb"\x93NUMPY": "is a NumPy array, which has no words. Save it in word2vec's format.",
}
"""How files of other kinds begin, and what to say of each."""


def read(path: str | os.PathLike[str], progress: Progress = silent) -> VectorData:
    """Read `.embedlab`, word2vec text or binary, fastText's `.vec` or GloVe text, packed or not."""
    path = Path(path)
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Give the path of a file of vectors, such as "
            "`embedlab train` writes."
        ) from error
    with file, ExitStack() as opened:
        try:
            return _read(file, path.name, opened, progress)
        except (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
            raise damaged(path.name) from error
        except MemoryError as error:
            raise InputError(
                f"{path.name} does not fit in memory. Use a file with fewer words."
            ) from error


def _read(file: io.BufferedReader, name: str, opened: ExitStack, progress: Progress) -> VectorData:
    if not file.seekable():
        raise InputError(f"{name} is a pipe. Save the vectors to a file first.")
    size = os.fstat(file.fileno()).st_size
    start = file.peek(8)
    unpack = decompressor(start)
    stream: IO[bytes] = file
    if start.startswith(_ZIP):
        try:
            archive = opened.enter_context(zipfile.ZipFile(file))
            if MANIFEST in archive.namelist() or name.lower().endswith(".embedlab"):
                return read_native(archive, name)
            stream = opened.enter_context(archive.open(_only_member(archive, name)))
        except (RuntimeError, UnicodeError) as error:  # How zipfile refuses what it cannot undo.
            raise InputError(
                f"{name} is damaged, encrypted, or compressed by an unknown method. Unpack it "
                "first."
            ) from error
    elif unpack is not None:
        stream = opened.enter_context(unpack(file))
    head = stream.read(_HEAD)
    stream.seek(0)
    if head.startswith(_ZIP) or decompressor(head):
        raise InputError(f"{name} has an archive inside an archive. Unpack it first.")
    for magic, refusal in _REFUSALS.items():
        if re.match(magic, head, re.DOTALL):
            raise InputError(f"{name} {refusal}")
    if stream is file:
        if name.lower().endswith(".embedlab"):
            raise damaged(name)
        check_size(size, name)

    def on_block() -> None:
        unpacked, share = stream.tell(), file.tell() / max(size, 1)
        check_size(unpacked, name)
        if unpacked > _ENOUGH_TO_EXTRAPOLATE:  # Refuse early what will clearly pass the limit.
            check_size(0.8 * unpacked / share, name)
            if unpacked > 500 * file.tell():
                raise InputError(
                    f"{name} unpacks to far more than a file of vectors would. Check it, and "
                    "unpack it yourself."
                )
        progress(f"Reading {name}", share)

    return read_word2vec(stream, head, name, on_block)


def _only_member(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo:
    members = [member for member in archive.infolist() if not _NOT_DATA.search(member.filename)]
    if any(member.filename.endswith(".pkl") for member in members):
        raise InputError(f"{name} {_PICKLE}")
    if len(members) != 1:
        listing = ", ".join(member.filename for member in members[:5]) or "nothing"
        raise InputError(
            f"{name} is not one file of vectors: it holds {listing}. "
            "Unpack it, and choose a file in word2vec's or GloVe's format."
        )
    check_size(members[0].file_size, name)
    return members[0]
