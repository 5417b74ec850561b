"""Tables of short records, such as two words and a rating, as people type or export them.

The caller knows what its records look like, so the separator is the one that gives most of them.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import IO

from embedlab.errors import InputError
from embedlab.tabular.delimited import SEPARATORS, SPACES, split_at_spaces, split_lines, split_rows
from embedlab.tabular.sheet import SAMPLE, Row, Sheet, usual_width
from embedlab.tabular.xlsx import read_workbook

MAX_ROWS = 1_000_000
MAX_CELLS = 20_000_000
_LONGEST_LINE = 100_000

_PADDING = "\0 \t\r\n\u00a0\u202f\u3000\u200b\ufeff"
_DECORATION = re.compile(r"[\W_]*|sep=.?", re.IGNORECASE)  # A ruled line, or Excel's hint.

Fits = Callable[[Sequence[str]], bool]
"""Whether a row's cells look like a record, or like a header."""


def text_records(
    text: str, name: str, is_record: Fits, is_header: Fits = lambda cells: False
) -> Sheet:
    """The rows of a text that is separated by tabs, semicolons, commas, bars or spaces."""
    lines = split_lines(text, 2 * MAX_ROWS)
    check_rows(len(lines) / 2, name)  # Every other line may be empty.
    if max(map(len, lines)) > _LONGEST_LINE:
        raise InputError(
            f"{name} has a line of over {_LONGEST_LINE:,} characters. Put one row on each line."
        )
    filled = [line for line in lines if line.strip() and not line.lstrip().startswith(("#", ":"))]
    sample = filled[:SAMPLE]
    tried = {
        separator: _trimmed(split_rows(sample, separator), name)
        for separator in SEPARATORS
        if separator == SPACES or separator in "".join(sample)
    }

    def votes(separator: str) -> float:
        # Titles and notes have spaces too, so any other separator says more.
        weight = 0.6 if separator == SPACES else 1
        return weight * sum(is_record(cells) or is_header(cells) for _, cells in tried[separator])

    separator = max(tried, key=votes)
    # Count before the slow part. Whatever is not a record stands at the top, as a rule.
    records = sum(is_record(cells) and not is_header(cells) for _, cells in tried[separator])
    check_rows(records + len(filled) - len(sample), name)
    rows = _trimmed(split_rows(lines, separator), name)
    if separator == "\t":
        rows = _mend_typed_spaces(rows, is_record)
    return Sheet(rows, separator=separator, description=f"separated by {SEPARATORS[separator]}")


def xlsx_records(file: IO[bytes], name: str, is_record: Fits, is_header: Fits) -> Sheet:
    """The rows of the first visible worksheet that holds records."""
    workbook = read_workbook(file, name)
    sheets = {title: _trimmed(rows, name) for title, rows in workbook.sheets.items()}
    with_records = [
        title
        for title, rows in sheets.items()
        if any(is_record(cells) or is_header(cells) for _, cells in rows[:SAMPLE])
    ]
    used, *others = with_records or list(sheets)[:1]
    notices = tuple(
        f"{name}: left out the sheet “{title}”. Save it as a file of its own to use it."
        for title in others
    )
    notices += tuple(f"{name}: left out the hidden sheet “{title}”." for title in workbook.hidden)
    if not with_records and sheets[used] and all(len(row.cells) == 1 for row in sheets[used]):
        # Excel puts each line in one cell when it opens a CSV file with another separator.
        text = "\n".join(row.cell(0) for row in workbook.sheets[used])
        return replace(text_records(text, name, is_record, is_header), notices=notices)
    return Sheet(sheets[used], description=f"in the sheet “{used}”", notices=notices)


def check_rows(count: float, name: str) -> None:
    if count > MAX_ROWS:
        raise InputError(f"{name} has more than {MAX_ROWS:,} rows. Use a part of it.")


def _mend_typed_spaces(rows: list[Row], is_record: Fits) -> list[Row]:
    """Spaces look like tabs in an editor, so a row that was typed in may have either."""
    width = usual_width(row for row in rows[:SAMPLE] if is_record(row.cells))

    def mended(row: Row) -> Row:
        # Tabs that line up columns leave empty cells.
        for cells in (tuple(filter(None, row.cells)), split_at_spaces(" ".join(row.cells))):
            if len(cells) == width and is_record(cells):
                return Row(row.line, tuple(cells))
        return row

    return [row if len(row.cells) == width or row.is_comment else mended(row) for row in rows]


def _trimmed(raw_rows: Iterable[Row], name: str) -> list[Row]:
    """Trim the cells, and leave out the rows that hold nothing."""
    rows: list[Row] = []
    total = 0
    for line, raw in raw_rows:
        cells = [cell.strip(_PADDING) for cell in raw]
        total += len(cells)
        if total > MAX_CELLS:
            raise InputError(f"{name} has more than {MAX_CELLS:,} cells. Remove unused columns.")
        check_rows(line / 2, name)
        while cells and not cells[-1]:
            cells.pop()
        if not _DECORATION.fullmatch("".join(cells)):
            rows.append(Row(line, tuple(cells)))
    return rows
