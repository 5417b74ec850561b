"""Finding the header and the text column of a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from embedlab.corpus.decoding import NotText
from embedlab.corpus.readers.reading import Document, Reading, unescape_html
from embedlab.errors import InputError

Row = tuple[int, Sequence[str]]
"""A row's number in its file, and its cells."""

_SAMPLE = 500
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]{1,2}|\p{Thai}{1,5}|\p{L}\S*")
_ADDRESS = regex.compile(r"\S*+(?<=[/@_]\S*)")
_TEXT_NAME = regex.compile(r"(?i)(text|body|content|sentence|comment|answer|response|review)s?")
_VALUE = regex.compile(r"\P{L}*\d\P{L}*|\d{4}-\d\d-\d\dT\S+|\d.*\d:\d\d.{0,12}")
_TAG = regex.compile(
    r"(?i)</?(?:(?P<inline>[abiu]|em|strong|span|font|code)|br|p|div|li|[uo]l|h[1-6r]|img|t[rdh])"
    r"(?:\s+[\w-]+=[^<>]*+|\s*/?)>"
)
_HTML = regex.compile(rf"{_TAG.pattern}|&(?:nbsp|amp|quot|lt|gt|#[0-9]{{2,5}}|#x[0-9a-f]{{2,5}});")


class AmbiguousColumn(InputError):
    """A table with several `columns` that could be its text. A front end asks which."""

    def __init__(self, name: str, columns: tuple[str, ...]) -> None:
        super().__init__(name, columns)
        self.name, self.columns = name, columns

    def __str__(self) -> str:
        return (
            f"{self.name} has more than one column of text: {_listed(self.columns)}. "
            "Choose one (--column)."
        )


@dataclass(frozen=True)
class Table:
    """`above` counts the rows of title above the header. Unnamed columns are `1`, `2`, …"""

    names: tuple[str, ...]
    rows: list[Row]
    above: int = 0

    @classmethod
    def under_header(cls, rows: list[Row]) -> "Table":
        """The table in rows that may start with a title and a header, and may be empty."""
        rows = [row for row in rows if any(map(str.strip, row[1]))]
        header = _find_header([cells for _, cells in rows[:50]])
        if header is None:
            width = max((len(cells) for _, cells in rows), default=0)
            return cls(tuple(str(number + 1) for number in range(width)), rows)
        labels = [" ".join(cell.split()) for cell in rows[header][1]]
        names: dict[str, None] = {}
        for number, label in enumerate(labels, 1):
            names[f"{label} ({number})" if label in names else label or str(number)] = None
        body = [row for row in rows[header + 1 :] if row[1] != rows[header][1]]
        return cls(tuple(names), body, header)

    def cells(self, column: int) -> Iterator[tuple[int, str]]:
        """The filled cells of a column, with their row numbers."""
        return ((n, row[column]) for n, row in self.rows if column < len(row) and row[column])

    def find(self, wanted: str) -> int | None:
        """The column with this name, in any case if need be, or else with this number."""
        numbers = [str(number + 1) for number in range(len(self.names))]
        for names, name in (
            (self.names, wanted),
            ([name.casefold() for name in self.names], " ".join(wanted.casefold().split())),
            (numbers, wanted),
        ):
            if name in names:
                return names.index(name)
        return None

    def words(self, column: int) -> tuple[float, float]:
        """About how many words of prose a column has, in all and in each filled cell."""
        step = len(self.rows) // _SAMPLE + 1
        cells = [row[column] for _, row in self.rows[::step] if column < len(row) and row[column]]
        # A label that comes again and again is counted once.
        counts = [_words(cell) for cell in set(cells)]
        return step * sum(counts), sum(counts) / max(len(counts), 1)


