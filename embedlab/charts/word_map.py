"""The map of words as a plotly Figure, for a notebook. The app draws it in `live/`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from embedlab.analysis.bands import BANDS, band_of
from embedlab.analysis.map.result import Layout
from embedlab.charts.style import BAND_COLOURS, figure, plain

MOST_LABELS = 70
PIXELS = (760, 520)
"""The expected size of the plot, which decides how many labels fit."""


def word_map(layout: Layout) -> go.Figure:
    """Words coloured by frequency band."""
    bands = band_of(layout.seen)
    names = np.array([plain(word) for word in layout.words])
    traces: list[dict[str, Any]] = [
        {
            "x": layout.points[bands == band, 0],
            "y": layout.points[bands == band, 1],
            "hovertext": names[bands == band],
            "hoverinfo": "text",
            "name": f"Seen {BANDS[band]}",
            "mode": "markers",
            "marker": {"size": 5, "color": BAND_COLOURS[band], "opacity": 0.8},
        }
        for band in np.unique(bands)
    ]
    pixels = layout.points / (np.ptp(layout.points, axis=0) + 1e-3) * PIXELS
    labels = place_labels(pixels, layout.words, label_order(layout)[:250], MOST_LABELS)
    x, y = layout.points[list(labels)].T
    quiet = {"mode": "text", "hoverinfo": "skip", "showlegend": False}
    texts = {"text": names[list(labels)], "textposition": list(labels.values())}
    bare = {"showticklabels": False, "showgrid": False, "zeroline": False}
    across, up = ({"title": f"{layout.technique} {n}", **bare} for n in (1, 2))
    return figure([*traces, {"x": x, "y": y, **texts, **quiet}], across, up, height=620)


def label_order(layout: Layout) -> list[int]:
    """Frequent words orient the reader, so a few come first. Rare ones are the subject."""
    shuffled = np.random.default_rng(0).permutation(len(layout.words))
    first, rest = shuffled[:120], shuffled[120:]
    return [*first[np.argsort(layout.seen[first] < 20, kind="stable")].tolist(), *rest.tolist()]


def _half_width(word: str) -> int:
    """In pixels, roughly. Chinese, Japanese and Korean characters are twice as wide as others."""
    return 4 * sum(2 if letter >= "\u2e80" else 1 for letter in word) + 5


def place_labels(
    pixels: np.ndarray, words: Sequence[str], candidates: Sequence[int], most: int
) -> dict[int, str]:
    """Give each candidate in turn the first side on which its label hits no earlier one."""
    boxes: list[tuple[float, float, float]] = []
    sides: dict[int, str] = {}
    for place in dict.fromkeys(candidates):
        x, y = pixels[place].tolist()
        half = _half_width(words[place])
        for side, (dx, dy) in (
            ("top center", (0, 11)),
            ("bottom center", (0, -11)),
            ("middle right", (half, 0)),
            ("middle left", (-half, 0)),
        ):
            if not any(
                abs(y + dy - by) < 17 and abs(x + dx - bx) < half + bh for bx, by, bh in boxes
            ):
                boxes.append((x + dx, y + dy, half))
                sides[place] = side
                break
        if len(sides) == most:
            break
    return sides
