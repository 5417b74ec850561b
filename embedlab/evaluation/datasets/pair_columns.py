"""Which row of a ratings file is its header, and which columns hold the words and the rating."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from embedlab.errors import InputError
from embedlab.tabular.cells import is_missing, number
from embedlab.tabular.sheet import Column, Row

_TAGS = {*"nvajr", "noun", "verb", "adj", "adv", "nouns", "verbs", "adjectives", "adverbs"}

_WORD = r"(?:word|term|token|lemma|item|concept|w)"
_FIRST = re.compile(rf"{_WORD}(?:1|a|one)|(?:first|left|source){_WORD}?")
_SECOND = re.compile(rf"{_WORD}(?:2|b|two)|(?:second|right|target){_WORD}?")
_ID = re.compile(r"(?:pair|row|item)?(?:id|index|idx|no|nr|number)|row|pair|item|unnamed\d+")
_SPREAD = re.compile(r"^(?:sd|std|var|min|max|num|count)|(?:sd|std|dev|deviation|count|rank)$")
# In order of preference: a mean beats the single ratings beside it.
_RATING_NAMES = [
    re.compile(pattern)
    for pattern in (
        r"^simlex(?:999)?$",
        r"mean|average|^avg|avg$",
        r"^(?:rating|score|similarity|sim|relatedness|gold|human)s?$",
        r"rating|score|similarity|relatedness|gold|human|judge?ment|^value$",
    )
]


class PairColumns(NamedTuple):
    first: Column
    second: Column
    rating: Column
    guessed: bool = False
    """Whether the rating is merely the first of several unnamed columns of numbers."""


def is_rated(cells: Sequence[str]) -> bool:
    """Whether the row has at least two words and a number."""
    numbers = [number(cell) is not None for cell in cells if cell]
    return any(numbers) and numbers.count(False) >= 2


def is_known_header(cells: Sequence[str]) -> bool:
    """Whether the row names two word columns and another, as `Word 1, Word 2, Mean` does."""
    filled = [cell for cell in cells if cell]
    names = [_plain(cell) for cell in filled]
    # Spaces may have cut `Word 1` in two.
    joined = names + [left + right for left, right in pairwise(names)]
    names_both_words = any(map(_FIRST.fullmatch, joined)) and any(map(_SECOND.fullmatch, joined))
    if len(names) < 3 or not names_both_words:
        return False
    names_a_rating = any(pattern.search(name) for pattern in _RATING_NAMES for name in names)
    holds_a_rating = any(number(cell) is not None or is_missing(cell) for cell in filled)
    return names_a_rating or not holds_a_rating


def find_header(rows: Sequence[Row]) -> Row | None:
    """The row that names the columns, in any language, and perhaps as a comment."""
    for row in rows[:50]:
        if is_known_header(row.cells) and not row.is_comment:
            return row
    rated = (place for place, row in enumerate(rows) if is_rated(row.cells) and not row.is_comment)
    first = next(rated, 0)
    # A header has three labels or, above wider rows, four. A title has fewer.
    filled_cells = sum(1 for cell in rows[first].cells if cell)
    needed = 4 if filled_cells >= 5 else 3
    for row in reversed(rows[:first]):
        labels = [cell for cell in row.cells if not is_missing(cell) and number(cell) is None]
        is_header = is_known_header(row.cells) if row.is_comment else len(labels) >= needed
        if is_header:
            return row
    return None


def find_columns(columns: list[Column], file: str) -> PairColumns:
    """Go by the header's names where they are known, and otherwise by what the columns hold."""
    first, second = words = _word_columns(columns, file)
    others = [
        column
        for column in columns
        if column not in words and not _SPREAD.search(_plain(column.name))
    ]
    numbers = [
        column
        for column in _numeric(others)
        if not (column.index < first.index and column.counts_up)
    ]
    for pattern in _RATING_NAMES:
        named = [column for column in others if pattern.search(_plain(column.name))]
        if named:
            # An empty column called `rating` must not hand its place to some other numbers.
            numbers = [column for column in named if column in numbers] or named[:1]
            break
    else:
        numbers = [column for column in numbers if column.index > first.index] or numbers
    if not numbers:
        raise InputError(f"{file} has no column of ratings. Put a number beside each pair.")
    for mean in (numbers[0], numbers[-1]):
        if len(numbers) > 2 and _is_mean(
            mean, [column for column in numbers if column is not mean]
        ):
            return PairColumns(first, second, mean)
    numbers = [column for column in numbers if column.is_mostly_filled] or numbers
    if len(numbers) > 1 and _plain(numbers[1].name):
        labels = ", ".join(f"“{column.name}”" for column in numbers[:5] if _plain(column.name))
        raise InputError(
            f"{file} has several columns that could be the rating: {labels}. "
            "Call the one to use “rating”, or add a column called “mean”."
        )
    return PairColumns(first, second, numbers[0], guessed=len(numbers) > 1)


def _word_columns(columns: list[Column], file: str) -> list[Column]:
    firsts = [column for column in columns if _FIRST.fullmatch(_plain(column.name))]
    seconds = [column for column in columns if _SECOND.fullmatch(_plain(column.name))]
    if firsts and seconds:
        return [firsts[0], seconds[0]]
    texts = [
        column
        for column in columns
        if column.is_mostly_filled and not column.is_numeric and not _is_id(column)
    ]
    last_number = max((column.index for column in _numeric(columns)), default=-1)
    tags = [column for column in texts if {cell.lower() for cell in column.cells} <= _TAGS]
    ids = [column for column in texts[:1] if column.counts_up]
    notes = [column for column in texts[2:] if column.index > last_number > texts[1].index]
    for not_words in (set(tags), set(ids), set(notes)):
        kept = [column for column in texts if column not in not_words]
        if len(kept) >= 2:
            texts = kept
    if len(texts) != 2:
        raise InputError(
            f"Cannot tell which two columns of {file} hold the words. Add a header that calls "
            "them “word1” and “word2”. If a word has a space in it, separate with tabs or commas."
        )
    return texts


def _numeric(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.is_numeric and not _is_id(column)]


def _is_id(column: Column) -> bool:
    return bool(_ID.fullmatch(_plain(column.name)))


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _is_mean(mean: Column, others: list[Column]) -> bool:
    """Whether a column is the mean of the others, as in sets that list each person's rating."""
    agreeing = 0
    for row, stated in enumerate(map(number, mean.cells)):
        numbers = [number(column.cells[row]) for column in others]
        values = [value for value in numbers if value is not None]
        if stated is not None and values:
            agreeing += abs(sum(values) / len(values) - stated) <= 0.051
    return agreeing >= 0.9 * len(mean.cells)
