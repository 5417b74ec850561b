"""From delimited text to rows. Corpora, ratings and lists all split their text here."""

import csv
import re
from collections.abc import Iterator, Sequence

from embedlab.errors import InputError
from embedlab.tabular.sheet import Row

csv.field_size_limit(2**31 - 1)  # A cell may hold a book.

SPACES = " "
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", SPACES: "spaces"}
_SPACED_CELL = re.compile(r'"([^"]*)"(?![^ \t])|([^ \t]+)')


def split_lines(text: str, most: int = -1) -> list[str]:
    """Not `splitlines`, which also breaks at characters that an editor shows within a line."""
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    return text.split("\n", most)


def split_rows(lines: Sequence[str], separator: str, strict: str | None = None) -> Iterator[Row]:
    """Each row, with the number of its first line.

    A stray quotation mark never swallows the lines below it. Between tabs it is just text, since
    many TSV files quote nothing. Elsewhere it is refused, if `strict` gives the file's name.
    """
    if separator == SPACES:
        yield from (Row(n, tuple(split_at_spaces(line))) for n, line in enumerate(lines, 1))
        return
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    done = rows = 0
    try:
        for cells in reader:
            end, rows = reader.line_num, rows + 1
            if end > done + 1 and separator == "\t" and _are_rows(lines[done:end], cells):
                yield from _line_by_line(lines, range(done, end), separator)
            else:
                yield Row(done + 1, tuple(cells))
            done = end
    except csv.Error:
        if strict and separator != "\t":
            raise InputError(
                f"Row {rows + 1:,} of {strict} has a quote that is not closed or not doubled. "
                "Correct the row, or copy the file again if it is cut short."
            ) from None
        yield from _line_by_line(lines, range(done, len(lines)), separator)


def split_at_spaces(line: str) -> list[str]:
    if " " not in line and "\t" not in line:  # Text from a web page has other kinds of space.
        return line.split()
    cells = [quoted or bare for quoted, bare in _SPACED_CELL.findall(line)]
    return cells[: cells.index("#", 1)] if "#" in cells[1:] else cells


def _are_rows(lines: Sequence[str], cells: list[str]) -> bool:
    """Whether lines between two quotation marks are rows themselves, and not one row's cell."""
    filled = [line for line in lines if line.strip()]
    shapes = {(line.count("\t"), line.startswith("\t")) for line in filled}
    return len(shapes) == 1 and any("\t" in cell for cell in cells)


def _line_by_line(lines: Sequence[str], places: range, separator: str) -> Iterator[Row]:
    for place in places:
        line, tabs = lines[place], separator == "\t"
        try:
            [cells] = csv.reader([line], delimiter=separator, skipinitialspace=True, strict=tabs)
        except csv.Error:
            cells = line.split(separator)
        yield Row(place + 1, tuple(cells))
