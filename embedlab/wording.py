"""Grammar that sentences with computed numbers and lists share."""

import re
from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """`1 word`, `2,500 words`."""
    ending = "" if number == 1 else "s"
    return f"{number:,} {noun}{ending}"


def listed(names: Sequence[str], most: int = 20) -> str:
    """`a, b, c`. Past `most` names, `a, b and 7 more`."""
    shown = ", ".join(names[:most])
    if len(names) <= most:
        return shown
    return f"{shown} and {len(names) - most:,} more"


def listed_in_quotes(names: Sequence[str], most: int = 20) -> str:
    """`“a”, “b” and 7 more`, for a user's own words."""
    return listed([f"“{name}”" for name in names], most)


def listed_with_and(names: Sequence[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def times(number: int) -> str:
    """`once`, `twice`, `1,200 times`."""
    return {1: "once", 2: "twice"}.get(number, f"{number:,} times")


def shortened(text: str, most: int) -> str:
    """Up to `most` characters, and then an ellipsis. A word is cut only if there is no space."""
    if len(text) <= most:
        return text
    whole_words = re.match(r"(?s).*\S(?=\s)", text[: most + 1])
    return f"{whole_words[0] if whole_words else text[:most]} …"
