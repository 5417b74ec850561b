"""The λ view: parts that the browser redraws as λ moves, in the app and in a report alike.

A part is a JavaScript function and the data that Python has made for it. The data hold an entry
for each of the 44 steps of λ, and None for a step that is not computed yet.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

FILES = {
    "slider": ("slider",),
    "resting": ("slider",),
    "sentence": ("lists",),
    "table": ("lists",),
    "wordLines": ("lists",),
    "bars": ("bars",),
    "wordMap": ("map", "paint"),
}


@dataclass(frozen=True)
class Part:
    function: str
    data: dict[str, Any]


@cache
def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def script(*files: str) -> str:
    """There is no build step: the files are joined, and share one scope."""
    return "\n".join(source(f"{name}.js") for name in dict.fromkeys(("core", *files)))
