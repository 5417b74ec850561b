"""Checks of the plain arguments that public functions take: numbers, words, choices and paths.

Each accepts what is plainly meant, such as "5" for 5, and gives it back as the type that the code
behind it expects. Anything else gets an `InputError` that names the argument. The checks of
corpora, methods and stores build on these, in `analysis/arguments.py`.
"""

import os
from collections.abc import Iterable, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np

from embedlab.errors import InputError
from embedlab.progress import Progress, silent

Choice = TypeVar("Choice")

FileName: TypeAlias = str | os.PathLike[str]


def wrong_argument(name: str, wanted: str, given: object) -> InputError:
    """The error for an argument that is not what it must be."""
    shown = repr(given)
    if len(shown) > 40 or "\n" in shown:
        shown = f"a value of type {type(given).__name__}"
    return InputError(f"`{name}` must be {wanted}, not {shown}.")


def to_number(given: object) -> float | None:
    """The number that is meant by 5, 5.0 or "5", or else None. True and False are not numbers."""
    if isinstance(given, bool) or not isinstance(given, Real | str):
        return None
    try:
        return float(given)
    except (ValueError, OverflowError):
        return None


def as_integer(name: str, given: object, wanted: str = "a whole number") -> int:
    """A whole number of any size or sign."""
    if isinstance(given, int | np.integer) and not isinstance(given, bool):
        return int(given)  # A float would round a very large one, such as a seed.
    number = to_number(given)
    if number is None or not number.is_integer():
        raise wrong_argument(name, wanted, given)
    return int(number)


def as_whole_number(name: str, given: object, low: int = 1, high: int | None = None) -> int:
    """A whole number from `low` to `high`."""
    limits = f"of {low:,} or more" if high is None else f"from {low:,} to {high:,}"
    wanted = f"a whole number {limits}"
    number = as_integer(name, given, wanted)
    if number < low or (high is not None and number > high):
        raise wrong_argument(name, wanted, given)
    return number


def as_amount(name: str, given: object) -> float:
    """A number that is not negative."""
    number = to_number(given)
    if number is None or not number >= 0:  # NaN fails every comparison.
        raise wrong_argument(name, "a number of 0 or more", given)
    return number


def as_boolean(name: str, given: object) -> bool:
    """True or False. A string is refused, because Python would take "no" for true."""
    if given is None:
        return False
    if isinstance(given, int | np.integer | np.bool_) and given in (0, 1):
        return bool(given)
    raise wrong_argument(name, "True or False", given)


def as_choice(name: str, given: object, choices: Sequence[Choice]) -> Choice:
    """One of a few strings, or None if that is among the choices."""
    if given is None or isinstance(given, str):
        for choice in choices:
            if given == choice:
                return choice
    raise wrong_argument(name, " or ".join(map(repr, choices)), given)


def as_string(name: str, given: object) -> str:
    """One string, such as a word or the name of a field."""
    if not isinstance(given, str):
        raise wrong_argument(name, "a string", given)
    return given


def as_optional_string(name: str, given: object) -> str | None:
    """One string, or None."""
    return None if given is None else as_string(name, given)


def as_tuple(given: Any) -> tuple[Any, ...]:
    """Several items. None stands for no items, and a single item or a string for a list of one."""
    if given is None:
        return ()
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        return tuple(given)
    return (given,)


def as_strings(name: str, given: object) -> tuple[str, ...]:
    """Any number of strings, such as words."""
    items = as_tuple(given)
    for item in items:
        if not isinstance(item, str):
            raise wrong_argument(name, "a string or a list of strings", item)
    return items


def as_path(name: str, given: object) -> Path:
    """The path of a file or a folder, which need not exist."""
    if not isinstance(given, str | os.PathLike) or "\0" in str(given):
        raise wrong_argument(name, "a path", given)
    return Path(given)


def as_progress(given: object) -> Progress:
    """The function that is told of progress. With None or False, nothing is reported."""
    if given is None or given is False:
        return silent
    if not callable(given):
        wanted = "a function of a stage and the share that is done, such as `print`"
        raise wrong_argument("progress", wanted, given)
    return given
