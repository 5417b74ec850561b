"""Plain text: the file is one document."""

from collections.abc import Iterator

from embedlab.corpus.readers.reading import Document, Reading


def read(reading: Reading) -> Iterator[Document]:
    yield Document(reading.text())
