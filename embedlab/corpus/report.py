"""The report on how a corpus was read."""

from dataclasses import dataclass
from typing import Literal

Border = Literal["file", "paragraph", "line"]
"""What counts as a document. Windows never cross from one document to the next."""

Duplicates = Literal["keep", "drop"]
"""What becomes of a document that repeats an earlier one."""


@dataclass(frozen=True)
class SourceLine:
    """A line or a row of a file, and the text that was taken from it."""

    source: str
    text: str
    role: str = ""
    """`header` or `title`, for those rows of a table."""


@dataclass(frozen=True)
class FileRead:
    """One file that gave text. `columns` are the columns, tiers or markers that could be read."""

    name: str
    format: str
    encoding: str | None
    column: str | None
    columns: tuple[str, ...]
    documents: int
    header_rows: int | None = None
    """In a table, the rows that were left out at its top."""
    opening: tuple[SourceLine, ...] = ()
    """The first lines, if only a part of each is text. It is kept for one file of each format."""


@dataclass(frozen=True)
class FileSkipped:
    """One file of a folder or an archive that gave none."""

    name: str
    reason: str


@dataclass(frozen=True)
class CleanedExample:
    """A passage as its document has it, which is `before + removed + after`."""

    before: str
    removed: str
    after: str
    title: str


@dataclass(frozen=True)
class Cleaned:
    """One kind of thing that cleaning has taken out or mended, with the first few cases of it."""

    name: str
    count: int
    examples: tuple[CleanedExample, ...]


@dataclass(frozen=True)
class FieldsRead:
    """A table that gave the files their `fields`. Its `column` has their names."""

    name: str
    column: str
    fields: tuple[str, ...]
    files_without_row: tuple[str, ...]
    rows_without_file: tuple[str, ...]


@dataclass(frozen=True)
class Report:
    """How a corpus was read. A slice keeps the report of the corpus that it was cut from.

    Attributes
    ----------
    files : tuple of FileRead
        Each file that gave text, with its `name`, `format`, `encoding` and `documents`.
    skipped : tuple of FileSkipped
        Each that gave none, with its `name` and the `reason`.
    tables : tuple of FieldsRead
        Each table of fields, with its `files_without_row` and `rows_without_file`.
    cleaned : tuple of Cleaned
        Each kind of thing that cleaning took out, with its `name`, `count` and `examples`.
    copies : int
        The documents that repeated an earlier one, whether they were kept or dropped.
    complete : bool
        False if reading stopped early because enough tokens were in.

    Examples
    --------
    >>> [file] = embedlab.read_corpus("toy:harbour").report.files
    >>> file.name, file.format, file.column, file.documents
    ('harbour.csv', 'CSV', 'text', 28)
    """

    files: tuple[FileRead, ...] = ()
    skipped: tuple[FileSkipped, ...] = ()
    long_tokens: int = 0
    suggested_border: Border | None = None
    complete: bool = True
    tables: tuple[FieldsRead, ...] = ()
    copies: int = 0
    cleaned: tuple[Cleaned, ...] = ()
