"""From bytes to text."""

from embedlab.errors import InputError


class NotText(InputError):
    """A file that holds no text that embedlab can read. In a folder, such a file is skipped."""

    def __init__(self, name: str, reason: str, remedy: str = "Choose a file with text.") -> None:
        super().__init__(name, reason, remedy)
        self.reason = reason

    def __str__(self) -> str:
        return "{} cannot be read: {}. {}".format(*self.args)


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The text of the file `name`, and the encoding used: the one given, or else a detected one."""
    if encoding is None:
        import chardet

        encoding = chardet.detect(data, max_bytes=max(len(data), 1))["encoding"]
    if encoding is None:
        raise NotText(name, "it holds binary data, such as a picture, and not text")
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        raise InputError(
            f"“{encoding}” is no text encoding. Choose one such as utf-8 or windows-1252."
        ) from None
    except UnicodeError as error:
        raise InputError(
            f"{name} is not valid {encoding} at byte {getattr(error, 'start', 0):,}. "
            "Choose another encoding, or save the file as UTF-8."
        ) from None
