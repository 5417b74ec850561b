"""The two sides of a contrast, and the units over which their labels are shuffled."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from embedlab.analysis.pipeline import Selection
from embedlab.corpus.fields import where
from embedlab.corpus.fields.fields import NONE, Field, find_field
from embedlab.corpus.fields.groups import natural_groups
from embedlab.errors import InputError
from embedlab.message import Flag, Message, joined, with_flag

LEAST_UNITS = 5
"""On each side, for a contrast and for each word in it."""


@dataclass(frozen=True, eq=False)
class Sides:
    field: str
    names: tuple[str, str]
    """The values of each side, as `--where` takes them."""
    unit: str | None
    """The field whose values are shuffled, or None for documents."""
    units: np.ndarray
    """For each document that is no copy, its unit, or `NONE` if it is on neither side."""
    labels: np.ndarray
    """For each unit, its side: 0 or 1."""
    uses_by: str | None = None
    """The field, such as the speaker, by which a word's uses are shown; None for documents."""
    notices: tuple[str, ...] = ()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.units.tobytes() + self.labels.tobytes()).hexdigest()

    @property
    def noun(self) -> str:
        return f"values of “{self.unit}”" if self.unit else "documents"

    @property
    def sizes(self) -> list[int]:
        return np.bincount(self.labels, minlength=2).tolist()

    def documents(self, side: int) -> np.ndarray:
        """For each document, whether it is on this side."""
        return (self.units != NONE) & (self.labels[self.units] == side)

    def __str__(self) -> str:
        return f"“{self.names[0]}” and “{self.names[1]}”"


def choose_sides(text: Selection, by: str, groups: Sequence[object], unit: str | None) -> Sides:
    """`groups` is two selections, or one list of two. Copies of a document are left out."""
    if not isinstance(by, str) or not isinstance(unit, str | None):
        raise InputError('Name fields by strings, as in contrast(corpus, by="party", unit="name").')
    distinct = text.without_copies()
    field = find_field(distinct.fields, by)
    owner = find_field(distinct.fields, unit) if unit else None
    names = _names(field, distinct.document_sizes, [where.spell(field, each) for each in groups])
    on_first, on_second = _documents(field, names)
    chosen = on_first | on_second
    units, labels = _units(owner, chosen, on_second)
    larger = None if owner else _larger_unit(distinct.fields, on_first, on_second, LEAST_UNITS)
    uses_by = owner or larger or _larger_unit(distinct.fields, on_first, on_second, 2)

    copies = len(text.borders) - len(distinct.borders)
    about_copies = [f"Copies of an earlier document, left out: {copies:,}."] if copies else []
    notices = about_copies + _notices(field, chosen, larger)
    if owner:
        notices += _notices_about_units(owner, on_first, on_second)
    sides = Sides(
        field=field.name,
        names=names,
        unit=owner.name if owner else None,
        units=units,
        labels=labels,
        uses_by=uses_by.name if uses_by else None,
        notices=tuple(notices),
    )
    if min(sides.sizes) < LEAST_UNITS:
        raise InputError(joined([_too_few(sides), *about_copies]))
    return sides


def _names(field: Field, tokens: np.ndarray, groups: Sequence[str]) -> tuple[str, str]:
    if len(groups) == 1:
        groups = [where.quoted(item) for item in where.items(field, groups[0])]
    elif not groups and (field.order or len(field.used) == 2):
        groups = natural_groups(field, tokens, 2)
    if len(groups) == 2:
        return groups[0], groups[1]
    remedy: str = "Choose another field."
    if len(field.used) > 1:
        remedy = with_flag("Name two values or ranges", "--groups")
    raise InputError(f"A contrast takes two sides, and {where.describe_values(field)}. " + remedy)


def _documents(field: Field, names: tuple[str, str]) -> tuple[np.ndarray, np.ndarray]:
    on_first, on_second = (where.Condition(field, name).documents for name in names)
    both = np.count_nonzero(on_first & on_second)
    if both:
        raise InputError(
            f"{both:,} documents are in both “{names[0]}” and “{names[1]}”. A range includes both "
            "its ends, so choose sides that do not overlap."
        )
    return on_first, on_second


def _units(
    owner: Field | None, chosen: np.ndarray, on_second: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each document's unit, and each unit's side. An owner who is on both sides is two units."""
    owners = np.arange(len(chosen))
    if owner:  # A document with no value is a unit of its own.
        owners = np.where(owner.codes == NONE, len(owner.values) + owners, owner.codes)
    owner_and_side = 2 * owners + on_second
    distinct, numbers = np.unique(owner_and_side[chosen], return_inverse=True)
    units = np.full(len(chosen), NONE)
    units[chosen] = numbers
    return units, distinct % 2


def _too_few(sides: Sides) -> Message:
    if sides.unit:
        remedy = Message("Shuffle smaller units (", Flag("--unit"), ")")
    else:
        remedy = Message("Choose shorter documents (", Flag("--documents"), ")")
    return Message(
        f"There are too few {sides.noun} to tell a difference from chance: {sides.sizes[0]:,} in "
        f"“{sides.names[0]}” and {sides.sizes[1]:,} in “{sides.names[1]}”. Each side needs "
        f"{LEAST_UNITS}. ",
        remedy,
        ", or larger sides.",
    )


def _notices(field: Field, chosen: np.ndarray, larger: Field | None) -> list[str]:
    notices = []
    if field.order and field.order.short_year:
        notices.append(where.short_years(field))
    if not chosen.all():
        left_out = np.count_nonzero(~chosen)
        notices.append(f"Documents on neither side, which only help to train: {left_out:,}.")
    if larger:
        notices.append(
            f"Documents with the same “{larger.name}” are on the same side, so a difference may "
            "be the habit of a few of those. "
            + with_flag(f"To rule that out, shuffle by “{larger.name}”", "--unit")
        )
    return notices


def _notices_about_units(owner: Field, on_first: np.ndarray, on_second: np.ndarray) -> list[str]:
    notices = []
    on_both = len(_values(owner, on_first) & _values(owner, on_second))
    if on_both:
        notices.append(
            f"Values of “{owner.name}” on both sides, counted once on each: {on_both:,}."
        )
    alone = np.count_nonzero(owner.codes[on_first | on_second] == NONE)
    if alone:
        notices.append(f"Documents with no “{owner.name}”, shuffled one by one: {alone:,}.")
    return notices


def _larger_unit(
    fields: Sequence[Field], on_first: np.ndarray, on_second: np.ndarray, least: int
) -> Field | None:
    """A field whose values have several documents each and keep to one side, as authors do.

    It needs `least` values on each side. Of several, the one with the largest groups is taken.
    """
    documents = np.count_nonzero(on_first | on_second)
    sizes = {}
    for field in fields:
        first, second = _values(field, on_first), _values(field, on_second)
        values = len(first | second)
        keeps_to_a_side = 2 * least * len(first & second) <= values
        if min(len(first), len(second)) >= least and 2 * values <= documents and keeps_to_a_side:
            sizes[field] = values
    return min(sizes, key=sizes.__getitem__, default=None)


def _values(field: Field, documents: np.ndarray) -> set[int]:
    return set(np.unique(field.codes[documents]).tolist()) - {NONE}
