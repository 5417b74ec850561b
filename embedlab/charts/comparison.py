"""The smoothing paper's Figure 2, and one size's means side by side."""

import math
from typing import Any

import plotly.graph_objects as go

from embedlab.analysis.standings import Comparison, Row, Standings, estimates
from embedlab.charts.style import GREY, colour_of, error_bars, figure, plain
from embedlab.corpus.slices import format_size

# Nine colours are more than anyone tells apart, so each line has a shape as well.
_SHAPES = {
    "ppmi": "circle-open",
    "cds": "square",
    "discount": "diamond",
    "pu": "triangle-up",
    "glove": "triangle-down",
    "sgns": "x",
    "fasttext": "cross",
    "subword": "star",
}
_DASHES = ("dash", "dot", "dashdot", "longdash")
_PANEL_HEIGHT = 270


def mean_intervals(table: Standings) -> go.Figure:
    """Each row's mean with its interval, the highest on top."""
    means = {row: row.scores.plain.interval for row in table.rows if row.scores.plain}
    traces = [
        {
            "x": [mean.value],
            "y": [plain(row.title)],
            "name": plain(row.title),
            "mode": "markers",
            "marker": _marker(row) | {"size": 11},
            "error_x": error_bars([mean.value], [mean.low], [mean.high]),
            "hovertemplate": "%{y}: %{x:.3f}<extra></extra>",
        }
        for row, mean in sorted(means.items(), key=lambda item: item[1].value)
    ]
    x = {"title": "Mean ρ, with its 95% interval", "showgrid": True}
    y = {"title": "Method", "type": "category", "automargin": True}
    return figure(traces, x, y, showlegend=False, height=110 + 30 * len(traces))


def size_curves(comparison: Comparison, columns: int = 3) -> go.Figure:
    """Score against corpus size: a panel for the mean, and one for each test set."""
    from plotly.subplots import make_subplots

    sizes = [table.tokens for table in comparison.tables]
    names = [score.name for score in comparison.rows[0].scores.sets]
    panels = [("Mean", -1), *((name, place) for place, name in enumerate(names))]
    lines = math.ceil(len(panels) / columns)
    titles = [plain(name) for name, _ in panels]
    chart = make_subplots(lines, columns, subplot_titles=titles, vertical_spacing=0.4 / lines)
    series: dict[str, list[Row]] = {}
    for row in comparison.rows:
        series.setdefault(row.title, []).append(row)
    for number, (_, place) in enumerate(panels):
        for order, rows in enumerate(series.values()):
            trace = _curve(rows, place, sizes, _DASHES[order % len(_DASHES)])
            line, column = divmod(number, columns)
            chart.add_trace(go.Scatter(trace, showlegend=number == 0), line + 1, column + 1)
    ticks = {"tickvals": sizes, "ticktext": [format_size(size) for size in sizes]}
    chart.update_xaxes(title={"text": "Tokens", "standoff": 4}, type="log", **ticks)
    chart.update_yaxes(title="Spearman's ρ", col=1)
    chart.update_annotations(font_size=14)
    height = _PANEL_HEIGHT * lines + 70
    legend = {"orientation": "h", "x": 0, "y": 1 + 40 / height, "yanchor": "bottom"}
    margin = {"l": 10, "r": 10, "t": 70, "b": 10}
    return chart.update_layout(height=height, legend=legend, margin=margin)


def _curve(rows: list[Row], place: int, sizes: list[int], dash: str) -> dict[str, Any]:
    """Imported vectors owe nothing to this text, so theirs is a level, broken line."""
    first = rows[0]
    values = [rho.value if (rho := estimates(row.scores)[place]) else None for row in rows]
    marker = _marker(first)
    return {
        "x": [row.tokens for row in rows] if first.tokens else sizes,
        "y": values if first.tokens else values * len(sizes),
        "name": plain(first.title),
        "legendgroup": first.title,
        "mode": "lines+markers" if first.tokens else "lines",
        "line": {"color": marker["color"], "width": 2, "dash": "solid" if first.tokens else dash},
        "marker": marker | {"size": 8},
        "hovertemplate": "%{x:,} tokens: %{y:.3f}",
    }


def _marker(row: Row) -> dict[str, Any]:
    if row.tokens is None:
        return {"color": GREY, "symbol": "square-open"}
    return {"color": colour_of(row.method), "symbol": _SHAPES.get(row.method, "circle")}
