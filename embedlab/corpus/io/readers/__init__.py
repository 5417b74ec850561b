"""A reader for each format: a function that takes an open file and yields its documents."""

from collections.abc import Iterator
from importlib import import_module

from embedlab.corpus.io.document import Document
from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.recognition import recognise


def read_documents(file: InputFile) -> Iterator[Document]:
    """A reader is imported when it is needed, since some of their libraries are slow to load."""
    file.format = recognise(file)
    module = import_module(f"{__name__}.{file.format.module}")
    return getattr(module, file.format.function)(file)
