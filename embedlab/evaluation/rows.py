"""The rows of a test set's file: a spreadsheet, or text with any separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from embedlab.corpus.decoding import decode
from embedlab.corpus.readers.reading import Reading
from embedlab.corpus.streams import File, Stream, decompressor
from embedlab.errors import InputError

MAX_ROWS = 1_000_000
MAX_BYTES = 200_000_000
MAX_CELLS = 20_000_000
_LONGEST_LINE = 100_000
_SAMPLE = 500

SPACES = " "
_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", SPACES: "spaces"}
_SPACED_CELL = re.compile(r'"([^"]*)"(?![^ \t])|([^ \t]+)')
_PADDING = "\0 \t\r\n\u00a0\u202f\u3000\u200b\ufeff"
_DECORATION = re.compile(r"[\W_]*|sep=.?", re.IGNORECASE)  # A ruled line, or Excel's hint.
_FORMULA = re.compile(r"'*[=+\-@#]")

Fits = Callable[[Sequence[str]], bool]
"""Whether a row's cells look like a record or a header, which is how the separator is chosen."""


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("#")


@dataclass(frozen=True)
class Sheet:
    """The rows that are not empty, and how they were found. A spreadsheet has no separator."""

    rows: list[Row]
    separator: str | None
    description: str
    notices: tuple[str, ...] = ()


def read_sheet(path: Path, is_record: Fits, is_header: Fits, encoding: str | None) -> Sheet:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path.name} is larger than 200 MB. Use a part of it.")
    if data.startswith(b"PK\x03\x04"):
        return _spreadsheet(data, path.name, lambda cells: is_record(cells) or is_header(cells))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path.name} is an old or encrypted Office file. Save it as xlsx or CSV.")
    if decompressor(data):
        raise InputError(f"{path.name} is compressed. Unpack it first.")
    return _text(data, path.name, is_record, is_header, encoding)


def as_text(word: str) -> str:
    """Guard a cell that a spreadsheet would take for a formula, or we for a comment."""
    return f"'{word}" if _FORMULA.match(word) else word


def as_word(cell: str) -> str:
    """Undo `as_text`, and drop single quotes around a word."""
    if not cell.startswith("'"):
        return cell
    if _FORMULA.match(cell):
        return cell[1:]
    return cell[1:-1] if len(cell) > 2 and cell.endswith("'") else cell


def name_lines(rows: Sequence[Row]) -> str:
    """`line 3`, or `lines 3, 7–9`, with the first twenty runs."""
    runs: list[list[int]] = []
    for row in rows:
        if runs and runs[-1][1] + 1 == row.line:
            runs[-1][1] = row.line
        else:
            runs.append([row.line, row.line])
    names = [str(first) if first == last else f"{first}–{last}" for first, last in runs[:20]]
    more = f" and others, {len(rows):,} in all" if len(runs) > 20 else ""
    return f"{'line' if len(rows) == 1 else 'lines'} {', '.join(names)}{more}"


def quote(row: Row) -> str:
    text = " ".join(filter(None, row.cells))
    return f"“{text[:60]}{'…' if len(text) > 60 else ''}”"


def too_many_rows(name: str) -> InputError:
    return InputError(f"{name} has more than {MAX_ROWS:,} rows. Use a part of it.")


