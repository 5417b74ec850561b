"""What the λ view's charts of bars hold: a fixed series, and another at each step."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from embedlab.charts.style import BLUE, GREY
from embedlab.evaluation.intervals import Interval
from embedlab.web.live import Part

Series: TypeAlias = dict[str, Any]


def series(name: str, values: Iterable[float | Interval], form: str) -> Series:
    """A bar for each value, labelled in the format `form`."""
    bars = []
    for value in values:
        figures = list(value) if isinstance(value, Interval) else [float(value)]
        bars.append([format(figures[0], form), *(round(figure, 4) for figure in figures)])
    return {"name": name, "bars": bars}


def bars(title: str, groups: Sequence[str], fixed: Series, steps: Sequence[Series | None]) -> Part:
    """Each series has a bar for each of the `groups`."""
    data = {"title": title, "groups": groups, "fixed": fixed, "steps": steps}
    return Part("bars", data | {"colours": [GREY, BLUE]})
