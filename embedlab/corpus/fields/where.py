"""Selecting documents by a field: `party=Labour`, `party=Labour,Green` or `year=1946:1980`."""

import csv
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from typing import Any

import numpy as np

from embedlab.corpus.fields.fields import Field, find_field, folded
from embedlab.corpus.fields.ordering import Key
from embedlab.errors import InputError
from embedlab.wording import listed_in_quotes


def spell(wanted: Any) -> str:
    """A value, a list of values, a `range` or a `slice`, as `--where` takes it."""
    if isinstance(wanted, slice):
        return ":".join("" if end is None else spell(end) for end in (wanted.start, wanted.stop))
    if isinstance(wanted, range) and wanted.step == 1:
        return f"{wanted.start}:{wanted.stop - 1}"
    if isinstance(wanted, Iterable) and not isinstance(wanted, str):
        return ",".join(map(quoted, map(spell, wanted)))
    if isinstance(wanted, date):
        return str(wanted.date() if isinstance(wanted, datetime) else wanted)
    return str(wanted).removesuffix(".0") if isinstance(wanted, float) else str(wanted)


def quoted(value: str) -> str:
    """One item of a list, as in a CSV file."""
    return '"{}"'.format(value.replace('"', '""')) if "," in value or '"' in value else value


def items(field: Field, text: str) -> list[str]:
    """The values or ranges in a list. A value with a comma needs no quotes."""
    known = {folded(value) for value in field.values}
    cells = [
        cell.strip()
        for cell in next(csv.reader([" ".join(text.split())], skipinitialspace=True), [])
    ]
    found = []
    while cells:
        # The longest run of cells that is one value, such as “Smith, John” or “1,500”.
        runs = (glue.join(cells[:n]) for n in range(len(cells), 1, -1) for glue in (", ", ","))
        item = next((run for run in runs if folded(run) in known), cells[0])
        found.append(item)
        cells = cells[1 + item.count(",") - cells[0].count(",") :]
    return [item for item in found if item]


def parse(fields: Sequence[Field], condition: str) -> tuple[Field, str]:
    """The field that a condition names, and what it asks of it."""
    name, equals, wanted = condition.partition("=")
    if not equals or not wanted.strip():
        raise InputError(
            f"“{condition}” selects nothing. Write FIELD=VALUE, FIELD=A,B or FIELD=LOW:HIGH."
        )
    return find_field(fields, name), wanted.strip()


def matching(field: Field, wanted: str) -> np.ndarray:
    """For each document, whether it has one of these values."""
    chosen = np.zeros(len(field.values) + 1, bool)  # The last is for documents with no value.
    for item in [wanted] if _codes(field, wanted) is not None else items(field, wanted):
        if (codes := _codes(field, item)) is None:
            raise _unknown(field, item)
        chosen[codes] = True
    return chosen[field.codes]


def unplaced(field: Field, wanted: str) -> str | None:
    """A notice, if a range leaves out documents whose value is no number or date."""
    strays = [code for code in field.used if field.keys[code] is None]
    count = int(field.totals()[[*strays, -1]].sum())
    if not (field.order and ":" in wanted and count):
        return None
    such = (
        f", such as {listed_in_quotes([field.values[code] for code in strays], 3)}"
        if strays
        else ""
    )
    return (
        f"Documents with no number or date as their “{field.name}” were left out: {count:,}{such}."
    )


def _codes(field: Field, item: str) -> list[int] | None:
    """The values that one item stands for, or None if it is neither a value nor a range."""
    spelt = [code for code, value in enumerate(field.values) if folded(value) == folded(item)]
    if (order := field.order) is None or (spelt and field.keys[spelt[0]] is None):
        return spelt or None
    if spelt and ":" in item:  # One moment, where a key would stand for its whole day.
        return spelt
    codes = _between(field.keys, order.key, item)
    if order.doubt and codes != _between(list(map(order.doubt, field.values)), order.doubt, item):
        raise InputError(
            f"The dates in “{field.name}”, such as “{field.values[0]}”, could have the day or the "
            "month first. Select whole years, or write the dates as 2020-04-03 in the file."
        )
    return codes if codes or ":" in item else None


def _between(
    keys: Sequence[Key | None], read: Callable[[str], Key | None], item: str
) -> list[int] | None:
    """Both ends count, and either may be left out. A year or a month stands for all its days."""
    ends = item.split(":") if ":" in item else [item, item]
    low, high, *more = (read(end.strip()) if end.strip() else () for end in ends)
    if low is None or high is None or more:
        return None
    return [
        code for code, key in enumerate(keys) if key and low <= key and key[: len(high)] <= high
    ]


def describe_values(field: Field) -> str:
    values = field.used_values
    placed = [field.values[code] for code in field.used if field.keys[code]]
    if len(values) > 8 and placed:
        return f"“{field.name}” runs from {placed[0]} to {placed[-1]}"
    return f"“{field.name}” has {listed_in_quotes(values) or 'no values here'}"


def _unknown(field: Field, item: str) -> InputError:
    hint = "Write a range as LOW:HIGH." if field.order else ""
    if ":" in item and not field.order:
        hint = "Only numbers and dates have ranges."
    return InputError(
        f"No document has “{item}” as its {field.name}: {describe_values(field)}. {hint}".strip()
    )