def choose_column(reading: Reading, table: Table) -> int:
    """The column that was asked for, or the one that clearly holds the text."""
    words = [table.words(column) for column in range(len(table.names))]
    worded = [column for column, (total, _) in enumerate(words) if total]
    reading.columns = tuple(table.names[column] for column in worded)
    if reading.column is not None:
        chosen = table.find(reading.column)
        if chosen is None:
            raise InputError(
                f"{reading.name} has no column “{reading.column}”. "
                f"Choose one of {_listed(table.names)}."
            )
    elif not worded:
        reason = "none of its columns holds text" if table.rows else "it has no rows of data"
        raise NotText(reading.name, reason)
    else:
        likely = (
            [c for c in worded if words[c][1] >= 3 or _TEXT_NAME.fullmatch(table.names[c])]
            or [c for c in worded if words[c][1] > 1]
            or worded
        )
        most = max(words[column][0] for column in likely)
        likely = [column for column in likely if words[column][0] >= most / 5]
        if len(likely) > 1:
            raise AmbiguousColumn(reading.name, tuple(table.names[column] for column in likely))
        chosen = likely[0]
        reading.notices.append(f"{reading.name}: the text is in column “{table.names[chosen]}”.")
    if table.above:
        reading.notices.append(f"{reading.name}: rows above the header, left out: {table.above}.")
    reading.column = table.names[chosen]
    return chosen


def row_documents(
    reading: Reading, table: Table, column: int, place: str = "row"
) -> Iterator[Document]:
    """A document for each filled cell. The HTML that web forms leave there is dropped."""
    with_html = 0
    for done, (number, text) in enumerate(table.cells(column)):
        if done % 10_000 == 0:
            reading.tick(done / len(table.rows))
        if ("<" in text or "&" in text) and _HTML.search(text):
            text = unescape_html(_TAG.sub(lambda tag: "" if tag["inline"] else "\n", text))
            with_html += 1
        yield Document(text, f"{reading.name}, {place} {number}")
    if with_html:
        reading.notices.append(f"{reading.name}: rows whose HTML was removed: {with_html:,}.")


def _words(cell: str) -> int:
    """The words in a cell, or 0 for a date, a number, an address or a code."""
    start = cell[:200].strip()
    if _ADDRESS.fullmatch(start) or 4 * sum(map(str.isdigit, start)) > len(start.replace(" ", "")):
        return 0
    return len(_WORD.findall(cell))


def _find_header(rows: list[Sequence[str]]) -> int | None:
    """The first row of labels that is as wide as the table. Any row above it must be a title."""
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    header = None
    for index, cells in enumerate(filled[: min(max(len(rows) - 1, 1), 20)]):
        if not _are_labels(rows[index], rows[index + 1 :]):
            continue
        wider = all(len(above) < len(cells) for above in filled[:index])
        named = any(map(_TEXT_NAME.fullmatch, cells))
        if header is None:
            better = wider or (named and index < 5)
        else:
            # Under a header, a row of short answers must not pass for a better one.
            first = filled[header]
            titled = not any(map(_TEXT_NAME.fullmatch, first))
            better = titled and index < header + 5 and (wider or (named and len(first) <= 2))
        if better:
            header = index
    return header


def _are_labels(row: Sequence[str], below: list[Sequence[str]]) -> bool:
    cells = {column: cell.strip() for column, cell in enumerate(row) if cell.strip()}
    if any(_VALUE.fullmatch(cell[:100]) for cell in cells.values()):
        return False
    if all(_is_short(cell) or cell.endswith(("?", ":")) for cell in cells.values()):
        return True
    # Long labels, such as a survey's questions, show themselves by standing over numbers.
    return (
        len(cells) > 1
        and bool(below)
        and any(
            all(
                column < len(other) and _VALUE.fullmatch(other[column][:100]) for other in below[:5]
            )
            for column in cells
        )
    )


def _is_short(cell: str) -> bool:
    return len(cell) <= 40 and len(_WORD.findall(cell)) <= 3 and not cell.endswith((".", "!", "。"))


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:20]) + (", …" if len(names) > 20 else "")
