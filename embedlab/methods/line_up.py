"""Several methods from one list of settings, as someone typed it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from embedlab.errors import InputError
from embedlab.methods import parse_method, setting_name
from embedlab.methods.base import Method


def line_up(
    names: Iterable[str], typed: Mapping[str, str]
) -> tuple[tuple[Method, ...], frozenset[str]]:
    """The methods, and the names of those whose λ was given.

    A setting goes to every method that has it; one like `pu.rho` goes to that method, and wins.
    """
    kinds = {type(parse_method(name, {})): None for listed in names for name in listed.split(",")}
    own: dict[str, dict[str, str]] = {kind.name: {} for kind in kinds}
    for setting in sorted(typed, key=lambda setting: "." in setting):
        owner, _, name = setting.strip().lower().rpartition(".")
        taken = False
        for kind in kinds:
            if owner in ("", kind.name):
                with suppress(InputError):
                    own[kind.name][setting_name(kind, name)] = typed[setting]
                    taken = True
        if not taken:
            raise InputError(
                f"None of the methods compared ({', '.join(own)}) has a setting {setting!r}. "
                "Check its spelling, or add the method that has it."
            )
    methods = tuple(parse_method(name, settings) for name, settings in own.items())
    return methods, frozenset(name for name, settings in own.items() if "smoothing" in settings)
