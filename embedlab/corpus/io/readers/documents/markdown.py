"""Markdown: the prose, without addresses, code blocks and front matter."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.readers.documents.html import visible_text

_FRONT_MATTER = re.compile(r"\A---[ \t]*\r?\n[\w-]+:.*?\n(?:---|\.\.\.)\s*?\n", re.S)


def read(file: InputFile) -> Iterator[Document]:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    parser.add_render_rule("fence", lambda *_: "")
    yield Document(visible_text(parser.render(_FRONT_MATTER.sub("", file.text()))))
