"""Which row of a ratings file is its header, and which columns hold the words and the rating."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from embedlab.errors import InputError
from embedlab.evaluation.rows import Row

_NUMBER = re.compile(r"'?([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?)[,;]?(?:\s+#.*)?")
_SIGNS = str.maketrans({"−": "-", "–": "-", "٫": ".", "．": ".", "－": "-", "，": ","})
_NO_VALUE = {"", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none"}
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


class Columns(NamedTuple):
    first: int
    second: int
    rating: int
    guessed: bool
    """Whether the rating is merely the first of several unnamed columns of numbers."""


@lru_cache(maxsize=4096)  # Ratings repeat.
def number(cell: str) -> float | None:
    """The cell's value, with a decimal point or comma. `nan` and `inf` are words."""
    match = _NUMBER.fullmatch(cell if cell.isascii() else cell.translate(_SIGNS))
    value = float(match[1].replace(",", ".")) if match else math.inf
    return value if math.isfinite(value) else None


def is_rated(cells: Sequence[str]) -> bool:
    """Whether the row has at least two words and a number."""
    numbers = [number(cell) is not None for cell in cells if cell]
    return any(numbers) and numbers.count(False) >= 2


def is_known_header(cells: Sequence[str]) -> bool:
    """Whether the row names two word columns and another, as `Word 1, Word 2, Mean` does."""
    names = [_plain(cell) for cell in cells if cell]
    # Spaces may have cut `Word 1` in two.
    joined = names + [left + right for left, right in pairwise(names)]
    return (
        len(names) >= 3
        and any(map(_FIRST.fullmatch, joined))
        and any(map(_SECOND.fullmatch, joined))
        and (
            any(pattern.search(name) for pattern in _RATING_NAMES for name in names)
            or not any(number(cell) is not None or _is_gap(cell) for cell in cells if cell)
        )
    )


def find_header(rows: Sequence[Row]) -> Row | None:
    """The row that names the columns, in any language, and perhaps as a comment."""
    for row in rows[:50]:
        if is_known_header(row.cells) and not row.is_comment:
            return row
    above: list[Row] = []
    for row in rows:
        if is_rated(row.cells) and not row.is_comment:
            needed = max(3, min(4, sum(map(bool, row.cells)) - 1))
            break
        above.append(row)
    else:
        return None
    for row in reversed(above):
        labels = [cell for cell in row.cells if not _is_gap(cell) and number(cell) is None]
        if is_known_header(row.cells) if row.is_comment else len(labels) >= needed:
            return row
    return None


def find_columns(names: Sequence[str], sample: Sequence[Row], file: str) -> Columns:
    """Go by the header's names where they are known, and otherwise by what the columns hold."""
    width = max(len(names), *(len(row.cells) for row in sample))
    plain = [_plain(name) for name in names] + [""] * (width - len(names))
    values = [[row.cell(column) for row in sample] for column in range(width)]
    texts, numbers = [], []
    for column, cells in enumerate(values):
        filled = [cell for cell in cells if cell]
        numeric = sum(number(cell) is not None for cell in filled)
        if _ID.fullmatch(plain[column]):
            continue
        if numeric and 2 * numeric >= sum(not _is_gap(cell) for cell in filled):
            numbers.append(column)
        elif 2 * len(filled) > len(cells):
            texts.append(column)

    firsts = [column for column in range(width) if _FIRST.fullmatch(plain[column])]
    seconds = [column for column in range(width) if _SECOND.fullmatch(plain[column])]
    if firsts and seconds:
        first, second = firsts[0], seconds[0]
    else:
        first, second = _word_columns(texts, numbers, values, file)
    numbers = [
        column
        for column in numbers
        if column not in (first, second) and not (column < first and counts_up(values[column]))
    ]

    for pattern in _RATING_NAMES:
        named = [
            column
            for column, name in enumerate(plain)
            if column not in (first, second) and pattern.search(name) and not _SPREAD.search(name)
        ]
        if named:
            # An empty column called `rating` must not hand its place to some other numbers.
            numbers = [column for column in named if column in numbers] or named[:1]
            break
    else:
        numbers = [column for column in numbers if not _SPREAD.search(plain[column])]
        numbers = [column for column in numbers if column > first] or numbers
    if not numbers:
        raise InputError(f"{file} has no column of ratings. Put a number beside each pair.")
    for mean in (numbers[0], numbers[-1]):
        if len(numbers) > 2 and _is_mean(mean, numbers, sample):
            return Columns(first, second, mean, guessed=False)
    numbers = [c for c in numbers if 2 * sum(map(bool, values[c])) > len(sample)] or numbers
    if len(numbers) == 1:
        return Columns(first, second, numbers[0], guessed=False)
    if plain[numbers[1]]:
        labels = ", ".join(f"“{names[column]}”" for column in numbers[:5] if plain[column])
        raise InputError(
            f"{file} has several columns that could be the rating: {labels}. "
            "Call the one to use “rating”, or add a column called “mean”."
        )
    return Columns(first, second, numbers[0], guessed=True)


def _word_columns(
    texts: list[int], numbers: list[int], values: list[list[str]], file: str
) -> tuple[int, int]:
    tags = [c for c in texts if {cell.lower() for cell in values[c]} <= _TAGS]
    ids = [c for c in texts[:1] if counts_up(values[c])]
    notes = [c for c in texts[2:] if numbers and c > numbers[-1] > texts[1]]
    for others in map(set, (tags, ids, notes)):
        if len(kept := [column for column in texts if column not in others]) >= 2:
            texts = kept
    if len(texts) != 2:
        raise InputError(
            f"Cannot tell which two columns of {file} hold the words. Add a header that calls "
            "them “word1” and “word2”. If a word has a space in it, separate with tabs or commas."
        )
    return texts[0], texts[1]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _is_gap(cell: str) -> bool:
    return cell.lower() in _NO_VALUE


def counts_up(cells: list[str]) -> bool:
    """Whether a column numbers the rows, as 1, 2, 3 or p1, p2, p3 do."""
    matches = [re.fullmatch(r"[^\d.,]*(\d{1,9})[.)]?", cell) for cell in cells]
    counts = [int(match[1]) for match in matches if match]
    return len(counts) == len(cells) > 1 and all(b == a + 1 for a, b in pairwise(counts))


def _is_mean(mean: int, columns: list[int], sample: Sequence[Row]) -> bool:
    """Whether a column is the mean of the others, as in sets that list each person's rating."""
    agreeing = 0
    for row in sample:
        stated = number(row.cell(mean))
        others = [v for c in columns if c != mean and (v := number(row.cell(c))) is not None]
        if stated is not None and others:
            agreeing += abs(sum(others) / len(others) - stated) <= 0.051
    return agreeing >= 0.9 * len(sample)
