"""The call that makes a plan, spelled as Python and as a command."""

from dataclasses import dataclass, field
from typing import Any

from embedlab.methods.base import Method

_COMMANDS = {"project": "map"}
_REPEATED = {
    "pairs": "--pairs",
    "words": "--word",
    "vectors": "--vectors",
    "groups": "--groups",
    "sentences": "--sentence",
}
_OWN_FLAGS = ("lambda", "window", "dim", "min_count")


@dataclass(frozen=True)
class Call:
    """`embedlab.function(corpus, *words, method, **options)`. An empty option is left out."""

    function: str
    method: Method | tuple[Method, ...] | None
    options: dict[str, Any] = field(default_factory=dict)
    words: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    """What only the command needs."""

    def python(self) -> str:
        if isinstance(self.method, tuple):
            method = [f"[{', '.join(map(_constructor, self.method))}]"]
        else:
            method = [_constructor(self.method)] if self.method else []
        named = (f"{name}={value!r}" for name, value in self._given().items())
        arguments = ("corpus", *map(repr, self.words), *method, *named)
        return f"embedlab.{self.function}({', '.join(arguments)})"

    def command(self, corpus: list[str]) -> list[str]:
        """`corpus` is the files, with the options that read and slice them."""
        words = ["embedlab", _COMMANDS.get(self.function, self.function), *corpus, *self.words]
        if isinstance(self.method, tuple):
            for method in self.method:
                words += ["--method", method.name, *_setting_flags(method, f"{method.name}.")]
        elif self.method:
            words += ["--method", self.method.name, *_setting_flags(self.method)]
        for name, value in self._given().items():
            words += _option_flags(name, value)
        return [*words, *self.flags]

    def _given(self) -> dict[str, Any]:
        """The options that are not empty, with lists for tuples, as a user would type them."""
        given = {}
        for name, value in self.options.items():
            if value not in (None, ()):
                given[name] = list(value) if isinstance(value, tuple) else value
        return given


def _constructor(method: Method) -> str:
    settings = ", ".join(f"{name}={value!r}" for name, value in method.changed().items())
    return f"embedlab.{type(method).__name__}({settings})"


def _setting_flags(method: Method, owner: str = "") -> list[str]:
    flags = []
    for name, value in method.changed().items():
        typed = owner + (method.rules()[name].alias or name)
        if typed in _OWN_FLAGS:
            flags += [f"--{typed.replace('_', '-')}", str(value)]
        else:
            flags += ["--set", f"{typed}={value}"]
    return flags


def _option_flags(name: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        switch = name.replace("_", "-")
        return [f"--{switch}" if value else f"--no-{switch}"]
    if name in _REPEATED:
        return [word for item in value for word in (_REPEATED[name], item)]
    flag = f"--{name.replace('_', '-')}"
    if isinstance(value, list):
        return [flag, ",".join(map(str, value))]
    return [flag, str(value)]
