"""The planted-word test: who is found, and which settings find most."""

from typing import Any

import plotly.graph_objects as go

from embedlab.analysis.tuning.suggestion import Suggestion
from embedlab.charts.style import BLUE, GREEN, GREY, ORANGE, faint, figure, interval_bars, plain
from embedlab.evaluation.planted import TOP
from embedlab.evaluation.planted_scores import ALL, IN_BURSTS, PlantedScores


def probe_bars(scores: PlantedScores) -> go.Figure:
    """One method, beside itself on words in bursts if that was tested."""
    if scores.in_bursts is None:
        return _bar_chart([_bars("Found", scores, BLUE)])
    scattered = _bars("At scattered places", scores, BLUE)
    return _bar_chart([scattered, _bars(IN_BURSTS, scores.in_bursts, ORANGE)])


def _bars(name: str, scores: PlantedScores, colour: str) -> dict[str, Any]:
    shares = [group.found_interval for group in scores.groups.values()]
    return {
        "type": "bar",
        "x": [group.replace(" ", "<br>", 1) for group in scores.groups],
        "y": [share.value for share in shares],
        "error_y": interval_bars(shares) | {"color": GREY},
        "name": plain(name),
        "marker": {"color": faint(colour, 0.7)},
        "hovertemplate": "%{y:.1%}",
    }


def _bar_chart(traces: list[dict[str, Any]]) -> go.Figure:
    y_axis = {"title": f"Found among the {TOP} nearest", "tickformat": ".0%"}
    return figure(traces, "Planted words", y_axis, height=320)


def candidate_ranks(suggestion: Suggestion) -> go.Figure:
    """The typical rank with each setting that was tried. The suggested one is green."""
    traces = []
    for candidate in suggestion.tried:
        rank = candidate.scores.groups[ALL].rank_interval
        if rank is None:
            continue
        traces.append(
            {
                "x": [rank.value],
                "y": [plain(suggestion.spell(candidate.method))],
                "error_x": interval_bars([rank]),
                "marker": {"color": GREEN if candidate.method == suggestion.method else BLUE},
                "hovertemplate": "%{y}: %{x:.0f}<extra></extra>",
            }
        )
    x_axis = "Rank of the source on the planting that chose (1 is best)"
    y_axis = {"title": "Tried", "type": "category", "automargin": True, "autorange": "reversed"}
    return figure(traces, x_axis, y_axis, showlegend=False, height=110 + 26 * len(traces))
