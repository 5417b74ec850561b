"""Scores against λ, or against any swept setting."""

from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go

from embedlab.analysis.tuning.sweep import Sweep
from embedlab.charts.axis import SettingAxis
from embedlab.charts.style import BLUE, GREEN, GREY, PALETTE, colour_of, faint, figure, plain
from embedlab.evaluation.planted_scores import AMONG_SOURCES, SEEN, as_rank
from embedlab.evaluation.scores import PLAIN

HOW_TO_READ = (
    "Up is better. The shaded band is the 95% interval of the difference from the dashed line: "
    "where it clears that line, the difference is more than noise. Hollow points are previews."
)

RANK = "Rank of the true meaning"


def main_curve(
    sweep: Sweep,
    name: str = "",
    *,
    finished: bool = True,
    others: Mapping[str, Sweep] | None = None,
    label: str = "",
    height: int = 380,
) -> go.Figure:
    """The score that the verdict goes by, or the one named, with its band against the reference.

    `others` overlay it, and `label` then tells it from them. Up is always better.
    """
    axis, name = SettingAxis(sweep.rule), name or sweep.main
    # A larger text has more words to rank among, so ranks on different texts share no scale.
    relative = sweep.planted and bool(others)
    scale = _Scale(sweep, name, relative)
    traces, shapes, notes = [], [axis.mark(sweep.chosen)], []
    if scale.reference is not None:
        traces += _band(scale)
        notes.append(_reference_note(scale))

    sweeps = {label: sweep, **(others or {})}
    for (title, each), colour in zip(sweeps.items(), PALETTE, strict=False):
        line = _line(_Scale(each, name, relative), title, colour)
        traces.append(line | {"showlegend": bool(others)})

    if finished and sweep.curve() and sweep.recommendation.helps:
        shapes.append(_plateau(*axis.places(sweep.recommendation.plateau)))
        traces.append(_star(scale))
    return figure(
        traces,
        axis.layout(),
        scale.y_axis(),
        shapes=shapes,
        annotations=notes,
        meta=axis.meta,
        showlegend=bool(others),
        legend_traceorder="normal",
        height=height,
    )


def part_curves(sweep: Sweep) -> go.Figure:
    """A curve for each test set, or for each group of planted words that have vectors."""
    axis = SettingAxis(sweep.rule)
    y_axis: dict[str, Any] = {"title": "Spearman's ρ"}
    if sweep.planted:
        names = [*SEEN.values(), AMONG_SOURCES]
        y_axis = {
            "title": RANK,
            "type": "log",
            "autorange": "reversed",
            "tickvals": [1, 3, 10, 30, 100, 300, 1000, 3000],
        }
    else:
        names = [score.name for point in sweep.scores[:1] for score in point.sets]
    traces = [_line(_Scale(sweep, name), name, colour_of(name)) for name in names]
    mark = axis.mark(sweep.chosen)
    return figure(
        traces, axis.layout(), y_axis, shapes=[mark], meta=axis.meta, showlegend=True, height=340
    )


class _Scale:
    """How one score of a sweep is drawn: as ρ, as a rank, or as a rank's `relative` gain."""

    def __init__(self, sweep: Sweep, name: str, relative: bool = False) -> None:
        self.sweep, self.name, self.relative = sweep, name, relative
        self.axis = SettingAxis(sweep.rule)
        self.scores = {value: point.value for value, point in sweep.curve(name).items()}
        self.reference = self.scores.get(sweep.reference)

    def height(self, score: float) -> float | None:
        """None while a relative score lacks its reference."""
        if not self.sweep.planted:
            return score
        if not self.relative:
            return as_rank(score)
        return None if self.reference is None else 1 - as_rank(score - self.reference)

    @property
    def number_format(self) -> str:
        if self.relative:
            return "+.0%"
        return ".0f" if self.sweep.planted else ".3f"

    def y_axis(self) -> dict[str, Any]:
        if self.relative:
            reference = self.sweep.rule.spell(self.sweep.reference)
            return {"title": f"Nearer than at {reference}", "tickformat": "+.0%", "zeroline": False}
        if self.sweep.planted:
            return {"title": RANK, "autorange": "reversed"}
        return {"title": "Plain mean of ρ" if self.name == PLAIN else "Agreement with people (ρ)"}


def _line(scale: _Scale, title: str, colour: str) -> dict[str, Any]:
    sweep = scale.sweep
    values = list(scale.scores)
    if sweep.planted:
        values = [value for value in values if sweep.at(value).groups[scale.name].shown_rank]
    heights = [scale.height(scale.scores[value]) for value in values]
    return scale.axis.line(
        values, heights, plain(title), colour, sweep.previews, scale.number_format
    )


def _band(scale: _Scale) -> list[dict[str, Any]]:
    """The band's two edges, and the dashed line of the reference that it may clear."""
    sweep, level = scale.sweep, scale.reference
    assert level is not None
    gains = [sweep.gain(value, scale.name) for value in scale.scores]
    lows = [scale.height(level + gain.low) for gain in gains if gain]
    highs = [scale.height(level + gain.high) for gain in gains if gain]
    places = scale.axis.places(list(scale.scores))
    silent = {"mode": "lines", "hoverinfo": "skip", "showlegend": False}
    edge = silent | {"x": places, "line": {"width": 0}}
    fill = {"fill": "tonexty", "fillcolor": faint(BLUE, 0.2), "name": "95% band"}
    dashed = {
        "x": scale.axis.places([sweep.values[0], sweep.values[-1]]),
        "y": [scale.height(level)] * 2,
        "name": sweep.rule.spell(sweep.reference),
        "line": {"color": GREY, "dash": "dash"},
    }
    return [edge | {"y": lows}, edge | {"y": highs} | fill, silent | dashed]


def _reference_note(scale: _Scale) -> dict[str, Any]:
    """The label at the right end of the dashed line."""
    sweep = scale.sweep
    assert scale.reference is not None
    return {
        "text": sweep.rule.spell(sweep.reference),
        "x": 1,
        "xref": "paper",
        "y": scale.height(scale.reference),
        "xanchor": "right",
        "yanchor": "bottom",
        "showarrow": False,
    }


def _star(scale: _Scale) -> dict[str, Any]:
    best = scale.sweep.recommended
    height = scale.height(scale.scores[best])
    point = scale.axis.line([best], [height], "Best", GREEN, form=scale.number_format)
    marker = {"symbol": "star", "size": 15, "color": GREEN}
    return point | {"mode": "markers", "marker": marker, "showlegend": False}


def _plateau(low: float, high: float) -> dict[str, Any]:
    """A green strip behind the values that are as good as the best, named above the plot."""
    return {
        "type": "rect",
        "x0": low - 0.05,
        "x1": high + 0.05,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "fillcolor": faint(GREEN, 0.1),
        "line": {"width": 0},
        "layer": "below",
        "label": {"text": "as good", "textposition": "top center", "yanchor": "bottom"},
    }
