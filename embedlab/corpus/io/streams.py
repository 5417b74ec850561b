"""The bytes of one file, unpacked, within the size limit, and with every fault put into words."""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO, Any

from embedlab.corpus.limits import LARGEST_TEXT, check_size
from embedlab.errors import InputError

HEAD = 1 << 14
"""Bytes that are looked at to tell what a file is."""
_BLOCK = 1 << 18
ENOUGH_TO_PROJECT = 1 << 26
"""Bytes after which the size of the whole is estimated from what has been unpacked."""

_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}


@dataclass(frozen=True)
class File:
    """A file on disk or in an archive. One that is `optional` is skipped if it holds no text."""

    name: str
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    optional: bool = False


class Stream:
    """Reads a file through gzip, bzip2 or xz if its first bytes call for that."""

    def __init__(self, file: File, stack: ExitStack) -> None:
        self._file = file
        with explained(file.name):
            self._raw = self._unpacked = stack.enter_context(file.open())
            self.head = self._raw.read(HEAD)
            if unpack := decompressor(self.head):
                self._raw.seek(0)
                self._unpacked = stack.enter_context(unpack(self._raw))
                self.head = self._unpacked.read(HEAD)
        self.size, self.packed_size = len(self.head), file.size

    @property
    def compressed(self) -> bool:
        return self._unpacked is not self._raw

    @property
    def share(self) -> float:
        """How much of the file has been read."""
        return min(self._raw.tell() / max(self._file.size, 1), 1.0)

    def blocks(self, whole: bool = True) -> Iterator[bytes]:
        """The content from its start. If the `whole` is wanted, too much is refused at once."""
        if whole:
            check_size(self._file.size, self._file.name)
        block = self.head
        while block:
            yield block
            with explained(self._file.name):
                block = self._unpacked.read(_BLOCK)
            self.size += len(block)
            check_size(self.size, self._file.name)
            if whole and self.size > ENOUGH_TO_PROJECT:
                self._check_projection()

    def _check_projection(self) -> None:
        """Refuse a file that is well on its way past the limit, before it fills the memory."""
        # No real text packs to a thousandth, and a tiny file is all in the decompressor's buffer.
        if self.size > 1000 * self._file.size or self.size > LARGEST_TEXT * self.share:
            raise InputError(
                f"{self._file.name} unpacks to over {self.size / self._raw.tell():,.0f} times its "
                f"size, so it would pass the limit of {LARGEST_TEXT / 10**9:g} GB of text. "
                "Unpack it yourself and use a part of it."
            )


def decompressor(head: bytes) -> Callable[[IO[bytes]], Any] | None:
    return next((unpack for magic, unpack in _COMPRESSIONS.items() if re.match(magic, head)), None)


def cut_short(name: str) -> InputError:
    return InputError(f"{name} is cut short: it ends early. Download or copy it again.")


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Put the faults of the disk and of the decompressors into the user's words."""
    try:
        yield
    except InputError:
        raise
    except EOFError:
        raise cut_short(name) from None
    except NotImplementedError:
        raise InputError(
            f"{name} is compressed by a method that embedlab cannot read. Unpack it first."
        ) from None
    except (
        OSError,
        ValueError,
        zlib.error,
        lzma.LZMAError,
        zipfile.BadZipFile,
        tarfile.TarError,
    ) as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(
                f"{name} cannot be opened: {error.strerror}. Check the file and its permissions."
            ) from None
        raise InputError(f"{name} is damaged or cut short. Download or copy it again.") from None
