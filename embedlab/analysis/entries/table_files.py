"""A result's table as a `.csv` or `.xlsx` file."""

import io
import os
from collections.abc import Callable, Mapping
from pathlib import Path

from embedlab.errors import InputError
from embedlab.result import Result
from embedlab.storage.atomic import atomic_write
from embedlab.tabular.writers import as_csv, check_rows, write_workbook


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
    path = Path(path)
    check_table_name(path, rows)
    data = to_bytes(path.suffix)
    with atomic_write(path) as file:
        file.write(data)
