"""Files of words and tables: reading those that a user brings, and writing a result's."""

import io
import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from embedlab.analysis.neighbours.lookup import split_words
from embedlab.checks import as_path
from embedlab.corpus.io.decoding import decode
from embedlab.corpus.io.files import ZIP_MAGIC
from embedlab.corpus.io.readers.documents.office import office_file
from embedlab.errors import InputError
from embedlab.result import Result
from embedlab.storage.atomic import atomic_write
from embedlab.tabular.cells import as_word, number
from embedlab.tabular.delimited import split_lines
from embedlab.tabular.records import Fits, text_records, xlsx_records
from embedlab.tabular.sheet import Row
from embedlab.tabular.writers import as_csv, check_rows, write_workbook

_WORD_COLUMN = re.compile(r"(?i)(head ?)?words?|terms?|lemmas?")
_COUNT_AFTER_WORD = re.compile(r"[ \t,;]+\d[\d.,]*$")


def read_bytes(path: Path) -> bytes:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check the path.")
    return path.read_bytes()


def read_rows(data: bytes, name: str, is_header: Fits) -> list[Row]:
    """The rows of the sheet that has such a header, or of text with the separator that gives it."""
    if data.startswith(ZIP_MAGIC):
        with office_file(data, name, "xlsx") as content:
            return xlsx_records(content, name, is_header, is_header).rows
    return text_records(decode(data, name)[0], name, is_header).rows


def read_words(data: bytes, name: str) -> list[str]:
    """A list as it would be pasted, a frequency list, or one column of a table."""
    rows = read_rows(data, name, _names_words)
    is_workbook = data.startswith(ZIP_MAGIC)
    header = rows[0].cells if len(rows) > 1 and _names_words(rows[0].cells) else ()
    if len(header) > 1 or (header and is_workbook):
        column = next(place for place, label in enumerate(header) if _WORD_COLUMN.fullmatch(label))
        words = [as_word(row.cell(column)) for row in rows[1:]]
    elif is_workbook:
        words = [next(filter(_is_word, row.cells), "") for row in rows]
    else:
        lines = split_lines(decode(data, name)[0])
        words = _listed_words(lines[rows[0].line :] if header else lines)
    if not any(words):
        raise InputError(f"{name} holds no words. Write one word a line.")
    return list(dict.fromkeys(filter(None, words)))


def _listed_words(lines: list[str]) -> list[str]:
    filled = [line.strip() for line in lines if line.strip() and not line.startswith("#")]
    if all(map(_COUNT_AFTER_WORD.search, filled)):
        filled = [_COUNT_AFTER_WORD.sub("", line) for line in filled]
    return [word.strip('"') for word in split_words("\n".join(filled))]


def _names_words(cells: Sequence[str]) -> bool:
    return any(map(_WORD_COLUMN.fullmatch, cells))


def _is_word(cell: str) -> bool:
    return bool(cell) and number(cell) is None


def check_table_name(path: Path, rows: int = 0) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"The result is a table, so end “{path.name}” in .csv or .xlsx.")
    if path.suffix.lower() == ".xlsx":
        check_rows(rows)


def table_bytes(
    result: Result, suffix: str, meanings: Mapping[str, str], widths: Mapping[str, int]
) -> bytes:
    """A workbook has a second sheet, with the method and the `meanings` of the columns."""
    if suffix.lower() == ".csv":
        return as_csv(result.to_frame())
    cited, file = result.cite(), io.BytesIO()
    about = [("Result", result.sentence), ("Method", cited.paragraph), *meanings.items()]
    if cited.bibtex:
        about.append(("BibTeX", cited.bibtex))
    write_workbook(file, type(result).__name__, result.to_frame(), about, widths)
    return file.getvalue()


def save_table(path: str | os.PathLike[str], to_bytes: Callable[[str], bytes], rows: int) -> None:
    path = as_path("path", path)
    check_table_name(path, rows)
    data = to_bytes(path.suffix)
    with atomic_write(path) as file:
        file.write(data)
