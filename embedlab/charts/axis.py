"""The axis of a swept setting. On a log scale, zero gets a place of its own at the left."""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from embedlab.charts.style import GREY
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS
from embedlab.settings import Rule


@dataclass(frozen=True)
class SettingAxis:
    rule: Rule

    @property
    def _decades(self) -> range:
        positive = [value for value in self.rule.grid if value > 0]
        return range(math.floor(math.log10(positive[0])), math.ceil(math.log10(positive[-1])) + 1)

    def place(self, value: float) -> float:
        if not self.rule.logarithmic:
            return value
        return math.log10(value) if value > 0 else self._decades[0] - 0.8

    def places(self, values: Sequence[float]) -> list[float]:
        return [self.place(value) for value in values]

    def layout(self) -> dict[str, Any]:
        if not self.rule.logarithmic:
            return {"title": self.rule.label, "zeroline": False}
        ticks = [10.0**decade for decade in self._decades]
        if 0 in self.rule.grid:
            ticks.insert(0, 0.0)
        return {
            "title": f"{self.rule.label} (log scale)",
            "tickvals": self.places(ticks),
            "ticktext": [_tick_label(tick) for tick in ticks],
            "range": [self.place(ticks[0]) - 0.25, self.place(ticks[-1]) + 0.25],
            "zeroline": False,
        }

    def line(
        self,
        values: Sequence[float],
        y: Sequence[Any],
        name: str,
        colour: str,
        previews: Container[float] = (),
        form: str = ".3~f",
    ) -> dict[str, Any]:
        """A curve whose hover names the setting's value. A preview's point is hollow."""
        symbols = ["circle-open" if value in previews else "circle" for value in values]
        labels = [
            self.rule.spell(value) + (" (preview)" if value in previews else "") for value in values
        ]
        return {
            "x": self.places(values),
            "y": list(y),
            "customdata": list(values),
            "text": labels,
            "name": name,
            "mode": "lines+markers",
            "line": {"color": colour, "width": 1.5},
            "marker": {"size": 6, "symbol": symbols},
            "hovertemplate": f"%{{text}}: %{{y:{form}}}",
        }

    @property
    def meta(self) -> dict[str, Any] | None:
        """Tells the λ view where each step lies, so that it can move the chart's first shape."""
        return {"lambdaPlaces": self.places(LAMBDAS)} if self.rule.grid == LAMBDAS else None

    def mark(self, value: float) -> dict[str, Any]:
        """A vertical line at the chosen value."""
        x = self.place(value)
        return {
            "type": "line",
            "x0": x,
            "x1": x,
            "y0": 0,
            "y1": 1,
            "yref": "paper",
            "line": {"color": GREY, "width": 2},
            "label": {
                "text": "chosen",
                "textposition": "start",
                "textangle": 0,
                "xanchor": "right" if value == self.rule.grid[-1] else "left",
                "yanchor": "bottom",
                "padding": 4,
            },
        }


def _tick_label(tick: float) -> str:
    """Small decades as powers of ten, so that eight labels fit under a narrow chart."""
    return f"10<sup>−{-math.log10(tick):.0f}</sup>" if 0 < tick < 0.01 else f"{tick:g}"


LAMBDA_AXIS = SettingAxis(LAMBDA_RULE)
