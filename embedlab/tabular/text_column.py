"""Which column of a table holds the text."""

from collections.abc import Sequence
from statistics import fmean

import regex

from embedlab.errors import InputError
from embedlab.message import Flag, Message
from embedlab.tabular.cells import WORD
from embedlab.tabular.sheet import Column, Sheet
from embedlab.wording import listed_in_quotes, shortened

TEXT_NAME = regex.compile(r"(?i)(text|body|content|sentence|comment|answer|response|review)s?")
_COLUMN_FLAG = Message(Flag("--column"))
_NEIGHBOURS = regex.compile(r"[^\s,]+(?:, [^\s,]+){2,}")


class AmbiguousColumn(InputError):
    """A file with several `columns`, or tiers or markers, that could be its text.

    A front end asks which, and can show the start of each from `examples`.
    """

    def __init__(
        self,
        name: str,
        columns: tuple[str, ...],
        option: str = _COLUMN_FLAG,
        noun: str = "column",
        examples: tuple[str, ...] = (),
    ) -> None:
        super().__init__(name, columns, option, noun, examples)
        self.name, self.columns, self.option = name, columns, option
        self.noun, self.examples = noun, examples

    def __str__(self) -> str:
        cause = (
            f"{self.name} has more than one {self.noun} of text: {listed_in_quotes(self.columns)}."
        )
        advice = "Choose one, or several with commas" if self.allows_several else "Choose one"
        return Message(f"{cause} {advice} (", self.option, ").")

    @property
    def allows_several(self) -> bool:
        """Each speaker of a recording may have a tier."""
        return self.noun == "tier"


class NoSuchColumn(InputError):
    """A file lacks the column, tier or marker that was asked for."""


def no_such_column(
    name: str, wanted: str, names: Sequence[str], noun: str = "column"
) -> NoSuchColumn:
    return NoSuchColumn(
        f"{name} has no {noun} “{wanted}”. "
        f"Choose one of {listed_in_quotes(names)}, by its name or its number from 1."
    )


def text_column(sheet: Sheet, name: str, wanted: str | None) -> Column | None:
    """The column that was asked for, or the one that clearly holds the text, if any holds some."""
    if wanted is not None:
        if column := find_column(sheet, wanted):
            return column
        raise no_such_column(name, wanted, sheet.names)
    worded = [column for column in sheet.columns if any(column.word_counts)]
    named = [column for column in sheet.columns if TEXT_NAME.fullmatch(column.name)]
    likely = (
        [c for c in worded if fmean(c.word_counts) >= 3 or c in named]
        or [c for c in worded if fmean(c.word_counts) > 1]
        or worded
        # Short texts with figures in them, such as “rain in 2019”, look like codes.
        or [c for c in named if any(map(WORD.search, c.cells))]
    )
    most = max((sum(column.word_counts) for column in likely), default=0)
    likely = [column for column in likely if sum(column.word_counts) >= most / 5]
    if len(likely) > 1:
        names = tuple(column.name for column in likely)
        first_cells = (next(filter(str.strip, column.cells)) for column in likely)
        examples = tuple(shortened(cell, 200) for cell in first_cells)
        raise AmbiguousColumn(name, names, examples=examples)
    return likely[0] if likely else None


def find_column(sheet: Sheet, wanted: str) -> Column | None:
    """Any row of the header may name it, so a survey's question serves as well as its code."""
    for names in (sheet.names, *(row.cells for row in sheet.header.rows[1:])):
        if (index := find_name(names, wanted)) is not None and index < len(sheet.columns):
            return sheet.columns[index]
    return None


def find_name(names: Sequence[str], wanted: str) -> int | None:
    """The place of this name, in any case if need be, or else of this number from 1."""
    folded = " ".join(wanted.casefold().split())
    matches = (
        [n for n, name in enumerate(names) if name == wanted]
        or [n for n, name in enumerate(names) if " ".join(name.casefold().split()) == folded]
        or [n for n in range(len(names)) if str(n + 1) == folded]
    )
    return matches[0] if matches else None


def is_word_list(sheet: Sheet) -> bool:
    """Whether a table has words beside figures or lists of neighbours, and no prose."""
    lists = [column for column in sheet.columns if _lists_neighbours(column)]
    figures = any(column.is_numeric and not column.counts_up for column in sheet.columns[1:])
    others = (column for column in sheet.columns if column not in lists)
    return bool(figures or lists) and not any(map(_is_prose, others))


def _is_prose(column: Column) -> bool:
    sentences = sum(words > 2 for words in column.word_counts)
    return bool(TEXT_NAME.fullmatch(column.name)) or sentences > len(column.word_counts) / 5


def _lists_neighbours(column: Column) -> bool:
    lists = sum(_NEIGHBOURS.fullmatch(cell) is not None for cell in column.cells)
    return lists > len(column.cells) / 2
