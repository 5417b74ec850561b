"""The order of a field's values: numbers and dates, as spreadsheets spell them.

`1,234` and `03/04/2020` each have two readings, so a spelling is chosen for the whole field.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial

from embedlab.tabular.cells import is_missing

Key = tuple[float, ...]
"""A number alone, or a year, a month and a day, as far as they are given."""

_SAMPLE = 2000
_DECORATION = re.compile(r"[\s'’%$€£¥]")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/](\d{4})")
_TIME = re.compile(r"(?i)(?:,? |T)\d\d?:\d\d.*")
_WEEKDAY = re.compile(r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED_MONTH = re.compile(
    rf"(?i)(?:(\d\d?)(?:st|nd|rd|th)?[-. ]+)?({'|'.join(_MONTHS)})[a-z]*[-., ]+"
    r"(?:(\d\d?)(?:st|nd|rd|th)?[-, ]+)?(\d{4}|\d\d)"
)


@dataclass(frozen=True)
class Order:
    """`key` places a value, or gives None. A `doubt` is another way in which all could be read."""

    key: Callable[[str], Key | None]
    doubt: Callable[[str], Key | None] | None = None


def order_of(values: Sequence[str]) -> Order | None:
    """The spelling that reads most of the values, if it reads over two thirds of them."""
    sample = [value for value in values[:: len(values) // _SAMPLE + 1] if not is_missing(value)]
    day_first, month_first = partial(_date, True), partial(_date, False)
    readers = [partial(_number, ",", "."), partial(_number, ".", ","), day_first, month_first]
    keys = {read: list(map(read, sample)) for read in readers}
    unread = {read: found.count(None) for read, found in keys.items()}
    best = min(readers, key=unread.__getitem__)
    if 3 * unread[best] >= len(sample):
        return None
    unsure = best is day_first and unread[month_first] == unread[best]
    return Order(best, month_first if unsure and keys[month_first] != keys[best] else None)


def _number(thousands: str, point: str, text: str) -> Key | None:
    bare = _DECORATION.sub("", text).replace("−", "-")
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+"
    if re.fullmatch(rf"[+-]?(?=.?\d)(?:{whole})?(?:[{point}]\d+)?(?:[eE][+-]\d\d?)?", bare):
        with suppress(ValueError):
            return (float(bare.replace(thousands, "").replace(point, ".")),)
    return None


def _date(day_first: bool, text: str) -> Key | None:
    text = _TIME.sub("", _WEEKDAY.sub("", text))
    parts: tuple[str | int | None, ...]
    if found := _YEAR_FIRST.fullmatch(text):
        parts = found.groups()
    elif found := _YEAR_LAST.fullmatch(text):
        first, separator, second, year = found.groups()
        # Nobody puts the month first between dots.
        day, month = (first, second) if day_first or separator == "." else (second, first)
        parts = _year(year), month, day
    elif found := _MONTH_AND_YEAR.fullmatch(text):
        parts = found[2], found[1]
    elif found := _NAMED_MONTH.fullmatch(text):
        parts = _year(found[4]), _MONTHS.index(found[2].lower()) + 1, found[1] or found[3]
    else:
        return None
    key = tuple(int(part) for part in parts if part is not None)
    with suppress(ValueError):
        date(*(*key, 1, 1)[:3])
        return key
    return None


def _year(digits: str) -> int:
    """Excel takes two digits for a year from 1930 to 2029."""
    return int(digits) if len(digits) == 4 else 1930 + (int(digits) - 30) % 100
