"""The order of a field's values: numbers and dates, as spreadsheets spell them.

`1,234` and `03/04/2020` each have two readings, so one is chosen for the whole field.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import cached_property, partial

from embedlab.corpus.fields.dates import Date, has_short_year, is_name_of_dates, read_date
from embedlab.tabular.cells import is_missing

Key = tuple[Decimal] | Date
"""A number alone, or a date. A float would round long ids to the same number."""

Reader = Callable[[str], Key | None]

_SAMPLE = 500
_DECORATION = re.compile(r"[\s'’%$€£¥]")
_DIGITS_OF_A_DATE = re.compile(r"\d{8,13}(?:\.\d+)?")


@dataclass(frozen=True, eq=False)
class Order:
    """One way to read a field's `values`. `read` places a value, or gives None."""

    values: Sequence[str]
    read: Reader
    is_dates: bool = False
    other_reading: "Order | None" = None
    """With the month first, if every date could be read so as well."""
    doubtful_number: str | None = None
    """One such as `1.090`, if all could be read with a decimal comma as well."""

    @cached_property
    def keys(self) -> list[Key | None]:
        return [self.read(value) for value in self.values]

    @cached_property
    def short_year(self) -> str | None:
        """A date whose year has two digits, if there is one."""
        return next(filter(has_short_year, self.values), None) if self.is_dates else None

    def between(self, low: str, high: str) -> list[int] | None:
        """The places of the values in a range, or None if an end cannot be read.

        Both ends count, and either may be empty. A year or a month stands for all its days.
        """
        first, last = (self.read(end.strip()) if end.strip() else () for end in (low, high))
        if first is None or last is None:
            return None
        start = bisect_left(self._sorted, first, key=lambda pair: pair[0])
        stop = bisect_right(self._sorted, last, key=lambda pair: pair[0][: len(last)])
        return sorted(place for _, place in self._sorted[start:stop])

    @cached_property
    def _sorted(self) -> list[tuple[Key, int]]:
        return sorted((key, place) for place, key in enumerate(self.keys) if key)


def order_of(name: str, values: Sequence[str]) -> Order | None:
    """The reading that fits most of the values, if it fits over two thirds of them."""
    sample = [value for value in values[:: len(values) // _SAMPLE + 1] if not is_missing(value)]
    unix_time = is_name_of_dates(name)
    day_first = partial(read_date, day_first=True, unix_time=unix_time)
    month_first = partial(read_date, day_first=False, unix_time=unix_time)
    dates: list[Reader] = [day_first, month_first]
    numbers: list[Reader] = [partial(_number, ",", "."), partial(_number, ".", ",")]
    # In a tie the earlier reader wins: 1918 is a number, but 19180704 is a date.
    are_digits_of_dates = any(map(_DIGITS_OF_A_DATE.fullmatch, sample))
    readers = dates + numbers if are_digits_of_dates else numbers + dates

    keys = {read: [read(value) for value in sample] for read in readers}
    unread = {read: found.count(None) for read, found in keys.items()}
    best = min(readers, key=lambda read: unread[read])
    if 3 * unread[best] >= len(sample):
        return None

    def read_otherwise(usual: Reader, other: Reader) -> str | None:
        """A value that the other reader reads differently, if it fits just as well."""
        if best is not usual or unread[other] > unread[usual]:
            return None
        pairs = zip(sample, keys[usual], keys[other], strict=True)
        return next((value for value, key, other_key in pairs if key != other_key), None)

    if read_otherwise(day_first, month_first):
        return Order(values, day_first, True, Order(values, month_first, True))
    return Order(values, best, best in dates, doubtful_number=read_otherwise(*numbers))


def _number(thousands: str, point: str, text: str) -> Key | None:
    bare = _DECORATION.sub("", text).replace("−", "-")
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+"
    if not re.fullmatch(rf"[+-]?(?=.?\d)(?:{whole})?(?:[{point}]\d+)?(?:[eE][+-]\d\d?)?", bare):
        return None
    try:
        return (Decimal(bare.replace(thousands, "").replace(point, ".")),)
    except InvalidOperation:
        return None
