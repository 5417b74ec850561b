"""How much embedlab reads."""

from embedlab.errors import InputError

LARGEST_TEXT = 4 * 10**9
"""Bytes of text in one corpus, after unpacking."""
LARGEST_DOCUMENT_XML = 500 * 10**6
"""Bytes inside one docx or xlsx file, whose parsers need many times that in memory."""


def check_size(size: float, name: str) -> None:
    if size > LARGEST_TEXT:
        raise InputError(
            f"{name} holds more than {LARGEST_TEXT / 10**9:g} GB of text after unpacking, which is "
            "the limit. Use a part of it."
        )
