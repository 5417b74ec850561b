"""The file that holds one stored result.

a line of JSON   {"version": 1, "uploads": [ids of the uploads that it was computed from]}
a line of JSON   {"value": ..., "arrays": [[dtype, shape], ...]}
the arrays       raw, each starting on a multiple of 64 bytes, so that they can be mapped
four bytes       the CRC-32 of everything before them
"""

import json
import math
import mmap
import os
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from embedlab.storage.codec import decode, encode

VERSION = 1

_ALIGNMENT = 64
_WORTH_MAPPING = 2**20  # Each map holds a file descriptor, so small files are simply read.

MAPS = os.name != "nt"
"""Windows cannot delete or replace a file that any process has mapped, so there each is read."""


class Damaged(Exception):
    """The file is not what was written."""


def write_record(file: BinaryIO, value: Any, uploads: Iterable[str]) -> None:
    checksum = 0
    for piece in _pieces(value, sorted(uploads)):
        checksum = zlib.crc32(piece, checksum)
        file.write(piece)
    file.write(checksum.to_bytes(4))


def _pieces(value: Any, uploads: list[str]) -> Iterator[bytes | memoryview]:
    arrays: list[np.ndarray] = []
    encoded = encode(value, arrays)  # This fills `arrays`.
    body = {"value": encoded, "arrays": [[array.dtype.str, array.shape] for array in arrays]}
    about = {"version": VERSION, "uploads": uploads}
    head = f"{json.dumps(about)}\n{json.dumps(body)}\n".encode()
    yield head
    position = len(head)
    for array in arrays:
        gap = -position % _ALIGNMENT
        yield bytes(gap)
        yield np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
        position += gap + array.nbytes


def read_record(path: Path, kind: Any) -> Any:
    """The stored value. Its arrays are read-only: threads share them, and processes large ones."""
    with path.open("rb") as file:
        data: mmap.mmap | bytes
        if MAPS and os.fstat(file.fileno()).st_size >= _WORTH_MAPPING:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        else:
            data = file.read()
        if len(data) <= 4 or zlib.crc32(memoryview(data)[:-4]).to_bytes(4) != data[-4:]:
            raise Damaged
        file.seek(0)
        if json.loads(file.readline())["version"] != VERSION:
            raise Damaged
        body = json.loads(file.readline())
        position = file.tell()
    arrays = []
    for dtype, shape in body["arrays"]:
        position += -position % _ALIGNMENT
        arrays.append(np.frombuffer(data, dtype, math.prod(shape), position).reshape(shape))
        position += arrays[-1].nbytes
    try:
        return decode(body["value"], kind, arrays)
    except (KeyError, TypeError) as error:  # The result's fields have changed since.
        raise Damaged from error


def may_come_from(path: Path, upload: str) -> bool:
    """Whether the record names this upload, or is of an earlier release, whose records name none.

    Deleting those loses nothing, since no task has their keys any more.
    """
    with path.open("rb") as file:
        head = file.readline()
    return f'"{upload}"'.encode() in head or b'"uploads"' not in head
