"""What a reader gives back, and the steps that several readers take to clean it."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from embedlab.corpus.fields.fields import Values

_LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\r?\n|\n|\r|\Z)")
_TAG = re.compile(
    r"(?i)</?(?:(?P<inline>[abiu]|em|strong|span|font|code)|br|p|div|li|[uo]l|h[1-6r]|img|t[rdh])"
    r"(?:\s+[\w-]+=[^<>]*+|\s*/?)>"
)
_HTML = re.compile(rf"{_TAG.pattern}|&(?:nbsp|amp|quot|lt|gt|#[0-9]{{2,5}}|#x[0-9a-f]{{2,5}});")
_ANY_TAG = re.compile(r"</?(?:(p|br|li|h[1-6])\b|[A-Za-z])[^<>\n]*>")


class Document(NamedTuple):
    """Text with a blank line between paragraphs. With no title, it is named after its file."""

    text: str
    title: str = ""
    fields: Values = ()


def unescape_html(text: str) -> str:
    """Spell out `&eacute;` and its kind, but not the `&not` in `this&nothing`."""
    return re.sub(r"&#?\w{1,20};", lambda entity: html.unescape(entity[0]), text)


def without_html(cell: str) -> str:
    """A table's cell without the tags and entities that web forms leave there."""
    if ("<" in cell or "&" in cell) and _HTML.search(cell):
        return unescape_html(_TAG.sub(lambda tag: "" if tag["inline"] else "\n", cell))
    return cell


def without_tags(text: str) -> str:
    """Prose without any tags, also those that WikiExtractor has escaped, such as its links."""
    return _ANY_TAG.sub(lambda tag: "\n" * bool(tag[1]), unescape_html(text))


def without_colours(text: str) -> str:
    """Text that was saved from a terminal, without its colour codes."""
    return re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", text) if "\x1b" in text else text


def lines(text: str) -> Iterator[str]:
    """The lines of a text from any system. `str.splitlines` would also split at U+2028 and more."""
    return (line[1] for line in _LINE.finditer(text))
