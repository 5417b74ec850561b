"""The evidence for a neighbour, and its fate along λ."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from embedlab.charts.axis import LAMBDA_AXIS
from embedlab.charts.style import BLUE, GREY, ORANGE, PALETTE, figure, plain


def context_shares(contexts: Sequence[str], shares: Mapping[str, Sequence[float]]) -> go.Figure:
    """Each shared context's part in the cosine: without smoothing, then with it."""
    places = list(range(len(contexts)))  # Not the words: plotly would read “1990” as a number.
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "y": places,
            "x": list(values),
            "name": plain(name),
            "marker": {"color": colour},
            "hovertemplate": "%{x:.4f}",
        }
        for (name, values), colour in zip(
            reversed(list(shares.items())), (BLUE, GREY), strict=False
        )
    ]
    y_axis = {
        "title": "Shared context",
        "tickvals": places,
        "ticktext": [plain(word) for word in contexts],
        "autorange": "reversed",
    }
    return figure(
        traces,
        {"title": "Share of the PPMI rows' cosine", "exponentformat": "none"},
        y_axis,
        height=130 + 28 * len(contexts),
        showlegend=True,
    )


def cosine_parts(parts: Mapping[str, float]) -> go.Figure:
    """How much each source adds to a cosine. Spelling has a colour of its own."""
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": [source.capitalize() for source in parts],
        "x": list(parts.values()),
        "text": [f"{size:z.3f}" for size in parts.values()],
        "marker": {"color": [ORANGE if source == "spelling" else BLUE for source in parts]},
        "hoverinfo": "skip",
    }
    y_axis = {"title": "Comes from", "autorange": "reversed"}
    return figure([bars], "Part of the vectors' cosine", y_axis, height=180)


def rank_paths(words: Sequence[str], ranks: Mapping[float, np.ndarray], chosen: float) -> go.Figure:
    values = sorted(ranks)
    traces = []
    for n, word in enumerate(words):
        trace = LAMBDA_AXIS.line(
            values, [ranks[v][n] for v in values], plain(word), PALETTE[n % len(PALETTE)]
        )
        trace["line"]["dash"] = "solid" if n < len(PALETTE) else "dot"
        traces.append(trace)
    ticks = [1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000]
    y_axis = {
        "title": "Rank among the neighbours",
        "type": "log",
        "autorange": "reversed",
        "tickvals": ticks,
    }
    return figure(
        traces, LAMBDA_AXIS.layout(), y_axis, shapes=[LAMBDA_AXIS.mark(chosen)], height=420
    )
