"""Dates as tables and archives write them. pandas reads them, once nothing is left to guess."""

import re
from datetime import UTC, datetime
from functools import lru_cache

Date = tuple[int, ...]
"""A year, a month and a day, as far as they are given. A Unix time goes on to its second."""

FIRST_SHORT_YEAR = 1930
"""Excel takes two digits for a year from 1930 to 2029."""

_NAME_OF_DATES = re.compile(r"(?i)dat[aeou]|time|created|posted|publish|utc|epoch|fecha|_at$|^ts$")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")
_TIME_OF_DAY = re.compile(
    r"(?:,? (?:at )?|T)\d\d?:\d\d[\d:.]*(?i: ?[ap]m)?(?: ?(?:Z|[A-Z]{1,3}T|UTC))?(?: ?[+-][\d:]+)?"
)
_WEEKDAY = re.compile(r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_ONLY_A_DATE = re.compile(rf"(?i)(?:[\d ,./-]|{_MONTH}|st|nd|rd|th|of){{4,40}}+")
_FULL_YEAR = re.compile(r"(?<!\d)\d{4}(?:\d{4})?(?!\d)")
_SHORT_YEAR = re.compile(
    rf"(?i)(\d\d?[-/.] ?\d\d?[-/.] ?|(?:\d\w*[-. ]+)?{_MONTH}[-., ]+(?:\d\w*[-, ]+)?)(\d\d)"
)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?")
_PARTS_GIVEN = {"Y": 1, "A": 1, "M": 2, "D": 3}
"""By the first letter of pandas' name for the length of a period."""


def is_name_of_dates(name: str) -> bool:
    """Only a field's name tells a Unix time from any other number of ten digits."""
    return bool(_NAME_OF_DATES.search(name))


def has_short_year(text: str) -> bool:
    return bool(_SHORT_YEAR.fullmatch(_without_time(text)))


def read_date(text: str, day_first: bool, unix_time: bool) -> Date | None:
    """The day as it is written, whatever its time zone, or None if `text` is no date."""
    seconds = _UNIX_TIME.fullmatch(text)
    if seconds and unix_time:
        return datetime.fromtimestamp(int(seconds[1]), UTC).timetuple()[:6]
    day = _without_time(text)
    return _read_day(day, day_first) if _ONLY_A_DATE.fullmatch(day) else None


def _without_time(text: str) -> str:
    return _TIME_OF_DAY.sub("", _WEEKDAY.sub("", text))


@lru_cache(maxsize=1 << 16)  # A million posts have few different days.
def _read_day(text: str, day_first: bool) -> Date | None:
    import pandas as pd

    if short := _SHORT_YEAR.fullmatch(text):
        text = f"{short[1]}{FIRST_SHORT_YEAR + (int(short[2]) - FIRST_SHORT_YEAR) % 100}"
    if not _FULL_YEAR.search(text):
        return None  # pandas would supply a year.
    if found := _YEAR_LAST.fullmatch(text):
        first, separator, second, year = found.groups()
        # Nobody puts the month first between dots.
        day, month = (first, second) if day_first or separator == "." else (second, first)
        text = f"{year}-{month}-{day}"
    try:
        period = pd.Period(text)
    except (ValueError, OverflowError):
        return None
    date = (period.year, period.month, period.day)[: _PARTS_GIVEN.get(period.freqstr[0], 0)]
    # pandas swaps a month over 12 with the day, which would hide a wrong reading of the field.
    written = _YEAR_FIRST.fullmatch(text)
    if written and date != tuple(int(part) for part in written.groups() if part):
        return None
    if text.isdigit() and text != "".join(f"{part:02}" for part in date):
        return None
    return date or None
