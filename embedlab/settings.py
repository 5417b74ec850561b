"""Settings are frozen dataclasses whose fields declare their own range and meaning.

One declaration serves validation, `--set NAME=VALUE` and the app's widgets.
"""

import dataclasses
import math
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

from embedlab.checks import to_number
from embedlab.errors import InputError


@dataclass(frozen=True)
class Rule:
    """What one setting may be. Its type is that of its default."""

    default: Any
    label: str
    help: str
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()
    grid: tuple[float, ...] = ()
    """The values that a sweep tries unless it is given others."""
    logarithmic: bool = False
    """Whether its values are best seen, and averaged, on a log scale."""
    alias: str = ""
    """What flags and JSON call it, if not its own name."""
    subject: str = ""
    """What a verdict calls the act of changing it, such as “Smoothing”."""
    off: float | None = None
    """The value that a sweep measures against, if that is not the default."""
    anchors: tuple[float, ...] = ()
    """The values to solve for. An SVD between two of them can be previewed from theirs."""

    @property
    def reference(self) -> Any:
        """The value that a sweep measures its gains against."""
        return self.default if self.off is None else self.off

    @property
    def name(self) -> str:
        """The label, for the middle of a sentence."""
        is_ordinary_word = self.label[1:2].islower()  # Unlike “PMI shift”.
        if is_ordinary_word:
            return self.label[0].lower() + self.label[1:]
        return self.label

    def spell(self, value: Any, digits: int | None = None) -> str:
        """The setting with a value: `λ = 0.001`, or `λ ≈ 0.002` for a rounded step of its grid."""
        if digits and isinstance(value, float):
            return f"{self.name} = {value:.{digits}g}"
        sign = "≈" if self._is_rounded(value) else "="
        return f"{self.name} {sign} {self.figure(value)}"

    def figure(self, value: Any) -> str:
        """A value as every sentence, label and table shows it.

        The data never support more than a digit on a log scale, so a step such as 0.00193 is
        0.002. It gets a second digit only where it would be taken for another step: 0.0014.
        """
        if not isinstance(value, float):
            return str(value)
        digits = 3
        if self._is_rounded(value):
            digits = 1 if self._steps_by_digit[f"{value:.1g}"] == 1 else 2
        return format(Decimal(f"{value:.{digits}g}"), "f")

    @cached_property
    def _steps_by_digit(self) -> Counter[str]:
        return Counter(f"{step:.1g}" for step in self.grid)

    def _is_rounded(self, value: Any) -> bool:
        is_step = self.logarithmic and value in self.grid
        return is_step and not math.isclose(value, float(f"{value:.3g}"))

    def check(self, value: object) -> Any:
        """The value as the setting's own type, so that 1 and 1.0 are the same λ."""
        if self.choices:
            if not isinstance(value, str) or value not in self.choices:
                options = ", ".join(map(repr, self.choices))
                raise InputError(f"{self.label} must be one of {options}, not {value!r}.")
            return value
        kind = type(self.default)
        number = float(value) if isinstance(value, bool) else to_number(value)  # False is “off”.
        if number is not None and self.low <= number <= self.high:
            number += 0.0  # This turns -0.0 into 0.0.
            if kind is float or number.is_integer():
                return kind(number)
        wanted = "a whole number" if kind is int else "a number"
        raise InputError(
            f"{self.label} must be {wanted} from {self.low:,} to {self.high:,}, not {value!r}."
        )

    def parse(self, text: str) -> Any:
        """The value that someone typed."""
        text = text.strip().lower()
        try:
            number = float(text)
        except ValueError:
            return self.check(text)
        return self.check(int(number) if number.is_integer() else number)


def setting(default: Any, label: str, help: str, **limits: Any) -> Any:
    """A dataclass field with a `Rule`: give `low`, `high` and `grid`, or `choices`."""
    rule = Rule(default, label, help, **limits)
    return dataclasses.field(default=default, metadata={"rule": rule})


def _rule_of(field: "dataclasses.Field[Any]") -> Rule:
    """A plain field in someone's own method may be any number."""
    if "rule" in field.metadata:
        return field.metadata["rule"]
    return Rule(field.default, label=field.name, help="", low=-math.inf, high=math.inf)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Checks every field once, so that the code behind it can trust its input."""

    def __post_init__(self) -> None:
        for name, rule in self.rules().items():
            object.__setattr__(self, name, rule.check(getattr(self, name)))

    @classmethod
    def rules(cls) -> dict[str, Rule]:
        """Each setting's rule, by the setting's name."""
        return {field.name: _rule_of(field) for field in dataclasses.fields(cls)}

    @classmethod
    def with_default(cls, name: str, default: Any) -> Any:
        """One of these settings as a field for a subclass that wants another default."""
        rule = dataclasses.replace(cls.rules()[name], default=default)
        return dataclasses.field(default=default, metadata={"rule": rule})

    @classmethod
    def setting_name(cls, typed: str) -> str | None:
        """The field that a user means: `lambda` and `λ` are both `smoothing`."""
        name = typed.strip().lower().replace("-", "_").replace("ρ", "rho")
        for field, rule in cls.rules().items():
            if name and name in (field, rule.alias, rule.label):
                return field
        return None

    def but(self, name: str, value: Any) -> Self:
        """The same settings, with one of them changed."""
        return dataclasses.replace(self, **{name: value})

    def changed(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        rules = self.rules()
        values = dataclasses.asdict(self)
        return {name: value for name, value in values.items() if value != rules[name].default}