def _text(data: bytes, name: str, is_record: Fits, is_header: Fits, encoding: str | None) -> Sheet:
    if max(data.count(b"\n"), data.count(b"\r") // 2) > 2 * MAX_ROWS:
        raise too_many_rows(name)
    text, encoding_used = decode(data, name, encoding)
    notices: tuple[str, ...] = ()
    if encoding is None and not text.isascii() and not encoding_used.lower().startswith("utf"):
        notices = (f"{name} was read as {encoding_used}. If words look wrong, save it as UTF-8.",)
    return replace(text_sheet(text, name, is_record, is_header), notices=notices)


def text_sheet(text: str, name: str, is_record: Fits, is_header: Fits) -> Sheet:
    # Not splitlines(), which also breaks at characters that an editor shows within a line.
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if max(map(len, lines)) > _LONGEST_LINE:
        raise InputError(
            f"{name} has a line of over {_LONGEST_LINE:,} characters. Put one row on each line."
        )
    filled = [line for line in lines if line.strip() and not line.lstrip().startswith(("#", ":"))]
    sample = filled[:_SAMPLE]
    separator = _choose_separator(sample, lambda cells: is_record(cells) or is_header(cells), name)
    # Count before the slow part. Whatever is not a record stands at the top, as a rule.
    top = _tidy(_split(sample, separator), name)
    records = sum(is_record(row.cells) and not is_header(row.cells) for row in top)
    if records + len(filled) - len(sample) > MAX_ROWS:
        raise too_many_rows(name)
    rows = _tidy(_split(lines, separator), name)
    if separator == "\t":
        rows = _mend_typed_spaces(rows, is_record)
    return Sheet(rows, separator, f"separated by {_SEPARATORS[separator]}")


def _choose_separator(sample: list[str], fits: Fits, name: str) -> str:
    votes: dict[str, float] = {
        separator: sum(fits(row.cells) for row in _tidy(_split(sample, separator), name))
        for separator in _SEPARATORS
        if separator == SPACES or any(separator in line for line in sample)
    }
    votes[SPACES] *= 0.6  # Titles and notes have spaces too, so any other separator says more.
    return max(votes, key=votes.__getitem__)


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, Iterable[str]]]:
    """Each row's first line number and its cells."""
    if separator == SPACES:
        yield from enumerate(map(_split_at_spaces, lines), 1)
        return
    done = 0
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        for cells in reader:
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:  # A stray quotation mark: keep it from swallowing the lines below.
        for number, line in enumerate(lines[done:], done + 1):
            yield number, next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _split_at_spaces(line: str) -> list[str]:
    if " " not in line and "\t" not in line:  # Text from a web page has other kinds of space.
        return line.split()
    cells = [quoted or bare for quoted, bare in _SPACED_CELL.findall(line)]
    return cells[: cells.index("#", 1)] if "#" in cells[1:] else cells


def _mend_typed_spaces(rows: list[Row], fits: Fits) -> list[Row]:
    """Spaces look like tabs in an editor, so a row that was typed in may have either."""
    widths = Counter(len(row.cells) for row in rows[:_SAMPLE] if fits(row.cells))
    width = max(widths, key=widths.__getitem__, default=0)

    def mended(row: Row) -> Row:
        if len(row.cells) == width or row.is_comment:
            return row
        # Tabs that line up columns leave empty cells.
        for cells in (tuple(filter(None, row.cells)), _split_at_spaces(" ".join(row.cells))):
            if len(cells) == width and fits(cells):
                return Row(row.line, tuple(cells))
        return row

    return list(map(mended, rows))


def _tidy(raw_rows: Iterable[tuple[int, Iterable[str]]], name: str) -> list[Row]:
    """Trim the cells, and leave out the rows that hold nothing."""
    rows: list[Row] = []
    total = 0
    for line, raw in raw_rows:
        cells = [cell.strip(_PADDING) for cell in raw]
        total += len(cells)
        if total > MAX_CELLS:
            raise InputError(f"{name} has more than {MAX_CELLS:,} cells. Remove unused columns.")
        if line > 2 * MAX_ROWS:
            raise too_many_rows(name)
        while cells and not cells[-1]:
            cells.pop()
        if not _DECORATION.fullmatch("".join(cells)):
            rows.append(Row(line, tuple(cells)))
    return rows


def _spreadsheet(data: bytes, name: str, fits: Fits) -> Sheet:
    """The first worksheet that holds records."""
    import openpyxl

    from embedlab.corpus.readers.office import office_file

    sheets = {}
    with ExitStack() as stack:
        stream = Stream(File(name, len(data), lambda: io.BytesIO(data)), stack)
        reading = Reading(name, stream, tick=lambda _: None, format="xlsx")
        content = stack.enter_context(office_file(reading))
        book = openpyxl.load_workbook(content, read_only=True, data_only=True)
        stack.callback(book.close)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state a wrong size.
            values = sheet.iter_rows(values_only=True)
            texts = (["" if cell is None else str(cell) for cell in row] for row in values)
            sheets[sheet.title] = _tidy(enumerate(texts, 1), name)
        first = next(iter(sheets))
    titles = [
        title for title, rows in sheets.items() if any(fits(row.cells) for row in rows[:_SAMPLE])
    ] or [first]
    notices = tuple(
        f"{name}: left out the sheet “{title}”. Save it as a file of its own to use it."
        for title in titles[1:]
    )
    return Sheet(sheets[titles[0]], None, f"in the sheet “{titles[0]}”", notices)
