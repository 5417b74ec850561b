"""Several methods from one list of settings, as someone typed it."""

from collections.abc import Iterable, Mapping

from embedlab.errors import InputError
from embedlab.methods import method_named, parse_method
from embedlab.methods.base import LAMBDA_SETTING, Method


def line_up(
    names: Iterable[str], typed: Mapping[str, str]
) -> tuple[tuple[Method, ...], frozenset[Method]]:
    """The methods, and those of them whose λ was given.

    A setting goes to every method that has it; one like `pu.rho` goes to that method, and wins.
    """
    kinds: dict[str, type[Method]] = {}
    for comma_separated in names:
        for name in comma_separated.split(","):
            kind = method_named(name)
            kinds[kind.name] = kind

    settings: dict[str, dict[str, str]] = {name: {} for name in kinds}
    # Those that name their method come last, so that they replace the general ones.
    for setting in sorted(typed, key=lambda setting: "." in setting):
        owner, _, bare_name = setting.strip().lower().rpartition(".")
        taken = False
        for name, kind in kinds.items():
            field = kind.setting_name(bare_name)
            if field is not None and owner in ("", name):
                settings[name][field] = typed[setting]
                taken = True
        if not taken:
            raise InputError(
                f"None of the methods compared ({', '.join(kinds)}) has a setting {setting!r}. "
                "Check its spelling, or add the method that has it."
            )
    methods = tuple(parse_method(name, settings[name]) for name in kinds)
    with_given_lambda = [method for method in methods if LAMBDA_SETTING in settings[method.name]]
    return methods, frozenset(with_given_lambda)
