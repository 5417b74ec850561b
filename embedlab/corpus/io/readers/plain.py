"""Plain text, and plain text with a number before each sentence."""

import re
from collections.abc import Iterator

from embedlab.corpus.io.document import Document, lines
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.tags import without_html

_NUMBER = re.compile(r"\A\s*\d+(?:\s|\Z)")


def read(file: InputFile) -> Iterator[Document]:
    """The file is one document."""
    yield Document(file.text())


def read_leipzig(file: InputFile) -> Iterator[Document]:
    """The Leipzig Corpora Collection's lists: a number, a tab and a sentence, in no order."""
    text, done = file.text(), 0
    for number, line in enumerate(lines(text), 1):
        sentence = without_html(_NUMBER.sub("", line))
        file.show(line, sentence)
        done += len(line)
        if number % 10_000 == 0:
            file.tick(done / len(text))
        if sentence.strip():
            yield Document(sentence, f"{file.name}, line {number}")
