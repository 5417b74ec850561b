"""HTML and Markdown: the text that a browser shows, without menus."""

import re
from collections.abc import Iterator

from lxml import etree

from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile

_UNSEEN = re.compile("title|script|style|noscript|template|nav|svg|math|select|iframe|r[tp]")
_BLOCK = re.compile(
    "p|div|h[1-6r]|[uod]l|table|caption|pre|blockquote|section|article|aside|header|footer|main"
    "|figure|figcaption|address|form|fieldset|details|summary|center"
)
_LINE = {"br", "li", "tr", "dt", "dd"}
_SPACED = {"td", "th", "img", "button", "label"}
_FRONT_MATTER = re.compile(r"\A---[ \t]*\r?\n[\w-]+:.*?\n(?:---|\.\.\.)\s*?\n", re.S)


def read(file: InputFile) -> Iterator[Document]:
    yield Document(visible_text(file.text()))


def read_markdown(file: InputFile) -> Iterator[Document]:
    """The prose, without addresses, code blocks and front matter."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    parser.add_render_rule("fence", lambda *_: "")
    page = parser.render(_FRONT_MATTER.sub("", file.text()))
    yield Document(visible_text(page))


def visible_text(page: str) -> str:
    # We follow the parser's events, because lxml drops the deeply nested parts of a tree.
    parser = etree.HTMLParser(target=_Text(), huge_tree=True, encoding="utf-8")
    parser.feed(page.encode(errors="replace") + b" ")
    return parser.close()


class _Text:
    """Collects text from the parser's events."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._unseen = self._preformatted = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._unseen or _UNSEEN.fullmatch(tag) or "hidden" in attributes:
            self._unseen += 1
        self._preformatted += tag == "pre"
        if not self._unseen:
            self._parts.append("\n" if tag in _LINE else _gap(tag))

    def end(self, tag: str) -> None:
        self._preformatted -= tag == "pre"
        if self._unseen:
            self._unseen -= 1
        else:
            self._parts.append(_gap(tag))

    def data(self, text: str) -> None:
        if not self._unseen:
            self._parts.append(text if self._preformatted else re.sub(r"[\t\r\n]", " ", text))

    def close(self) -> str:
        text = re.sub(" ?\n ?", "\n", re.sub("  +", " ", "".join(self._parts)))
        return re.sub("\n\n+", "\n\n", text).strip()


def _gap(tag: str) -> str:
    if _BLOCK.fullmatch(tag):
        return "\n\n"
    return " " if tag in _SPACED else ""
