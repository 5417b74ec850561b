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

_MARKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
# Settings, moved text at its old place, the second copy that Word keeps of each text box, and the
# reading that is printed above a word (furigana).
_UNSEEN = {"pPr", "rPr", "moveFrom", "del", "Fallback", "rt"}


def read(file: InputFile) -> Iterator[Document]:
    parts = []
    file.encoding = None
    with office_file(file.data(), file.name, "docx") as content:
        walk = etree.iterwalk(_body(content), ("start", "end"))
        for event, element in walk:
            tag = element.tag.rpartition("}")[2]
            if event == "end":
                parts.append(element.text or "" if tag == "t" else _MARKS.get(tag, ""))
            elif tag in _UNSEEN:
                walk.skip_subtree()
            elif tag == "txbxContent":
                parts.append("\n\n")
    yield Document("".join(parts))


def _body(content: IO[bytes]) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    with zipfile.ZipFile(content) as package:
        links = etree.fromstring(package.read("_rels/.rels"), parser)
        [main] = (one.get("Target") for one in links if one.get("Type").endswith("/officeDocument"))
        [body] = etree.fromstring(package.read(main.lstrip("/")), parser).iterfind("{*}body")
    return body
