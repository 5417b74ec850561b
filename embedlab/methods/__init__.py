"""One file a method, and the table that names them all."""

from collections.abc import Mapping

from embedlab.errors import InputError
from embedlab.methods.base import Method
from embedlab.methods.blend import Blend
from embedlab.methods.cds import Cds
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.discount import Discount
from embedlab.methods.fasttext import FastText
from embedlab.methods.glove import Glove
from embedlab.methods.ppmi import Ppmi
from embedlab.methods.pu import Pu
from embedlab.methods.sgns import Sgns
from embedlab.methods.subword import Subword

METHODS: dict[str, type[Method]] = {
    method.name: method
    for method in (
        Dirichlet,
        Ppmi,
        Cds,
        Discount,
        Pu,
        Glove,
        Sgns,
        FastText,
        Subword,
        Blend,
    )
}


def setting_name(kind: type[Method], typed: str) -> str:
    """The field that a user means, or a message that lists those there are."""
    name = kind.setting_name(typed)
    if name is None:
        raise InputError(
            f"The method {kind.name} has no setting {typed!r}. It has: {', '.join(kind.rules())}."
        )
    return name


def as_method(given: object) -> Method:
    """A method from what a user is likely to pass: itself, its class or its name."""
    if isinstance(given, str):
        return parse_method(given, {})
    if isinstance(given, type) and issubclass(given, Method):
        return given()
    if not isinstance(given, Method):
        raise InputError(
            "Give the method as in `embedlab.Dirichlet(smoothing=1e-3)`, or by its name "
            f"({', '.join(METHODS)}), not as {type(given).__name__}."
        )
    return given


def method_named(name: str) -> type[Method]:
    """The kind of method that a user means, or a message that lists those there are."""
    kind = METHODS.get(name.strip().lower())
    if kind is None:
        raise InputError(f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.")
    return kind


def parse_method(name: str, typed: Mapping[str, str]) -> Method:
    """A method from its name and its settings as someone typed them."""
    kind = method_named(name)
    texts = {setting_name(kind, setting): text for setting, text in typed.items()}
    rules = kind.rules()
    return kind(**{setting: rules[setting].parse(text) for setting, text in texts.items()})
