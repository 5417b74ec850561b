"""Selecting documents by a field: `party=Labour,Green`, `party!=Green` or `year=1946:1980`.

Values are text, so `007` is not `7`. They are read as numbers or dates only for a range, for a
year or a month, and for a number that no value spells in just that way.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any

import numpy as np

from embedlab.corpus.fields.dates import FIRST_SHORT_YEAR
from embedlab.corpus.fields.fields import NONE, Field, find_field
from embedlab.corpus.fields.ordering import Order
from embedlab.errors import InputError
from embedlab.wording import listed, listed_in_quotes

_CELL = re.compile(r'\s*"((?:[^"]|"")*+)"\s*(?=,|\Z)|[^,]*')
_DECIMALS = re.compile(r"[.,](\d+)\D*$")


@dataclass(frozen=True, eq=False)
class Condition:
    """A field has one of the values that are `wanted` or, if `negated`, none of them."""

    field: Field
    wanted: str
    """Values and ranges, as `--where` takes them."""
    negated: bool = False

    @classmethod
    def parse(cls, fields: Sequence[Field], text: str) -> "Condition":
        name, negated, wanted = split_condition(text)
        if not wanted:
            raise InputError(
                f"“{text}” is not a condition. Write FIELD=VALUE, FIELD=A,B, FIELD=LOW:HIGH or "
                "FIELD!=VALUE."
            )
        return cls(find_field(fields, name), wanted, negated)

    @classmethod
    def of(cls, field: Field, wanted: Any) -> "Condition":
        """For a value, a list of values, a `range` or a `slice`."""
        text = spell(field, wanted)
        if not text.strip():
            raise InputError(f"No value was given for “{field.name}”. Give at least one.")
        return cls(field, text)

    def __str__(self) -> str:
        values = items(self.field, self.wanted)
        wanted = listed(values, 10) if len(values) > 50 else self.wanted
        return f"{self.field.name} {'≠' if self.negated else '='} {wanted}"

    @cached_property
    def documents(self) -> np.ndarray:
        """For each document, whether it meets the condition. One with no value meets only `!=`."""
        chosen = np.zeros(len(self.field.values) + 1, bool)  # The last stands for no value.
        for item in items(self.field, self.wanted):
            codes = _codes(self.field, item)
            if codes is None:
                raise _unknown(self.field, item)
            chosen[codes] = True
        return chosen[self.field.codes] != self.negated

    @property
    def notices(self) -> list[str]:
        """What had to be assumed, or could not be placed, in reading values as numbers or dates."""
        field = self.field
        if field.order is None:
            return []
        notices = [short_years(field)] if field.order.short_year else []
        if ":" in self.wanted and field.order.doubtful_number:
            notices.append(
                f"In numbers such as “{field.order.doubtful_number}” in “{field.name}”, a point is "
                "taken for the decimal mark, and a comma for thousands. If that is wrong, write "
                "them without a mark for thousands in the file."
            )
        unplaced = [code for code in field.used if field.keys[code] is None]
        count = int(field.totals()[[*unplaced, NONE]].sum())
        if ":" in self.wanted and count:
            examples = listed_in_quotes([field.values[code] for code in unplaced], 3)
            such_as = f", such as {examples}" if unplaced else ""
            notices.append(
                f"Documents with no number or date as their “{field.name}” were "
                f"{'kept' if self.negated else 'left out'}: {count:,}{such_as}."
            )
        return notices


def split_condition(text: str) -> tuple[str, bool, str]:
    """The field's name, whether the sign is `!=`, and the values."""
    name, _, wanted = text.partition("=")
    return name.removesuffix("!").strip(), name.endswith("!"), wanted.strip()


def in_words(text: str) -> str:
    """A condition as a sentence shows it: `party ≠ Green`."""
    name, negated, wanted = split_condition(text)
    return f"{name} {'≠' if negated else '='} {wanted}"


def spell(field: Field, wanted: Any) -> str:
    """A value, a list of values, a `range` or a `slice`, as `--where` takes it."""
    if isinstance(wanted, slice):
        ends = (wanted.start, wanted.stop)
        return ":".join("" if end is None else spell(field, end) for end in ends)
    if isinstance(wanted, range) and wanted.step == 1:
        return f"{wanted.start}:{wanted.stop - 1}"
    if isinstance(wanted, Iterable) and not isinstance(wanted, str):
        values = [spell(field, value) for value in wanted]
        plain = ",".join(map(quoted, values))
        # Without quotes, 1 and 500 may read as the one value “1,500”.
        return plain if items(field, plain) == values else ",".join(map(_in_quotes, values))
    if isinstance(wanted, date):
        return str(wanted.date() if isinstance(wanted, datetime) else wanted)
    return str(wanted).removesuffix(".0") if isinstance(wanted, float) else str(wanted)


