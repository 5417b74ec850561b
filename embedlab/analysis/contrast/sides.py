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
from embedlab.message import Flag, Message, with_flag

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
    """For each document its unit, or `NONE` if it is on neither side."""
    labels: np.ndarray
    """For each unit, its side: 0 or 1."""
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

    def __str__(self) -> str:
        return f"“{self.names[0]}” and “{self.names[1]}”"


def choose_sides(text: Selection, by: str, groups: Sequence[object], unit: str | None) -> Sides:
    """`groups` is two selections, or one list of two."""
    if not isinstance(by, str) or not isinstance(unit, str | None):
        raise InputError('Name fields by strings, as in contrast(corpus, by="party", unit="name").')
    fields, tokens = text.fields, text.document_sizes
    field = find_field(fields, by)
    first, second = _names(field, tokens, [where.spell(field, group) for group in groups])
    on_first, on_second = (where.Condition(field, name).documents for name in (first, second))
    if both := np.count_nonzero(on_first & on_second):
        raise InputError(
            f"{both:,} documents are in both “{first}” and “{second}”. A range includes both its "
            "ends, so choose sides that do not overlap."
        )
    chosen = on_first | on_second
    owner = find_field(fields, unit) if unit else None
    owners = np.arange(len(tokens))
    if owner:  # A document with no value is a unit of its own.
        owners = np.where(owner.codes == NONE, len(owner.values) + owners, owner.codes)
    kinds, numbers = np.unique((2 * owners + on_second)[chosen], return_inverse=True)
    units = np.full(len(tokens), NONE)
    units[chosen] = numbers
    notices = _notices(fields, owner, chosen, on_second, kinds)
    sides = Sides(
        field.name, (first, second), owner.name if owner else None, units, kinds % 2, notices
    )
    if min(sides.sizes) < LEAST_UNITS:
        if owner:
            remedy = Message("Shuffle smaller units (", Flag("--unit"), ")")
        else:
            remedy = Message("Choose shorter documents (", Flag("--documents"), ")")
        raise InputError(
            f"There are too few {sides.noun} to tell a difference from chance: {sides.sizes[0]:,} "
            f"in “{first}” and {sides.sizes[1]:,} in “{second}”. Each side needs {LEAST_UNITS}. "
            + Message(remedy, ", or larger sides.")
        )
    return sides


def _names(field: Field, tokens: np.ndarray, groups: Sequence[str]) -> Sequence[str]:
    if len(groups) == 1:
        groups = list(map(where.quoted, where.items(field, groups[0])))
    elif not groups and (field.order or len(field.used) == 2):
        groups = natural_groups(field, tokens, 2)
    if len(groups) != 2:
        raise InputError(
            f"A contrast takes two sides, and {where.describe_values(field)}. "
            + (
                with_flag("Name two values or ranges", "--groups")
                if len(field.used) > 1
                else "Choose another field."
            )
        )
    return groups


def _notices(
    fields: Sequence[Field],
    owner: Field | None,
    chosen: np.ndarray,
    side: np.ndarray,
    kinds: np.ndarray,
) -> tuple[str, ...]:
    notices = []
    if left_out := np.count_nonzero(~chosen):
        notices.append(f"Documents on neither side, which only help to train: {left_out:,}.")
    if owner is None:
        if larger := next((f for f in fields if _is_larger_unit(f, chosen, side)), None):
            notices.append(
                f"Documents with the same “{larger.name}” are on the same side, so a difference "
                "may be the habit of a few of those. To rule that out, shuffle by "
                + with_flag(f"“{larger.name}”", "--unit")
            )
        return tuple(notices)
    if split := len(kinds) - len(np.unique(kinds // 2)):
        notices.append(f"Values of “{owner.name}” on both sides, counted once on each: {split:,}.")
    if alone := np.count_nonzero(owner.codes[chosen] == NONE):
        notices.append(f"Documents with no “{owner.name}”, shuffled one by one: {alone:,}.")
    return tuple(notices)


def _is_larger_unit(field: Field, chosen: np.ndarray, side: np.ndarray) -> bool:
    """Whether its values have several documents each and keep to one side, as authors do."""
    first, second = (set(field.codes[chosen & (side == n)].tolist()) - {NONE} for n in (0, 1))
    enough = min(len(first), len(second)) >= LEAST_UNITS
    values = len(first | second)
    return enough and 2 * values <= chosen.sum() and 10 * len(first & second) <= values
