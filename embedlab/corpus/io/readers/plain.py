"""Plain text: the file is one document."""

from collections.abc import Iterator

from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile


def read(file: InputFile) -> Iterator[Document]:
    yield Document(file.text())