def quoted(value: str) -> str:
    """One item of a list, as in a CSV file."""
    return _in_quotes(value) if "," in value or '"' in value else value


def _in_quotes(value: str) -> str:
    return '"' + value.replace('"', '""') + '"'


def items(field: Field, text: str) -> list[str]:
    """The values or ranges in a list. A value with a comma needs quotes only where in doubt."""
    is_range = text.count(":") == 1 and '"' not in text and _codes(field, text)
    if is_range or field.code_of(text) is not None:
        return [text]
    cells = _cells(text)
    found, start = [], 0
    while start < len(cells):
        item, size = _next_item(field, text, cells[start : start + field.most_commas + 1])
        found.append(item.strip())
        start += size
    found = [item for item in found if item]
    is_one_number = '"' not in text and _codes(field, text)  # Such as 1,500 for the value 1500.
    if is_one_number and all(_codes(field, item) is None for item in found):
        return [text]
    return found


def _cells(text: str) -> list[re.Match[str]]:
    """What stands between the commas. Group 1 is the inside of a cell in quotes."""
    cells, start = [], 0
    while start <= len(text):
        cell = _CELL.match(text, start)
        assert cell, "the pattern matches even nothing"
        cells.append(cell)
        start = cell.end() + 1
    return cells


def _next_item(field: Field, text: str, cells: list[re.Match[str]]) -> tuple[str, int]:
    """The longest run of cells that is one value, such as “Smith, Jo”, and how many it takes."""
    first = cells[0]
    if first[1] is not None:
        return first[1].replace('""', '"'), 1
    for size in range(len(cells), 1, -1):
        as_written = text[first.start() : cells[size - 1].end()]
        if field.code_of(as_written) is not None:
            return as_written, size
        parts = [cell[0].strip() for cell in cells[:size]]
        if any(field.code_of(part) is None for part in parts):
            for respaced in (", ".join(parts), ",".join(parts)):
                if field.code_of(respaced) is not None:
                    return respaced, size
    return first[0], 1


def _codes(field: Field, item: str) -> list[int] | None:
    """The values that one item stands for, or None if it is neither a value nor a range."""
    code, order = field.code_of(item), field.order
    if code is not None:
        key = field.keys[code]
        is_year_or_month = order and order.is_dates and key and len(key) < 3
        is_day = order and order.is_dates and key and len(key) == 3 and ":" not in item
        if not (is_year_or_month or is_day):
            return [code]
    if order is None or item.count(":") > 1:
        return None
    if ":" in item:
        return _between(field, order, *item.split(":"))
    codes = _between(field, order, item, item) if item.strip() else None
    if codes and not order.is_dates and not _is_a_quantity(field, codes[0]):
        return None
    return codes or None


def _between(field: Field, order: Order, low: str, high: str) -> list[int] | None:
    codes = order.between(low, high)
    if order.other_reading and codes != order.other_reading.between(low, high):
        raise InputError(
            f"The dates in “{field.name}”, such as “{field.values[0]}”, could have the day or the "
            "month first. Select whole years, or write the dates as 2020-04-03 in the file."
        )
    return codes


def _is_a_quantity(field: Field, code: int) -> bool:
    """Whether another spelling means this number too. Beside 1.2, the section 1.10 is not 1.1."""
    key = field.keys[code]
    if key and key[0] == int(key[0]):
        return True
    decimals = filter(None, map(_DECIMALS.search, field.values[:100]))
    return len({len(found[1]) for found in decimals}) == 1


def describe_values(field: Field) -> str:
    values = field.used_values
    placed = [field.values[code] for code in field.used if field.keys[code]]
    if len(values) > 8 and placed:
        return f"“{field.name}” runs from {placed[0]} to {placed[-1]}"
    return f"“{field.name}” has {listed_in_quotes(values) or 'no values here'}"


def short_years(field: Field) -> str:
    assert field.order
    return (
        f"Dates in “{field.name}”, such as “{field.order.short_year}”, have a two-digit year, "
        f"which is taken to be from {FIRST_SHORT_YEAR} to {FIRST_SHORT_YEAR + 99}. If that is "
        "wrong, write four digits in the file."
    )


def _unknown(field: Field, item: str) -> InputError:
    message = f"No document has “{item}” as its {field.name}: {describe_values(field)}."
    if field.order is None:
        hint = "Only numbers and dates have ranges." if ":" in item else ""
    elif field.order.short_year:
        hint = short_years(field)
    elif field.order.is_dates:
        hint = "Write a year with four digits, a day as 2020-04-03, and a range as LOW:HIGH."
    else:
        hint = "Write a range as LOW:HIGH."
    return InputError(f"{message} {hint}".strip())
