"""What is known about each document, such as its year or its author."""

import unicodedata
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from embedlab.corpus.fields.ordering import Key, Order, order_of
from embedlab.errors import InputError
from embedlab.message import Flag, Message
from embedlab.wording import listed_in_quotes

NONE = -1
"""The code of a document that has no value."""

LONGEST_VALUE = 200
MOST_FIELDS = 200
MOST_IN_A_MENU = 5000
_FEW_VALUES = 30

FILE, FOLDER = "file", "folder"

Values = tuple[tuple[str, str], ...]
"""One document's fields, each as its name and its value."""


def folded(text: str) -> str:
    """Letter case, width, spacing and a last full stop tell no two names or values apart."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


@dataclass(frozen=True, eq=False)
class Field:
    """Document `d` has the value `values[codes[d]]`. A slice keeps values that it does not use."""

    name: str
    values: tuple[str, ...]
    codes: np.ndarray

    def of(self, documents: slice | np.ndarray) -> "Field":
        return replace(self, codes=self.codes[documents])

    @cached_property
    def order(self) -> Order | None:
        """None unless the values are numbers or dates."""
        return order_of(self.name, self.values)

    @cached_property
    def keys(self) -> list[Key | None]:
        """Each value as a number or a date, or None if it is neither."""
        return self.order.keys if self.order else [None] * len(self.values)

    def code_of(self, value: str) -> int | None:
        """The code of the value that is spelled so, but for case and spacing."""
        return self._codes_by_spelling.get(folded(value))

    @cached_property
    def _codes_by_spelling(self) -> dict[str, int]:
        return {folded(value): code for code, value in enumerate(self.values)}

    @cached_property
    def most_commas(self) -> int:
        """In any one value."""
        return max((value.count(",") for value in self.values), default=0)

    @cached_property
    def used(self) -> list[int]:
        """The codes that some document has, in the order of their values."""

        def place(code: int) -> tuple[bool, Key, str]:
            return self.keys[code] is None, self.keys[code] or (), folded(self.values[code])

        return sorted(np.unique(self.codes[self.codes != NONE]).tolist(), key=place)

    @property
    def used_values(self) -> list[str]:
        return [self.values[code] for code in self.used]

    def totals(self, amounts: np.ndarray | None = None) -> np.ndarray:
        """For each value, its documents or the sum of their `amounts`. The last is for `NONE`."""
        places = len(self.values) + 1
        return np.bincount(self.codes % places, amounts, places).astype(np.int64)

    @cached_property
    def is_useful(self) -> bool:
        """Whether someone would cut the corpus by it: not a constant, a row's number or a title."""
        different = int(np.count_nonzero(self.totals()[:-1]))
        if different < 2:
            return False
        has_groups = different < int(np.count_nonzero(self.codes != NONE))
        if self.order is None:
            return different <= _FEW_VALUES or (has_groups and different <= MOST_IN_A_MENU)
        counts_rows = self.values[:3] in (("0", "1", "2"), ("1", "2", "3"))
        is_an_id = counts_rows or folded(self.name).endswith("id")
        return has_groups or not is_an_id


def find_field(fields: Sequence[Field], name: str) -> Field:
    for field in fields:
        if folded(field.name) == folded(name):
            return field
    names = [field.name for field in fields]
    known = f"Its fields are {listed_in_quotes(names)}." if fields else "It has none."
    message = Message(f"The corpus has no field “{name}”. {known}")
    if set(names) <= {FILE, FOLDER}:
        message += Message(
            " Fields come from a table's other columns, from a table about the files (",
            Flag("--fields"),
            "), or from their names (",
            Flag("--name-fields"),
            ").",
        )
    raise InputError(message)


def first_documents_of_files(fields: Sequence[Field], documents: int) -> np.ndarray:
    begins_a_file = np.arange(documents) == 0
    for field in fields:
        if field.name in (FILE, FOLDER):
            begins_a_file[1:] |= np.diff(field.codes) != 0
    return np.flatnonzero(begins_a_file)


class FieldCollector:
    """Takes each document's values, and keeps every different value once."""

    def __init__(self) -> None:
        self._columns: dict[str, _Column] = {}
        self._as_spelt: dict[str, _Column | None] = {}
        self._documents = 0

    @property
    def left_out(self) -> list[str]:
        return [name for name, column in self._as_spelt.items() if column is None]

    def add(self, values: Iterable[tuple[str, str]]) -> None:
        """Of two fields with one name, the first stands."""
        for name, value in values:
            column = self._column(name)
            if column and len(column.codes) <= self._documents:
                column.fill(self._documents)
                column.codes.append(column.code(value))
        self._documents += 1

    def finish(self, kept: np.ndarray) -> tuple[Field, ...]:
        """The fields of the documents that are `kept`, with those of their files last."""
        fields = []
        for column in self._columns.values():
            column.fill(self._documents)
            if column.values:
                codes = np.frombuffer(column.codes, np.int32)[kept]
                fields.append(Field(column.name, tuple(column.values), codes))
        return tuple(sorted(fields, key=lambda field: field.name in (FILE, FOLDER)))

    def _column(self, name: str) -> "_Column | None":
        if name not in self._as_spelt:
            if len(self._columns) < MOST_FIELDS or name in (FILE, FOLDER):
                self._columns.setdefault(folded(name), _Column(name))
            self._as_spelt[name] = self._columns.get(folded(name))
        return self._as_spelt[name]


class _Column:
    def __init__(self, name: str) -> None:
        self.name, self.codes = name, array("i")
        self.values: list[str] = []
        self._known = {"": NONE}

    def fill(self, documents: int) -> None:
        self.codes.extend([NONE] * (documents - len(self.codes)))

    def code(self, value: str) -> int:
        if value in self._known:
            return self._known[value]
        # A spreadsheet's date is a time at midnight.
        value = " ".join(value[:LONGEST_VALUE].split()).removesuffix(" 00:00:00")
        code = self._known.setdefault(folded(value), len(self.values))
        if code == len(self.values):
            self.values.append(value.encode(errors="replace").decode())
        return code
