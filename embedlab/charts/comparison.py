"""The smoothing paper's Figure 2, and one size's scores side by side."""

import math
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import plotly.graph_objects as go

from embedlab.analysis.comparison.result import Comparison, Ranking, Row
from embedlab.charts.style import GREY, TOOLBAR, colour_of, figure, interval_bars, plain
from embedlab.charts.sweep import RANK
from embedlab.corpus.sizes import format_size
from embedlab.evaluation.intervals import Interval
from embedlab.evaluation.planted_scores import ALL
from embedlab.evaluation.scores import WEIGHTED

PLANTED = "Planted words"

# Nine colours are more than anyone tells apart, so each line has a shape as well.
_SHAPES = "circle circle-open square diamond triangle-up triangle-down x cross star hexagon"
_DASHES = ("dash", "dot", "dashdot", "longdash")
_PANEL_HEIGHT = 250


def comparison_chart(comparison: Comparison) -> go.Figure:
    """Scores against size or, if there is one size, the methods side by side."""
    *smaller, largest = comparison.tables
    if smaller:
        return size_curves(comparison)
    return score_intervals(largest, WEIGHTED if largest.means else PLANTED)


def measure_chart(comparison: Comparison, measure: str) -> go.Figure:
    """One measure alone. Unlike panels, such charts can stand one under another on a phone."""
    if len(comparison.tables) > 1:
        return size_curve(comparison, measure)
    return score_intervals(comparison.tables[0], measure)


def measures(comparison: Comparison) -> list[str]:
    """What there is to draw: planted words, the weighted mean, and then each test set."""
    names = []
    if any(table.closeness for table in comparison.tables):
        names.append(PLANTED)
    if any(table.means for table in comparison.tables):
        names.append(WEIGHTED)
    return names + [score.name for score in comparison.rows[0].scores.sets]


def score_intervals(table: Ranking, measure: str) -> go.Figure:
    """Each row's rank on planted words, or its weighted mean, with the 95% interval."""
    estimates = table.closeness if measure == PLANTED else table.means
    intervals = {}
    for row in sorted(estimates, key=lambda row: estimates[row].value):
        interval = _rank(row) if measure == PLANTED else estimates[row].interval
        if interval:
            intervals[row] = interval
    shapes = _shapes(table.rows)
    traces = [
        {
            "x": [interval.value],
            "y": [plain(row.title)],
            "name": plain(row.title),
            "mode": "markers",
            "marker": _marker(row, shapes) | {"size": 11},
            "error_x": interval_bars([interval]),
            "hovertemplate": f"%{{y}}: %{{x:{_number_format(measure)}}}<extra></extra>",
        }
        for row, interval in intervals.items()
    ]
    x_axis = _score_axis(measure) | {"showgrid": True}
    y_axis = {"title": "Method", "type": "category", "automargin": True}
    return figure(traces, x_axis, y_axis, showlegend=False, height=110 + 30 * len(traces))


def size_curve(comparison: Comparison, measure: str) -> go.Figure:
    """One measure against the size of the text, with a line for each method."""
    traces = _lines(comparison, measure)
    legend = {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom"}
    return figure(
        traces,
        _size_axis(comparison),
        _score_axis(measure),
        legend=legend,
        showlegend=True,
        height=290 + 14 * len(traces),
    )


def size_curves(comparison: Comparison) -> go.Figure:
    """Every measure against the size of the text, in one figure with a panel for each."""
    from plotly.subplots import make_subplots

    panels = measures(comparison) or [PLANTED]
    columns = min(len(panels), 4 if len(panels) > 6 else 3)
    rows = math.ceil(len(panels) / columns)
    chart = make_subplots(
        rows,
        columns,
        subplot_titles=[plain(measure) for measure in panels],
        vertical_spacing=0.4 / rows,
        horizontal_spacing=0.07,
    )
    for number, measure in enumerate(panels):
        place = {"row": number // columns + 1, "col": number % columns + 1}
        is_last = number == len(panels) - 1  # Imported vectors are not in the first.
        for line in _lines(comparison, measure):
            chart.add_trace(go.Scatter(line, showlegend=is_last), **place)
        title = {"text": "Rank (1 is best)" if measure == PLANTED else "ρ", "standoff": 2}
        chart.update_yaxes(_score_axis(measure) | {"title": title}, **place)
    chart.update_xaxes(_size_axis(comparison))
    chart.update_annotations(font_size=14)
    height = _PANEL_HEIGHT * rows + 70
    legend = {"orientation": "h", "x": 0, "y": 1 + 40 / height, "yanchor": "bottom"}
    margin = {"l": 10, "r": 36, "t": 70, "b": 10}
    return chart.update_layout(height=height, legend=legend, margin=margin, modebar=TOOLBAR)


def _lines(comparison: Comparison, measure: str) -> list[dict[str, Any]]:
    """Imported vectors owe nothing to this text, so theirs is a level, broken line."""
    scores: dict[str, dict[int, float]] = {}
    for table in comparison.tables:
        for row in table.rows:
            score = _score(table, row, measure)
            if score is not None:
                scores.setdefault(row.title, {})[table.tokens] = score
    rows = {row.title: row for row in comparison.rows}
    shapes = _shapes(comparison.rows)
    lines = []
    for (title, row), dash in zip(rows.items(), cycle(_DASHES)):
        if title not in scores:
            continue
        marker, trained = _marker(row, shapes), row.tokens is not None
        lines.append(
            {
                "x": list(scores[title]),
                "y": list(scores[title].values()),
                "name": plain(title),
                "legendgroup": title,
                "mode": "lines+markers" if trained else "lines",
                "line": {
                    "color": marker["color"],
                    "width": 2,
                    "dash": "solid" if trained else dash,
                },
                "marker": marker | {"size": 8},
                "hovertemplate": f"%{{x:,}} tokens: %{{y:{_number_format(measure)}}}",
            }
        )
    return lines


def _score(table: Ranking, row: Row, measure: str) -> float | None:
    if measure == PLANTED:
        rank = _rank(row)
        return rank.value if rank else None
    if measure == WEIGHTED:
        mean = table.means.get(row)
        return mean.value if mean else None
    return row.scores.figures[measure]


def _rank(row: Row) -> Interval | None:
    return row.planted.groups[ALL].rank_interval if row.planted else None


def _score_axis(measure: str) -> dict[str, Any]:
    if measure == PLANTED:
        return {"title": RANK, "autorange": "reversed"}
    if measure == WEIGHTED:
        return {"title": "Agreement with people (mean ρ)"}
    return {"title": f"ρ on {plain(measure)}"}


def _number_format(measure: str) -> str:
    return ".0f" if measure == PLANTED else ".3~f"


def _size_axis(comparison: Comparison) -> dict[str, Any]:
    sizes = [table.tokens for table in comparison.tables]
    return {
        "title": {"text": "Tokens", "standoff": 4},
        "type": "log",
        "tickvals": sizes,
        "ticktext": [format_size(size) for size in sizes],
    }


def _shapes(rows: Sequence[Row]) -> dict[str, str]:
    titles = dict.fromkeys(row.title for row in rows)
    return dict(zip(titles, cycle(_SHAPES.split())))


def _marker(row: Row, shapes: dict[str, str]) -> dict[str, Any]:
    return {"color": colour_of(row.method) if row.tokens else GREY, "symbol": shapes[row.title]}
