"""The records in JSON, however a program has laid them out."""

import json
import re
from collections.abc import Iterator
from typing import Any

from embedlab.tabular.text_column import TEXT_NAME

KEY = "key"
"""The field for the name under which a record stood."""
_SPACE = re.compile(r"\s*")


class Scalar(str):
    """A number or a truth value, as it is written. It can be a field, but never the text."""


def records(text: str, wanted: str | None) -> Iterator[object]:
    """The values that follow each other in `text`, or the records in its one value."""
    decoder = json.JSONDecoder(strict=False, parse_int=Scalar, parse_float=Scalar)
    first = at = _after_space(text, 0)
    while at < len(text):
        value, end = decoder.raw_decode(text, at)
        is_first = at == first
        at = _after_space(text, end)
        if is_first and at == len(text):
            yield from _items(value, wanted or "")
        else:
            yield value


def _items(value: object, wanted: str) -> list[Any]:
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    lists = {k: v for k, v in value.items() if isinstance(v, list) and v and isinstance(v[0], dict)}
    if len(lists) == 1 and "text" not in value:  # {"data": [records]}
        return next(iter(lists.values()))
    if rows := _transposed(value):
        return rows
    # A field such as `a.text` asks for one record's text alone.
    if any(TEXT_NAME.fullmatch(key) or f"{wanted}.".startswith(f"{key}.") for key in value):
        return [value]
    if lists:  # {"train": [records], "test": [records]}
        return [_keyed(key, record) for key, items in lists.items() for record in items]
    nested = [item for item in value.values() if isinstance(item, dict)]
    if _are_records(value):
        return [_keyed(key, record) for key, record in value.items()]
    inner = [item for item in nested if _are_records(item)]
    return _items(inner[0], wanted) if len(inner) == 1 else [value]


def _are_records(value: dict[str, Any]) -> bool:
    """Whether the keys name records, as in `{"a": {"text": …}, "b": {…}}`, and not fields."""
    items = list(value.values())
    if len(items) > 1 and all(isinstance(item, dict) for item in items):
        return 2 * sum(not items[0].keys().isdisjoint(item) for item in items) > len(items)
    named = len(items) > 20 or all(re.search(r"\d", key) for key in value)
    return len(items) > 1 and named and all(isinstance(item, str | list) for item in items)


def _transposed(value: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a table that was saved by column, as pandas and R do."""
    columns = list(value.values())
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        return [dict(zip(map(str, names), r, strict=False)) for r in rows if isinstance(r, list)]
    if all(isinstance(one, dict) and all(map(str.isdecimal, one)) for one in columns):
        labels = dict.fromkeys(label for column in columns for label in column)
        return [{name: column.get(n) for name, column in value.items()} for n in labels]
    even = all(isinstance(one, list) and len(one) == len(columns[0]) for one in columns)
    if even and any(map(TEXT_NAME.fullmatch, value)):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return []


def _keyed(key: str, record: object) -> dict[str, Any]:
    return {KEY: Scalar(key)} | (record if isinstance(record, dict) else {"text": record})


def _after_space(text: str, at: int) -> int:
    space = _SPACE.match(text, at)
    return space.end() if space else at
