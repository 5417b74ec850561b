"""Word documents: the body's paragraphs, tables and text boxes, with tracked changes accepted.

Elements are known by their names alone, since Strict Open XML has other namespaces for them.
That is also why python-docx cannot open such a file.
"""

import zipfile
from collections.abc import Iterator
from typing import IO

from lxml import etree

from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.readers.documents.office import office_file
from embedlab.corpus.io.readers.markup import local_name
from embedlab.corpus.tokenize.cleaning import HIDDEN_TEXT

_MARKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
# Settings, moved text at its old place, the second copy that Word keeps of each text box, and the
# reading that is printed above a word (furigana).
_UNSEEN = {"pPr", "rPr", "moveFrom", "del", "Fallback", "rt"}
_STYLES = "word/styles.xml"


def read(file: InputFile) -> Iterator[Document]:
    parts = []
    file.encoding = None
    with office_file(file.data(), file.name, "docx") as content:
        body, styles = _body_and_styles(content)
        if file.cleaner:
            for run in _hidden_runs(body, styles):
                if text := "".join(one.text or "" for one in run.iterfind("{*}t")):
                    file.cleaner.count(HIDDEN_TEXT, text, file.name)
                run.clear()
        walk = etree.iterwalk(body, ("start", "end"))
        for event, element in walk:
            tag = local_name(element)
            if event == "end":
                parts.append((element.text or "") if tag == "t" else _MARKS.get(tag, ""))
            elif tag in _UNSEEN:
                walk.skip_subtree()
            elif tag == "txbxContent":
                parts.append("\n\n")
    yield Document("".join(parts))


def _body_and_styles(content: IO[bytes]) -> tuple[etree._Element, list[etree._Element]]:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    with zipfile.ZipFile(content) as package:
        links = etree.fromstring(package.read("_rels/.rels"), parser)
        [main] = (one.get("Target") for one in links if one.get("Type").endswith("/officeDocument"))
        [body] = etree.fromstring(package.read(main.lstrip("/")), parser).iterfind("{*}body")
        if _STYLES not in package.namelist():
            return body, []
        return body, etree.fromstring(package.read(_STYLES), parser).findall("{*}style")


def _hidden_runs(body: etree._Element, styles: list[etree._Element]) -> list[etree._Element]:
    """The runs of text that are hidden by their own setting, their style or their paragraph's."""
    hidden_styles = {_get(style, "styleId") for style in styles if _says_hidden(style)} - {None}
    if not hidden_styles and next(body.iter("{*}vanish"), None) is None:
        return []
    hidden = []
    for run in body.iter("{*}r"):
        own = _says_hidden(run)
        used = (run.find("{*}rPr/{*}rStyle"), run.find("../{*}pPr/{*}pStyle"))
        if own or (own is None and any(_get(style, "val") in hidden_styles for style in used)):
            hidden.append(run)
    return hidden


def _says_hidden(element: etree._Element) -> bool | None:
    """None if a run or a style says nothing about it."""
    setting = element.find("{*}rPr/{*}vanish")
    return None if setting is None else _get(setting, "val") not in ("0", "false", "off")


def _get(element: etree._Element | None, name: str) -> str | None:
    attributes = () if element is None else element.items()
    return next((value for key, value in attributes if key.rpartition("}")[2] == name), None)
