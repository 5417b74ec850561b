"""CSV and TSV: a document for each row of the text column."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from embedlab.corpus.readers.columns import Row, Table, choose_column, row_documents
from embedlab.corpus.readers.reading import Document, Reading
from embedlab.errors import InputError

csv.field_size_limit(2**31 - 1)  # A cell may hold a book.

_EXCEL_HINT = re.compile(r'"?sep=([^"\r\n])"?[\r\n]', re.I)


def read(reading: Reading) -> Iterator[Document]:
    text = reading.text()
    separator = _separator(text)
    usual = "\t" if reading.format == "TSV" else ","
    rows = _rows(text, separator or usual, reading.name)
    if separator is None:
        rows = [(number, [usual.join(cells).strip(usual)]) for number, cells in rows]
    table = Table.under_header(rows[1:] if _EXCEL_HINT.match(text) else rows)
    column = choose_column(reading, table)
    width = len(table.names)
    for index, (number, cells) in enumerate(table.rows):
        if any(map(str.strip, cells[width:])):
            if column != width - 1:
                raise InputError(
                    f"Row {number:,} of {reading.name} has more cells than its header. "
                    f"Put quotes around text that holds “{separator}”."
                )
            table.rows[index] = number, [*cells[:column], (separator or usual).join(cells[column:])]
    yield from row_documents(reading, table, column)


def _separator(text: str) -> str | None:
    """The separator that gives the most regular rows, or None for a single column.

    `csv.Sniffer` is no help here: prose is full of commas, spaces and apostrophes.
    """
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    best, best_score = None, (0.5, len(text))
    for separator in "\t;|,":
        parsed = csv.reader(StringIO(text[: 1 << 20], newline=""), delimiter=separator)
        rows = [row for row in islice(parsed, 200) if "".join(row).strip()]
        split = [row for row in rows if len(row) > 1]
        if not split or _is_punctuation(split, len(rows)):
            continue
        # Rows above the first split one are a title, and do not count against the separator.
        body = len(rows) - min(rows.index(split[0]), len(split))
        regular = max(Counter(map(len, split)).values())
        score = (len(split) + regular) / (2 * body), len(split)
        if score > best_score:
            best, best_score = separator, score
    return best


def _is_punctuation(split: list[list[str]], rows: int) -> bool:
    """Whether the separator is only prose's own: `Well, no` is a sentence, but `7, no` is a row."""
    spaced = all(cell.startswith(" ") for row in split for cell in row[1:])
    numbered = len(split) > 1 and all(re.search(r"\d", row[0]) for row in split[1:])
    headed = len(split) == rows and all(len(cell.split()) == 1 for cell in split[0])
    return spaced and not numbered and not headed


def _rows(text: str, separator: str, name: str) -> list[Row]:
    source = StringIO(text, newline="")
    rows: list[Row] = []
    try:
        parsed = csv.reader(source, delimiter=separator, strict=True, skipinitialspace=True)
        rows.extend(enumerate(parsed, 1))
    except csv.Error:
        if separator != "\t":
            raise InputError(
                f"Row {len(rows) + 1:,} of {name} has a quote that is not closed or not doubled. "
                "Mend the row, or copy the file again if it is cut short."
            ) from None
        # Many TSV files quote nothing, so a quotation mark is just text.
        source.seek(0)
        rows = list(enumerate(csv.reader(source, delimiter="\t", quoting=csv.QUOTE_NONE), 1))
    return rows
