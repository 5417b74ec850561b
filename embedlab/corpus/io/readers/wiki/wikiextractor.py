"""WikiExtractor's output, and other prose in `<doc>` tags: a document for each."""

import re
from collections.abc import Iterator

from embedlab.corpus.io.decoding import NotText
from embedlab.corpus.io.document import Document, lines
from embedlab.corpus.io.input_file import SHOWN, InputFile
from embedlab.corpus.io.readers.markup import attributes
from embedlab.corpus.io.readers.records import json_lines
from embedlab.corpus.io.streams import cut_short
from embedlab.corpus.io.tags import without_tags
from embedlab.message import with_flag

_BORDER = re.compile(r"<doc(?:\s([^<>]*))?>|</doc>")
_TITLE = re.compile(r'title="([^=]*)"\s*$')


def read(file: InputFile) -> Iterator[Document]:
    if file.peek().lstrip().startswith("{"):  # Written with --json.
        yield from json_lines.read(file)
        return
    text, opening, count = file.text(), None, 0
    for border in _BORDER.finditer(text):
        if opening:
            document = _document(opening[1] or "", text[opening.end() : border.start()])
            count += 1
            if count < SHOWN:
                _show(file, text[opening.start() : border.end()], document)
            file.tick(border.end() / len(text))
            yield document
        opening = None if border[0] == "</doc>" else border
    if opening:
        raise cut_short(file.name)
    if not count:
        raise NotText(
            file.name, "it has no <doc> tags", with_flag("Choose another format", "--format")
        )


def _document(tag: str, body: str) -> Document:
    fields = attributes(tag)
    # Quotation marks in a title are not escaped.
    if whole := _TITLE.search(tag):
        fields["title"] = without_tags(whole[1])
    title = fields.get("title", "")
    text = without_tags(body).strip()
    # The first line repeats the title, which is no part of the article in a dump either.
    if title and next(lines(text), "").strip() == title:
        text = text[len(title) :].lstrip()
    return Document(text, title, tuple(fields.items()))


def _show(file: InputFile, source: str, document: Document) -> None:
    at = 0
    for line in lines(source[:10_000]):
        said = without_tags(line).strip()
        kept = bool(said) and document.text.startswith(said, at) and said != document.title
        file.show(line, said if kept else "")
        if kept:
            at = len(document.text) - len(document.text[at + len(said) :].lstrip())
