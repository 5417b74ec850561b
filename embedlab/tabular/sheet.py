"""The rows and columns of a table, whatever it was read from."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest
from numbers import Integral
from typing import NamedTuple

from embedlab.errors import InputError
from embedlab.message import with_flag
from embedlab.tabular.cells import count_words, is_missing, number
from embedlab.wording import counted

SAMPLE = 500
"""The rows that a guess is based on."""


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]

    def __str__(self) -> str:
        text = " ".join(filter(None, self.cells))
        return f"“{text[:60]}{'…' if len(text) > 60 else ''}”"

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("#")


@dataclass(frozen=True, eq=False)
class Column:
    """A column's place from 0, its name or "", and its cells in a sample of the rows."""

    index: int
    name: str
    cells: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.index + 1} (“{self.name}”)" if self.name else str(self.index + 1)

    @property
    def is_mostly_filled(self) -> bool:
        return 2 * sum(map(bool, self.cells)) > len(self.cells)

    @property
    def is_numeric(self) -> bool:
        numbers = [number(cell) is not None for cell in self.cells if not is_missing(cell)]
        return any(numbers) and 2 * sum(numbers) >= len(numbers)

    @property
    def counts_up(self) -> bool:
        """Whether it numbers the rows, as 1, 2, 3 or p1, p2, p3 do."""
        matches = [re.fullmatch(r"[^\d.,]*(\d{1,9})[.)]?", cell) for cell in self.cells]
        counts = [int(match[1]) for match in matches if match]
        return len(counts) == len(matches) > 1 and all(b == a + 1 for a, b in pairwise(counts))

    @cached_property
    def word_counts(self) -> list[int]:
        """The words in each filled cell. A label that comes again and again is counted once."""
        return [count_words(cell) for cell in set(self.cells) if cell]


@dataclass(frozen=True)
class Header:
    """The rows at the top of a table that are not data: its labels, and any titles `above` them."""

    rows: tuple[Row, ...] = ()
    above: tuple[Row, ...] = ()

    @classmethod
    def of(cls, rows: Sequence[Row], size: int, name: str) -> "Header":
        """The first `size` rows, as a user has said. The labels start at the first wide one."""
        check_header_rows(size)
        if size >= len(rows) > 0:
            raise InputError(
                f"{name} has no rows left below a header of {counted(size, 'row')}. "
                + with_flag("Choose fewer header rows", "--header-rows")
            )
        widths = [sum(bool(cell.strip()) for cell in row.cells) for row in rows[:size]]
        first = widths.index(max(widths)) if widths else 0
        return cls(tuple(rows[first:size]), tuple(rows[:first]))

    @property
    def size(self) -> int:
        return len(self.above) + len(self.rows)

    @property
    def labels(self) -> list[str]:
        """Each column's topmost label."""
        columns = zip_longest(*(row.cells for row in self.rows), fillvalue="")
        return [next(filter(str.strip, cells), "") for cells in columns]

    def describe(self, unit: str = "row") -> str:
        if not self.rows:
            return f"no {unit} is a header"
        verb = "is" if len(self.rows) == 1 else "are"
        titles = f", with {name_lines(self.above, unit)} left out above it" if self.above else ""
        return f"{name_lines(self.rows, unit)} {verb} the header{titles}"


def check_header_rows(size: object) -> None:
    if isinstance(size, bool) or not isinstance(size, Integral) or int(size) < 0:
        raise InputError(f"{size!r:.60} is not a number of header rows. Give 0, 1 or more.")


@dataclass(frozen=True)
class Sheet:
    """The rows that are not empty, and what is known about them so far."""

    rows: list[Row]
    names: tuple[str, ...] = ()
    """The columns' names, once the header has been found and taken out of `rows`."""
    separator: str | None = None
    description: str = ""
    notices: tuple[str, ...] = ()
    header: Header = Header()

    @cached_property
    def columns(self) -> list[Column]:
        """The named columns, sampled evenly from top to bottom."""
        sample = self.rows[:: len(self.rows) // SAMPLE + 1]
        return columns_of(sample, self.names)[: len(self.names)]


def columns_of(rows: Sequence[Row], names: Sequence[str] = ()) -> list[Column]:
    transposed = zip_longest(names, *(row.cells for row in rows), fillvalue="")
    return [Column(index, cells[0], cells[1:]) for index, cells in enumerate(transposed)]


def usual_width(rows: Iterable[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=widths.__getitem__, default=0)


def name_lines(rows: Sequence[Row], unit: str = "line") -> str:
    """`line 3`, or `lines 3, 7–9`, with the first twenty runs."""
    runs: list[list[int]] = []
    for row in rows:
        if runs and runs[-1][1] + 1 == row.line:
            runs[-1][1] = row.line
        else:
            runs.append([row.line, row.line])
    names = [str(first) if first == last else f"{first}–{last}" for first, last in runs[:20]]
    more = f" and others, {len(rows):,} in all" if len(runs) > 20 else ""
    units = unit if len(rows) == 1 else f"{unit}s"
    return f"{units} {', '.join(names)}{more}"
