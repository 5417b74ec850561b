"""Writes that happen whole or not at all."""

import os
import secrets
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from embedlab.errors import EmbedlabError

SECONDS_TO_RETRY = 2.0
"""Seconds to wait for a file that is open elsewhere."""


class WriteError(EmbedlabError, OSError):
    """The disk refused a write: it is full or read-only, or the folder is missing."""

    @classmethod
    def about(cls, path: Path, cause: OSError) -> "WriteError":
        if in_use(cause):
            return cls(
                f"Cannot change {path}: another program has it open, or it is protected. "
                "Close it there and try again."
            )
        return cls(
            f"Cannot write {path}: {cause.strerror or cause}. "
            "Free some space, or choose a folder that exists and that you may write to."
        )


def in_use(error: BaseException | None) -> bool:
    """Whether this is how Windows refuses to delete or to replace a file that is open."""
    return getattr(error, "winerror", None) in (5, 32)  # Access denied; a sharing violation.


def retry_while_in_use(change: Callable[..., object], *arguments: Any) -> None:
    """Delete or replace a file, which a reader or a virus scanner may have open for a moment."""
    end = time.monotonic() + SECONDS_TO_RETRY
    while True:
        try:
            change(*arguments)
            return
        except OSError as error:
            if not in_use(error) or time.monotonic() > end:
                raise
        time.sleep(0.02)


def why_not_replaceable(path: Path) -> str | None:
    """Why what stands at `path` may not be replaced by a new file, if there is a reason."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    except OSError as error:
        return str(error.strerror).lower()
    if stat.S_ISDIR(mode):
        return "it is a folder"
    if not stat.S_ISREG(mode):
        return "it is not a regular file"
    # The system lets root write to anything, but the file's mode still says what its owner wants.
    return None if mode & 0o222 and os.access(path, os.W_OK) else "it is read-only"


@contextmanager
def atomic_write(path: Path, *, durable: bool = True) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error.

    A link is written through, a read-only file is refused, and a file keeps its permissions.
    Unless it is `durable`, a power cut may damage it: that is for files which can be made again.
    """
    reason = why_not_replaceable(path)
    if reason:
        raise WriteError(f"Cannot write {path}: {reason}. Choose another name.")
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # The file may be new, or its disk may know no permissions.
                shutil.copymode(target, draft)
            yield file
            file.flush()
            if durable:
                os.fsync(file.fileno())
        retry_while_in_use(draft.replace, target)
    except OSError as error:
        raise WriteError.about(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()
