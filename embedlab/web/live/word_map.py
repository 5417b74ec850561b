"""What the λ view's map draws: aligned layouts on one scale, their colours, and marked words."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from plotly.colors import sample_colorscale

from embedlab.analysis.bands import BANDS, band_of
from embedlab.analysis.map.projection import CLUSTERS
from embedlab.analysis.map.result import Layout, Marks
from embedlab.analysis.neighbours.lists import NEAREST
from embedlab.charts.style import BAND_COLOURS, PALETTE
from embedlab.charts.word_map import label_order

SIDE = 100_000
"""Points are sent as whole numbers up to this, which are far quicker to write than fractions."""

MARGIN = 0.12
"""Around the baseline's points, for those of other layouts that lie further out."""


def map_base(baseline: Layout, colour: str) -> dict[str, Any]:
    """All that does not depend on λ. `colour` is frequency, cluster or change."""
    palette: list[str] = list(BAND_COLOURS)
    legend = [(f"Seen {BANDS[band]}", palette[band]) for band in np.unique(band_of(baseline.seen))]
    if colour == "cluster":
        palette = list(PALETTE[:CLUSTERS])
        legend = [(f"Cluster {n + 1}", each) for n, each in enumerate(palette)]
    elif colour == "change":
        palette = sample_colorscale("Viridis", NEAREST + 1)
        legend = [(f"{n} of {NEAREST} neighbours replaced", palette[n]) for n in (0, 5, NEAREST)]
    return {
        "words": baseline.words,
        "seen": baseline.seen.tolist(),
        "technique": baseline.technique,
        "labelOrder": label_order(baseline),
        "palette": palette,
        "legend": legend,
        "pinned": [],
    }


def layout_step(step: int, layout: Layout, baseline: Layout, colour: str) -> dict[str, Any]:
    """The scale is the baseline's alone, so that a layout which arrives later moves no other."""
    low = baseline.points.min(axis=0)
    extent = np.ptp(baseline.points, axis=0) + 1e-9
    shares = ((layout.points - low) / extent + MARGIN) / (1 + 2 * MARGIN)
    colours: Mapping[str, np.ndarray] = {
        "frequency": band_of(layout.seen),
        "cluster": layout.clusters,
        "change": np.rint(NEAREST * layout.change_from(baseline)),
    }
    return {
        "step": step,
        "points": np.rint(SIDE * shares.clip(0.005, 0.995)).astype(int).ravel().tolist(),
        "colours": colours[colour].astype(int).tolist(),
    }


def marks_data(marks: Marks, name: str) -> dict[str, Any]:
    """Each marked word's position is a list of `[place on the map, weight]` pairs."""
    nearby = zip(marks.nearby.tolist(), marks.weights.round(3).tolist(), strict=True)
    return {
        "title": f"“{marks.words[0]}” is marked, with its neighbours at {name}",
        "words": marks.words,
        "positions": [list(zip(places, weights, strict=True)) for places, weights in nearby],
    }
