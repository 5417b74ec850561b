"""From bytes to text."""

import re

from embedlab.errors import InputError
from embedlab.message import with_flag
from embedlab.wording import counted

_STRAY_BYTE = re.compile("[\ud800-\udfff]")
_MOST_STRAY = 0.25
"""Past this share of its bytes, a file is not damaged but in another encoding."""

_ORDINARY_BYTES = b"\t\n\r" + bytes(range(0x20, 0x7F)) + bytes(range(0x80, 0x100))
_SPECIAL_START = re.compile(rb"^\xef\xbb\xbf|^%PDF|charset|coding", re.IGNORECASE)
"""A byte order mark, a PDF, or what may be the declaration of an encoding."""


class NotText(InputError):
    """A file that holds no text that embedlab can read. In a folder, such a file is skipped."""

    def __init__(self, name: str, reason: str, remedy: str = "Choose a file with text.") -> None:
        super().__init__(name, reason, remedy)
        self.reason = reason

    def __str__(self) -> str:
        name, reason, remedy = self.args
        return f"{name} cannot be read: {reason}. " + remedy


def decode(
    data: bytes, name: str, encoding: str | None = None, notices: list[str] | None = None
) -> tuple[str, str]:
    """The text of the file `name`, and the encoding used: the one given, or else a detected one.

    Stray bytes are replaced only for a caller that takes `notices`, where they are counted.
    """
    if encoding is None:
        encoding = _obvious_encoding(data)
    if encoding is None:
        import chardet

        encoding = chardet.detect(data, max_bytes=max(len(data), 1))["encoding"]
    if encoding is None:
        raise NotText(name, "it holds binary data, such as a picture, and not text")
    try:
        text = data.decode(encoding, "surrogateescape").removeprefix("\ufeff")
    except LookupError:
        raise InputError(
            f"“{encoding}” is not a text encoding. Choose one such as utf-8 or windows-1252."
        ) from None
    except UnicodeError as error:
        raise _invalid(name, encoding, f"at byte {getattr(error, 'start', 0):,}") from None
    first = _first_stray(text)
    if first is None:
        return text, encoding
    strays = len(text.encode(errors="replace")) - len(text.encode(errors="ignore"))
    line = text.count("\n", 0, first) + 1
    if notices is None or strays > max(1, len(data) * _MOST_STRAY):
        raise _invalid(name, encoding, f"on line {line:,}")
    notices.append(
        f"{name} has {counted(strays, 'byte')} that {encoding} does not allow, replaced "
        f"by � from line {line:,} on. "
        + with_flag("If letters are missing, choose another encoding", "--encoding")
    )
    return _STRAY_BYTE.sub("\ufffd", text), encoding


def _obvious_encoding(data: bytes) -> str | None:
    """What chardet would say of ordinary ASCII or UTF-8, without the wait for its models."""
    has_control_codes = bool(data.translate(None, _ORDINARY_BYTES))
    if not data or has_control_codes or _SPECIAL_START.search(data[:4096]):
        return None
    if data.isascii():
        # UTF-7 and HZ write other scripts in ASCII, after these signs.
        return None if b"+" in data or b"~{" in data else "ascii"
    try:
        data.decode("utf-8")
    except UnicodeError:
        return None
    return "utf-8"


def _first_stray(text: str) -> int | None:
    """Where the first stray byte is. Each became a surrogate, at which encoding to UTF-8 fails."""
    try:
        if not text.isascii():
            text.encode()
    except UnicodeEncodeError as error:
        return error.start
    return None


def _invalid(name: str, encoding: str, where: str) -> InputError:
    return InputError(
        f"{name} is not valid {encoding} {where}. "
        "Choose another encoding, or save the file as UTF-8."
    )
