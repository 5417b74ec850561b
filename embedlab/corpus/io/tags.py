"""HTML tags and entities in text that is not a web page, such as a table's cell."""

import html
import re

_TAG = re.compile(
    r"(?i)</?(?:(?P<inline>[abiu]|em|strong|span|font|code)|br|p|div|li|[uo]l|h[1-6r]|img|t[rdh])"
    r"(?:\s+[\w-]+=[^<>]*+|\s*/?)>"
)
_HTML = re.compile(rf"{_TAG.pattern}|&(?:nbsp|amp|quot|lt|gt|#[0-9]{{2,5}}|#x[0-9a-f]{{2,5}});")
_ANY_TAG = re.compile(r"</?(?:(p|br|li|h[1-6])\b|[A-Za-z])[^<>\n]*>")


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
    return _ANY_TAG.sub(lambda tag: "\n" if tag[1] else "", unescape_html(text))
