"""Writes that happen whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from embedlab.errors import EmbedlabError


class WriteError(EmbedlabError, OSError):
    """The disk refused a write: it is full or read-only, or the folder is missing."""

    @classmethod
    def about(cls, path: Path, cause: OSError) -> "WriteError":
        return cls(
            f"Cannot write {path}: {cause.strerror or cause}. "
            "Free some space, or choose a folder that exists and that you may write to."
        )


@contextmanager
def atomic_write(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error.

    Unless it is `durable`, a power cut may damage it: that is for files which can be made again.
    """
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            if durable:
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise WriteError.about(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()
