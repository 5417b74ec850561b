"""TEI: the running text of an edition, without its header, notes and apparatus.

Of two readings it takes the editor's: the regular spelling, the correction and the expansion.
Each `<TEI>` is a document, and so is each speaker's turn in a play or a transcript.
"""

import re
from collections.abc import Iterator

from lxml import etree

from embedlab.corpus.fields.fields import Values
from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.readers.markup import XML_LANGUAGE, local_name, xml_tree
from embedlab.corpus.io.readers.transcripts.tiers import turns
from embedlab.corpus.io.tags import unescape_html
from embedlab.corpus.tokenize.own_words import without_marks

_NOT_THE_TEXT = re.compile(
    "note|fw|del|surplus|metamark|figDesc|desc|gap|formula|index|rdg|witDetail|rt"  # The editor's.
    "|speaker|stage|castList|incident|kinesic|vocal|timeline|spanGrp|linkGrp|interpGrp|fs"
)
_PREFERRED = ("reg", "corr", "expan")
_PARAGRAPH = re.compile(r"p|ab|head|lg|div\d?|list|table|opener|closer|trailer|titlePage|figure")
_LINE = {"l", "s", "item", "row", "cell", "label", "byline", "titlePart", "dateline", "signed"}
_BREAKS = {"lb", "pb", "cb"}
_SPEECH = {"sp", "u"}

_JOIN = "\0"
"""Stands for a break inside a word until the text is complete. XML cannot hold this character."""
_BROKEN = re.compile(r"(?<!\s)(?:[-‐¬⸗=\u00ad]\s*+|\s*+)\0[\s\0]*+")

_HEADER_FIELDS = {
    "title": ["titleStmt/{*}title"],
    "author": ["titleStmt/{*}author"],
    # The date of the source, and not that of its digital edition.
    "date": ["creation//{*}date", "settingDesc//{*}date", "sourceDesc//{*}date"],
}


def read(file: InputFile) -> Iterator[Document]:
    root = xml_tree(file)
    works = [one for one in root.iter("{*}TEI", "{*}TEI.2") if one.find("{*}text") is not None]
    if not works:
        raise NotText(file.name, "it has no <text> inside a <TEI>")
    for number, work in enumerate(works, 1):
        text = work.find("{*}text")
        language = text.get(XML_LANGUAGE) or work.get(XML_LANGUAGE) or ""
        if code := re.match(r"[a-z]{2,3}\b", language):
            file.language = code[0]
        passages = _Passages(file)
        passages.add(text)
        title = f"{file.name}, text {number}" if len(works) > 1 else file.name
        yield from turns(passages.by_speaker(), title, _fields(work))


class _Passages:
    """Collects the text of an element and of all below it."""

    def __init__(self, file: InputFile) -> None:
        self._file = file
        self._passages: list[tuple[str, list[str]]] = [("", [])]

    def by_speaker(self) -> Iterator[tuple[str, str]]:
        for speaker, parts in self._passages:
            text = _BROKEN.sub("", re.sub(" +", " ", "".join(parts)))
            yield speaker, re.sub(r"\n\n+", "\n\n", re.sub(" ?\n ?", "\n", text)).strip()

    def add(self, element: etree._Element) -> None:
        name = local_name(element)
        if element.tag is etree.Entity:  # Such as &mdash;, which a DTD in another file defines.
            self._write(re.sub(r"&\S+;", " ", unescape_html(element.text)))
        elif not isinstance(element.tag, str) or _NOT_THE_TEXT.fullmatch(name):
            self._write(" " if name in ("gap", "stage", "incident", "kinesic", "vocal") else "")
        elif name in _BREAKS:
            self._write(_JOIN if element.get("break") == "no" else "\n")
        elif name in ("choice", "app"):
            reading = _reading(element)
            self._add_content(element if reading is None else reading)
        elif name == "w":
            self._add_word(element)
        elif name in _SPEECH:
            outer = self._passages[-1][0]
            self._passages.append((_speaker(element), []))
            self._add_content(element)
            self._passages.append((outer, []))
        else:
            self._write(_gap(name, opening=True))
            self._add_content(element)
            self._write(_gap(name, opening=False))

    def _add_content(self, element: etree._Element) -> None:
        # The line breaks of the XML only lay out its tags.
        self._write(re.sub(r"\s", " ", element.text or ""))
        for child in element:
            self.add(child)
            self._write(re.sub(r"\s", " ", child.tail or ""))

    def _add_word(self, element: etree._Element) -> None:
        inner = _Passages(self._file)
        inner._add_content(element)
        word = " ".join(without_marks(text) for _, text in inner.by_speaker())
        self._write(f" {self._file.one_word(' '.join(word.split()))}")

    def _write(self, text: str) -> None:
        self._passages[-1][1].append(text)


def _gap(name: str, opening: bool) -> str:
    if _PARAGRAPH.fullmatch(name):
        return "\n\n"
    if name in _LINE:
        return " " if opening else "\n"
    return " " if name in ("space", "pause") else ""


def _reading(element: etree._Element) -> etree._Element | None:
    """Of the alternatives in a `<choice>` or an `<app>`, the one that is read."""
    preferred = (one for one in element if local_name(one) in (*_PREFERRED, "lem"))
    return next(preferred, element.find("*"))


def _speaker(speech: etree._Element) -> str:
    label = speech.find("{*}speaker")
    return speech.get("who", "").replace("#", "") or _plain(label).rstrip(".:")


def _fields(work: etree._Element) -> Values:
    fields = []
    for name, paths in _HEADER_FIELDS.items():
        found = [one for path in paths for one in work.iterfind(f"{{*}}teiHeader//{{*}}{path}")]
        if found:
            fields.append((name, found[0].get("when") or _plain(found[0])))
    return tuple(fields)


def _plain(element: etree._Element | None) -> str:
    return "" if element is None else " ".join(" ".join(element.itertext()).split())
