"""From the rows of a ratings file to pairs, with a notice of every row that is left out."""

import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from embedlab.errors import InputError
from embedlab.evaluation.datasets.pair_columns import (
    find_columns,
    find_header,
    is_known_header,
    is_rated,
)
from embedlab.evaluation.datasets.set_files import left_out, read_sheet, refusal
from embedlab.tabular.cells import as_word, number
from embedlab.tabular.delimited import SPACES
from embedlab.tabular.records import check_rows
from embedlab.tabular.sheet import Header, Row, columns_of, name_lines, usual_width
from embedlab.wording import counted

_SAMPLE = 200
_TAGGED = re.compile(r".+[-_./][nvjar]", re.IGNORECASE)
_FORM = "Each row needs two words and a number, such as: cat,dog,7.5"


class ParsedPairs(NamedTuple):
    firsts: tuple[str, ...]
    seconds: tuple[str, ...]
    ratings: np.ndarray
    notices: tuple[str, ...]
    layout: str


def parse_pairs(path: Path, encoding: str | None, header_rows: int | None = None) -> ParsedPairs:
    file = path.name
    sheet = read_sheet(path, is_rated, is_known_header, encoding)
    if not sheet.rows:
        raise InputError(f"{file} is empty. {_FORM}")
    top = _header(sheet.rows, header_rows, file)
    header = top.rows[0] if top.rows else None
    taken = {row.line for row in (*top.above, *top.rows)}
    body = [row for row in sheet.rows if not row.is_comment and row.line not in taken]
    sample = list(islice((row for row in body if is_rated(row.cells)), _SAMPLE))
    if not sample:
        raise refusal(f"{file} has no rated pair", body, _FORM)
    width = usual_width(sample)
    names = tuple(top.labels)
    if names and sheet.separator == SPACES:
        names = _aligned(names, width)
    first, second, rating, guessed = find_columns(columns_of(sample, names), file)

    rated, unrated, unread = _sort_rows(body, (first.index, second.index, rating.index), file)
    if sheet.separator in (SPACES, "\t"):
        unread = sorted(unread + _pop_dated_titles(rated, rating.index))
    check_rows(len(rated), file)
    if not rated and not unread:
        raise InputError(f"{file} has no rated pair: column {rating.index + 1} is empty. {_FORM}")
    if not rated or len(unread) > max(len(rated), 5):
        raise refusal(f"Most rows of {file} are not rated pairs", unread, _FORM)
    if sheet.separator == "," and len(names) <= rating.index + 1:
        _refuse_cut_decimals(rated, rating.index, file)
    _refuse_thousands(rated, rating.index, file)

    notices = list(sheet.notices)
    if header and header_rows is None and not is_known_header(header.cells):
        notices.append(f"{file}: took line {header.line}, {header}, for the header.")
    if unrated:
        notices.append(f"{file}: left out {name_lines(unrated)}, with no rating.")
    comments = [row for row in sheet.rows if row.is_comment and len(row.cells) == width]
    hashtags = [row for row in comments if number(row.cell(rating.index)) is not None]
    notices += left_out(file, list(top.above), "above the header")
    notices += left_out(file, unread, "not two words and a rating")
    notices += left_out(file, hashtags, "marked as a comment by #")
    if guessed:
        notices.append(
            f"{file}: took column {rating.index + 1}, the first with numbers, for the rating. "
            "To choose another, add a header that calls it “rating”."
        )
    words = [as_word(row.cells[column.index]) for column in (first, second) for row in rated]
    if all(map(_TAGGED.fullmatch, words)) and any(word[-1] not in "aA" for word in words):
        notices.append(f"{file}: dropped the part of speech from every word, as in “{words[0]}”.")
        words = [word[:-2] for word in words]
    return ParsedPairs(
        firsts=tuple(words[: len(rated)]),
        seconds=tuple(words[len(rated) :]),
        ratings=np.array([number(row.cells[rating.index]) for row in rated]),
        notices=tuple(notices),
        layout=f"{counted(len(rated), 'pair')}, {sheet.description}: "
        f"words in columns {first} and {second}, ratings in column {rating}; "
        f"{top.describe('line')}.",
    )


def _header(rows: list[Row], size: int | None, file: str) -> Header:
    if size is not None:
        return Header.of([row for row in rows if not row.is_comment], size, file)
    labels = find_header(rows)
    if labels is None:
        return Header()
    titles = (row for row in rows if row.line < labels.line and not row.is_comment)
    return Header((labels,), () if labels.is_comment else tuple(titles))


def _aligned(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    """The cells of a header between spaces, or none if they do not line up with the rows below."""
    if names[0] == "#" and len(names) > width:
        names = names[1:]
    if len(names) == width - 1:  # R writes no name above the row numbers.
        return ("", *names)
    return names if len(names) == width else ()


def _sort_rows(
    body: list[Row], columns: tuple[int, int, int], file: str
) -> tuple[list[Row], list[Row], list[Row]]:
    """The rated pairs, the pairs with no rating, and the rows that are something else."""
    rated, unrated, unread = [], [], []
    for row in body:
        first, second, rating = map(row.cell, columns)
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


def _pop_dated_titles(rated: list[Row], column: int) -> list[Row]:
    """Remove a first or last line like `Our ratings 2024`, which only its number gives away."""
    if len(rated) < 5:
        return []
    sizes = [abs(number(row.cells[column]) or 0) for row in rated]
    far_too_large = 20 * max(10, *sizes[1:-1])
    titles = []
    for end in (0, -1):
        if sizes[end] > far_too_large:
            titles.append(rated.pop(end))
    return titles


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
