"""From the rows of a ratings file to pairs, with a notice of every row that is left out."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from embedlab.errors import InputError
from embedlab.evaluation.pair_columns import (
    Columns,
    find_columns,
    find_header,
    is_known_header,
    is_rated,
    number,
)
from embedlab.evaluation.rows import (
    MAX_ROWS,
    SPACES,
    Row,
    Sheet,
    as_word,
    name_lines,
    quote,
    read_sheet,
    too_many_rows,
)

_SAMPLE = 200
_TAGGED = re.compile(r".+[-_./][nvjar]", re.IGNORECASE)
_FORM = "Each row needs two words and a number, such as: cat,dog,7.5"


class ParsedPairs(NamedTuple):
    firsts: tuple[str, ...]
    seconds: tuple[str, ...]
    ratings: np.ndarray
    notices: tuple[str, ...]
    layout: str


def parse_pairs(path: Path, encoding: str | None) -> ParsedPairs:
    file = path.name
    sheet = read_sheet(path, is_rated, is_known_header, encoding)
    if not sheet.rows:
        raise InputError(f"{file} is empty. {_FORM}")
    header = find_header(sheet.rows)
    body = [row for row in sheet.rows if not row.is_comment and row is not header]
    titles = [row for row in body if header and not header.is_comment and row.line < header.line]
    body = body[len(titles) :]
    sample = list(islice((row for row in body if is_rated(row.cells)), _SAMPLE))
    if not sample:
        seen = f": line {body[0].line} reads {quote(body[0])}" if body else ""
        raise InputError(f"{file} has no rated pair{seen}. {_FORM}")
    width = Counter(len(row.cells) for row in sample).most_common(1)[0][0]
    names = _column_names(header, width, sheet)
    columns = find_columns(names, sample, file)

    rated, unrated, unread = _sort_rows(body, columns, file)
    if sheet.separator in (SPACES, "\t"):
        unread = sorted(unread + _pop_dated_titles(rated, columns))
    if len(rated) > MAX_ROWS:
        raise too_many_rows(file)
    if not rated and not unread:
        raise InputError(f"{file} has no rated pair: column {columns.rating + 1} is empty. {_FORM}")
    if not rated or len(unread) > max(len(rated), 5):
        raise InputError(
            f"Most rows of {file} are not rated pairs: "
            f"line {unread[0].line} reads {quote(unread[0])}. {_FORM}"
        )
    if sheet.separator == "," and len(names) <= columns.rating + 1:
        _refuse_cut_decimals(rated, columns.rating, file)
    _refuse_thousands(rated, columns.rating, file)

    notices = list(sheet.notices)
    if header and not is_known_header(header.cells):
        notices.append(f"{file}: took line {header.line}, {quote(header)}, for the header.")
    if unrated:
        notices.append(f"{file}: left out {name_lines(unrated)}, with no rating.")
    hidden = [row for row in sheet.rows if _is_hidden_pair(row, columns, width)]
    for rows, why in (
        (titles, "above the header"),
        (unread, "not two words and a rating"),
        (hidden, "marked as a comment by #"),
    ):
        if rows:
            notices.append(f"{file}: left out {name_lines(rows)}, {why}: {quote(rows[0])}.")
    if columns.guessed:
        notices.append(
            f"{file}: took column {columns.rating + 1}, the first with numbers, for the rating. "
            "To choose another, add a header that calls it “rating”."
        )
    words = [as_word(row.cells[c]) for c in (columns.first, columns.second) for row in rated]
    if all(map(_TAGGED.fullmatch, words)) and any(word[-1] not in "aA" for word in words):
        notices.append(f"{file}: dropped the part of speech from every word, as in “{words[0]}”.")
        words = [word[:-2] for word in words]
    return ParsedPairs(
        firsts=tuple(words[: len(rated)]),
        seconds=tuple(words[len(rated) :]),
        ratings=np.array([number(row.cells[columns.rating]) for row in rated]),
        notices=tuple(notices),
        layout=_describe(len(rated), sheet, names, columns),
    )


def _column_names(header: Row | None, width: int, sheet: Sheet) -> tuple[str, ...]:
    """The header's cells, or none if they do not line up with the rows below."""
    if header is None:
        return ()
    names = header.cells
    if sheet.separator != SPACES:
        return names
    if names[0] == "#" and len(names) > width:
        names = names[1:]
    if len(names) == width - 1:  # R writes no name above the row numbers.
        return ("", *names)
    return names if len(names) == width else ()


def _sort_rows(
    body: list[Row], columns: Columns, file: str
) -> tuple[list[Row], list[Row], list[Row]]:
    """The rated pairs, the pairs with no rating, and the rows that are something else."""
    rated, unrated, unread = [], [], []
    for row in body:
        first, second, rating = (row.cell(column) for column in columns[:3])
        if "\n" in first or "\n" in second:
            raise InputError(
                f"A word on line {row.line} of {file} runs on to the next line. "
                "Remove the line break in it, or close its quotation mark."
            )
        if first and second and number(rating) is not None:
            rated.append(row)
        elif first and second and not rating:
            unrated.append(row)
        else:
            unread.append(row)
    return rated, unrated, unread


def _pop_dated_titles(rated: list[Row], columns: Columns) -> list[Row]:
    """Remove a first or last line like `Our ratings 2024`, which only its number gives away."""
    if len(rated) < 5:
        return []
    inner = rated[1:-1]
    sizes = (abs(number(row.cells[columns.rating]) or 0) for row in inner)
    largest = max(10, *sizes)
    return [
        rated.pop(end)
        for end in (0, -1)
        if abs(number(rated[end].cells[columns.rating]) or 0) > 20 * largest
    ]


def _is_hidden_pair(row: Row, columns: Columns, width: int) -> bool:
    """A comment that may be a pair of hashtags."""
    return (
        row.is_comment and len(row.cells) == width and number(row.cell(columns.rating)) is not None
    )


def _refuse_cut_decimals(rated: list[Row], column: int, file: str) -> None:
    for row in rated:
        if len(row.cells) == column + 2 and re.fullmatch(r"-?\d+,\d+", ",".join(row.cells[-2:])):
            whole, rest = row.cells[-2:]
            raise InputError(
                f"Line {row.line} of {file} ends in {whole},{rest}, which is either one rating or "
                f"two columns. Write {whole}.{rest}, or add a header that names every column."
            )


def _refuse_thousands(rated: list[Row], column: int, file: str) -> None:
    """`1,234` beside `7.5` or `950` may be a thousand and more, or a little over one."""
    cells = [row.cells[column] for row in rated]
    for mark, other in (",.", ".,"):
        marked = [cell for cell in cells if mark in cell]
        grouped = re.compile(rf"[1-9]\d{{0,2}}[{mark}]\d{{3}}")
        if not marked or not all(map(grouped.fullmatch, marked)):
            continue
        if any(other in cell or (cell.isdecimal() and len(cell) >= 3) for cell in cells):
            line = rated[cells.index(marked[0])].line
            raise InputError(
                f"In the rating {marked[0]} on line {line} of {file}, “{mark}” may mark thousands "
                "or decimals. Write no thousands separator, and one decimal mark throughout."
            )


def _describe(pairs: int, sheet: Sheet, names: Sequence[str], columns: Columns) -> str:
    first, second, rating = (
        f"{column + 1} (“{names[column]}”)" if any(names[column : column + 1]) else column + 1
        for column in columns[:3]
    )
    return (
        f"{pairs:,} {'pair' if pairs == 1 else 'pairs'}, {sheet.description}: "
        f"words in columns {first} and {second}, ratings in column {rating}."
    )
