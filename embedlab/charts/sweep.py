"""Scores against λ, or against any swept setting."""

from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go

from embedlab.analysis.suggestion import Suggestion
from embedlab.analysis.sweep import Sweep
from embedlab.charts.axis import LAMBDA_AXIS, SettingAxis
from embedlab.charts.style import BLUE, GREEN, GREY, PALETTE, colour_of, faint, figure, plain
from embedlab.evaluation.scores import Estimate


def mean_curve(
    sweep: Sweep,
    chosen: float,
    *,
    weighted: bool = True,
    finished: bool = True,
    others: Mapping[str, Sweep] | None = None,
    name: str = "Mean ρ",
) -> go.Figure:
    """The mean with its paired band against the reference. `others` overlay it."""
    axis, means = SettingAxis(sweep.rule), _means(sweep, weighted)
    traces: list[dict[str, Any]] = []
    shapes = [axis.mark(chosen)]
    if reference := means.get(sweep.reference):
        label = f"{sweep.rule.label} = {sweep.reference:g}"
        traces += _band(axis, means, reference)
        ends = axis.places([min(sweep.rule.grid), max(sweep.rule.grid)])
        line = {"color": GREY, "dash": "dash", "width": 1.5}
        traces.append(
            {
                "x": ends,
                "y": [reference.value] * 2,
                "name": label,
                "mode": "lines",
                "line": line,
                "hoverinfo": "skip",
            }
        )
    curves = {name: means} | {
        label: _means(other, weighted) for label, other in (others or {}).items()
    }
    for (label, curve), colour in zip(curves.items(), PALETTE, strict=False):
        traces.append(
            axis.line(list(curve), [m.value for m in curve.values()], plain(label), colour)
        )
    if finished and means:
        best = sweep.recommendation
        low, high = axis.places(best.plateau)
        shapes.append(
            {
                "type": "rect",
                "x0": low - 0.05,
                "x1": high + 0.05,
                "y0": 0,
                "y1": 1,
                "yref": "paper",
                "fillcolor": faint(GREEN, 0.1),
                "line": {"width": 0},
                "layer": "below",
                "name": "Plateau",
                "showlegend": True,
            }
        )
        star = {"mode": "markers", "marker": {"symbol": "star", "size": 15, "color": GREEN}}
        traces.append(
            axis.line([best.value], [means[best.value].value], "Recommended", GREEN) | star
        )
    title = "Mean ρ, weighted by pairs" if weighted else "Plain mean of ρ"
    return figure(traces, axis.layout(), title, shapes=shapes, legend_traceorder="normal")


def set_curves(sweep: Sweep, chosen: float) -> go.Figure:
    axis = SettingAxis(sweep.rule)
    traces = [
        axis.line(
            sweep.values,
            [s.sets[n].spearman for s in sweep.scores],
            plain(first.name),
            colour_of(first.name),
        )
        for n, first in enumerate(sweep.scores[0].sets if sweep.scores else ())
    ]
    return figure(
        traces, axis.layout(), "Spearman's ρ", shapes=[axis.mark(chosen)], showlegend=True
    )


def criterion_curve(suggestion: Suggestion, chosen: float) -> go.Figure:
    curve = LAMBDA_AXIS.line(suggestion.values, suggestion.criterion, suggestion.name, BLUE)
    return figure([curve], LAMBDA_AXIS.layout(), suggestion.name, shapes=[LAMBDA_AXIS.mark(chosen)])


def _means(sweep: Sweep, weighted: bool) -> dict[float, Estimate]:
    means = (scores.weighted if weighted else scores.plain for scores in sweep.scores)
    return {value: mean for value, mean in zip(sweep.values, means, strict=True) if mean}


def _band(
    axis: SettingAxis, means: dict[float, Estimate], reference: Estimate
) -> list[dict[str, Any]]:
    """Where this band leaves the reference's line, the difference is beyond noise."""
    differences = [mean.minus(reference) for mean in means.values()]
    edge = {
        "x": axis.places(list(means)),
        "mode": "lines",
        "line": {"width": 0},
        "hoverinfo": "skip",
    }
    return [
        edge | {"y": [reference.value + d.low for d in differences], "showlegend": False},
        edge
        | {
            "y": [reference.value + d.high for d in differences],
            "fill": "tonexty",
            "fillcolor": faint(BLUE, 0.2),
            "name": "95% band",
        },
    ]
