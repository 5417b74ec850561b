"""How much each word of a contrast has changed, against how often it is seen."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from embedlab.analysis.contrast.result import EXPLAINED, Contrast, WordContrast
from embedlab.charts.style import BLUE, GREY, RED, faint, figure, plain

_PLACES = ("top center", "middle right", "middle left", "bottom center", "top right")
"""The labelled words are near each other, so each label takes another side of its point."""


def contrast_chart(contrast: Contrast, marked: str = "") -> go.Figure:
    by_chance = [word for word in contrast.words if not word.differs]
    differing = [word for word in contrast.words if word.differs]
    chosen = [word for word in contrast.words if word.word == marked]
    labels = {
        "mode": "markers+text",
        "text": [plain(word.word) for word in differing[:EXPLAINED]],
        "textposition": _PLACES,
    }
    traces = [
        _points(by_chance, "No more than chance", faint(GREY, 0.5), 4),
        _points(differing, "Used differently", faint(BLUE, 0.7), 6) | labels,
        _points(chosen, f"“{plain(marked)}”", RED, 11),
    ]
    x = {"title": "Times seen on the two sides", "type": "log", "dtick": 1}
    filled = [trace for trace in traces if trace["x"]]
    return figure(filled, x, "Change beyond chance", height=330, showlegend=True)


def _points(words: Sequence[WordContrast], name: str, colour: str, size: int) -> dict[str, Any]:
    return {
        "x": [sum(word.seen) for word in words],
        "y": [word.change for word in words],
        "hovertext": [plain(word.word) for word in words],
        "name": name,
        "mode": "markers",
        "marker": {"color": colour, "size": size},
        "hovertemplate": "%{hovertext}: change %{y:.2f}, seen %{x:,}×<extra></extra>",
    }
