"""How much embedlab reads."""

from embedlab.errors import InputError
from embedlab.machine import free_memory

LARGEST_TEXT = 4 * 10**9
"""Bytes of text in one corpus, after unpacking."""
LARGEST_DUMP = LARGEST_TEXT / 3
"""Bytes of a Wikipedia dump that is downloaded whole. They unpack to well over three times that."""
LARGEST_OFFICE_XML = 500 * 10**6
"""Bytes of XML in one docx or xlsx file, whose parsers need many times that in memory."""
LARGEST_XML = 200 * 10**6
"""Bytes in one ELAN, TEI or TTML file."""
LARGEST_PAGE = 50 * 10**6
"""Bytes of XML for one page of a dump. MediaWiki itself allows 2 MB of text."""


def check_size(size: float, name: str) -> None:
    if size > LARGEST_TEXT:
        raise InputError(
            f"{name} holds more than {LARGEST_TEXT / 10**9:g} GB of text after unpacking, which is "
            "the limit. Use a part of it."
        )


def check_memory(size: float, name: str) -> None:
    """Refuse a file that is read whole if its text, a copy and the word ids cannot fit."""
    needed, free = 3 * size, free_memory()
    if needed > free:
        raise InputError(
            f"Reading {name} needs about {needed / 10**9:.1f} GB of memory, but {free / 10**9:.1f} "
            "GB is free. Use a part of it."
        )


def entities_refused(name: str) -> InputError:
    return InputError(
        f"{name} defines XML entities, which are not read because they can fill the memory. "
        "Export it again, or remove its DOCTYPE."
    )
