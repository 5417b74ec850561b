"""The smoothing paper's Figure 2, and one size's means side by side."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import plotly.graph_objects as go

from embedlab.analysis.comparison.standings import Comparison, Row, Standings
from embedlab.charts.style import GREY, TOOLBAR, colour_of, error_bars, figure, plain
from embedlab.corpus.sizes import format_size
from embedlab.evaluation.planted_scores import as_rank

# Nine colours are more than anyone tells apart, so each line has a shape as well.
_SHAPES = "circle circle-open square diamond triangle-up triangle-down x cross star hexagon"
_DASHES = ("dash", "dot", "dashdot", "longdash")
_PANEL_HEIGHT = 250
_PLANTED, _MEAN = "Planted words", "Weighted mean"


def comparison_chart(comparison: Comparison) -> go.Figure:
    [*smaller, largest] = comparison.tables
    return size_curves(comparison) if smaller else mean_intervals(largest)


def mean_intervals(table: Standings) -> go.Figure:
    """Each row's mean ρ with its interval or, with no ratings, its rank of planted words."""
    rated, shapes = bool(table.means), _shapes(table.rows)
    traces = []
    for row, score in sorted((table.means or table.closeness).items(), key=lambda i: i[1].value):
        value, *ends = score.interval if rated else map(as_rank, score.interval)
        traces.append(
            {
                "x": [value],
                "y": [plain(row.title)],
                "name": plain(row.title),
                "mode": "markers",
                "marker": _marker(row, shapes) | {"size": 11},
                "error_x": error_bars([value], [min(ends)], [max(ends)]),
                "hovertemplate": "%{y}: %{x:.3~f}<extra></extra>",
            }
        )
    title = "Mean ρ, weighted by pairs" if rated else "Rank of a planted word's source"
    x = {"title": f"{title}, with its 95% interval", "showgrid": True}
    y = {"title": "Method", "type": "category", "automargin": True}
    return figure(traces, x, y, showlegend=False, height=110 + 30 * len(traces))


def size_curves(comparison: Comparison) -> go.Figure:
    """Score against corpus size: a panel for planted words, for the mean, and for each test set."""
    from plotly.subplots import make_subplots

    panels, shapes = _panels(comparison), _shapes(comparison.rows)
    columns = min(len(panels), 4 if len(panels) > 6 else 3)
    lines = math.ceil(len(panels) / columns)
    spacing = {"vertical_spacing": 0.4 / lines, "horizontal_spacing": 0.07}
    chart = make_subplots(lines, columns, subplot_titles=list(map(plain, panels)), **spacing)
    series = {row.title: row for row in comparison.rows}
    for number, (panel, scores) in enumerate(panels.items()):
        line, column = (place + 1 for place in divmod(number, columns))
        for order, (title, row) in enumerate(series.items()):
            trace = _curve(row, scores.get(title, {}), shapes, _DASHES[order % len(_DASHES)])
            chart.add_trace(go.Scatter(trace, showlegend=number == len(panels) - 1), line, column)
        planted = {"title": {"text": "Rank (1 is best)", "standoff": 2}, "autorange": "reversed"}
        axis = planted if panel == _PLANTED else {"title": {"text": "ρ", "standoff": 2}}
        chart.update_yaxes(axis, row=line, col=column)
    sizes = [table.tokens for table in comparison.tables]
    ticks = {"tickvals": sizes, "ticktext": [format_size(size) for size in sizes]}
    chart.update_xaxes(title={"text": "Tokens", "standoff": 4}, type="log", **ticks)
    chart.update_annotations(font_size=14)
    height = _PANEL_HEIGHT * lines + 70
    legend = {"orientation": "h", "x": 0, "y": 1 + 40 / height, "yanchor": "bottom"}
    margin = {"l": 10, "r": 36, "t": 70, "b": 10}
    return chart.update_layout(height=height, legend=legend, margin=margin, modebar=TOOLBAR)


def _panels(comparison: Comparison) -> dict[str, dict[str, dict[int, float | None]]]:
    """By panel, by row's title and by size, the score."""
    panels: dict[str, dict[str, dict[int, float | None]]] = {_PLANTED: {}, _MEAN: {}}
    for table in comparison.tables:
        for row in table.rows:
            scores = {score.name: score.spearman for score in row.scores.sets}
            scores |= {_PLANTED: row.planted.rank} if row.planted else {}
            scores |= {_MEAN: table.means[row].value} if row in table.means else {}
            for name, score in scores.items():
                panels.setdefault(name, {}).setdefault(row.title, {})[table.tokens] = score
    return {name: scores for name, scores in panels.items() if scores} or {_PLANTED: {}}


def _curve(
    row: Row, scores: dict[int, float | None], shapes: dict[str, str], dash: str
) -> dict[str, Any]:
    """Imported vectors owe nothing to this text, so theirs is a level, broken line."""
    marker = _marker(row, shapes)
    return {
        "x": list(scores),
        "y": list(scores.values()),
        "name": plain(row.title),
        "legendgroup": row.title,
        "mode": "lines+markers" if row.tokens else "lines",
        "line": {"color": marker["color"], "width": 2, "dash": "solid" if row.tokens else dash},
        "marker": marker | {"size": 8},
        "hovertemplate": "%{x:,} tokens: %{y:.3~f}",
    }


def _shapes(rows: Sequence[Row]) -> dict[str, str]:
    return dict(zip(dict.fromkeys(row.title for row in rows), cycle(_SHAPES.split())))


def _marker(row: Row, shapes: dict[str, str]) -> dict[str, Any]:
    return {"color": colour_of(row.method) if row.tokens else GREY, "symbol": shapes[row.title]}
