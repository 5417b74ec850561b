"""Where each annotation of an ELAN file stands in time.

An aligned annotation starts at a time slot, which may have no time of its own. Any other refers to
its parent, and names the sibling that comes before it.
"""

from typing import NamedTuple

from lxml import etree


class Place(NamedTuple):
    start: tuple[int, int]
    """The time in milliseconds, and the number of its slot."""
    utterance: int
    """The number of the aligned annotation that it belongs to."""
    steps: tuple[int, ...] = ()
    """Its rank among its siblings, at each level below that."""


_DEEPEST = 20


def places(root: etree._Element) -> dict[etree._Element, Place]:
    slots, time = {}, 0
    for number, slot in enumerate(root.iterfind("TIME_ORDER/TIME_SLOT")):
        value = slot.get("TIME_VALUE", "")
        time = int(value) if value.isdecimal() and len(value) < 20 else time
        slots[slot.get("TIME_SLOT_ID")] = time, number
    annotations = root.findall("TIER/ANNOTATION/*")
    numbers = {one.get("ANNOTATION_ID", ""): number for number, one in enumerate(annotations)}
    ranks = _ranks(annotations)

    def place(number: int) -> Place:
        steps: list[int] = []
        while len(steps) < _DEEPEST and annotations[number].get("ANNOTATION_REF") in numbers:
            steps.append(ranks.get(annotations[number], 0))
            number = numbers[annotations[number].get("ANNOTATION_REF")]
        start = slots.get(annotations[number].get("TIME_SLOT_REF1"), (time, len(slots)))
        return Place(start, number, tuple(reversed(steps)))

    return {one: place(number) for number, one in enumerate(annotations)}


def _ranks(annotations: list[etree._Element]) -> dict[etree._Element, int]:
    following = {one.get("PREVIOUS_ANNOTATION"): one for one in annotations}
    following.pop(None, None)
    ranks = {}
    for first in annotations:
        if first.get("PREVIOUS_ANNOTATION") is not None:
            continue
        rank, identity = 0, first.get("ANNOTATION_ID")
        while identity in following:
            sibling = following.pop(identity)
            rank += 1
            ranks[sibling] = rank
            identity = sibling.get("ANNOTATION_ID")
    return ranks
