"""What PMI does to rare words."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from embedlab.analysis.bands import BANDS
from embedlab.analysis.rare_words.band_scores import BandScores
from embedlab.analysis.rare_words.dimensions import Dimensions
from embedlab.analysis.rare_words.pmi_profile import EDGES, STEP, Profile
from embedlab.charts.style import BLUE, GREY, RED, faint, figure, interval_bars
from embedlab.wording import counted


def pmi_ridges(profiles: Mapping[str, tuple[Profile, str]]) -> go.Figure:
    """A ridge for each frequency band: its cells' PMI under each formula, given with its colour."""
    first = next(iter(profiles.values()))[0]
    bands = np.flatnonzero(first.histogram.sum(axis=1))
    shares = {name: _softened(profile.histogram[bands]) for name, (profile, _) in profiles.items()}
    tallest = max(share.max() for share in shares.values())
    visible = np.flatnonzero(np.sum(list(shares.values()), axis=0).max(axis=0) > 2e-4)
    span = slice(max(visible[0] - 1, 0), visible[-1] + 2)
    centres = (EDGES[:-1] + STEP / 2)[span].tolist()
    traces = []
    for number, (name, (_, colour)) in enumerate(profiles.items()):
        trace = _ridges(centres, 1.1 * shares[name][:, span] / tallest) | {
            "name": name,
            "mode": "lines",
            "line": {"color": colour, "width": 1.5},
            "hoverinfo": "name",
        }
        if number < 2:  # More than two fills would hide each other.
            trace |= {"fill": "toself", "fillcolor": faint(colour, 0.3)}
        traces.append(trace)
    y_axis = {
        "title": "Word pairs, for words seen…",
        "tickvals": list(range(len(bands))),
        "ticktext": [BANDS[band] for band in bands],
        "zeroline": False,
    }
    return figure(
        traces,
        {"title": f"{first.measure} (natural logarithm)", "zeroline": True},
        y_axis,
        height=430,
    )


def _ridges(centres: list[float], heights: np.ndarray) -> dict[str, Any]:
    """One outline for each row of `heights`, standing on the row's number."""
    x: list[float | None] = []
    y: list[float | None] = []
    for level, row in enumerate(heights):  # None ends a line, so that two ridges are not joined.
        x += [centres[0], *centres, centres[-1], None]
        y += [level, *(level + row).round(3).tolist(), level, None]
    return {"x": x, "y": y}


def _softened(histogram: np.ndarray) -> np.ndarray:
    """Shares, blurred by one bin: whole-number counts put PMI on a comb that hides the shape."""
    shares = histogram / histogram.sum(axis=1, keepdims=True)
    return np.array([np.convolve(row, [1, 4, 6, 4, 1], "same") / 16 for row in shares])


def scores_by_band(before: BandScores, after: BandScores, names: tuple[str, str]) -> go.Figure:
    """ρ for a baseline and a method, by how often the rarer word of a pair was seen."""
    traces: list[dict[str, Any]] = []
    for scores, name, colour in zip((before, after), names, (GREY, BLUE), strict=True):
        bands = enumerate(scores.bands)
        means = {band: own.weighted.interval for band, own in bands if own.weighted}
        traces.append(
            {
                "type": "bar",
                "x": [f"{BANDS[band]}<br>{counted(scores.pairs(band), 'pair')}" for band in means],
                "y": [mean.value for mean in means.values()],
                "error_y": interval_bars(list(means.values())) | {"color": GREY},
                "name": name,
                "marker": {"color": faint(colour, 0.7)},
                "hovertemplate": "ρ = %{y:.3f}",
            }
        )
    return figure(traces, "The pair's rarer word was seen…", "Spearman's ρ", height=340)


def dimension_spread(before: Dimensions, after: Dimensions, names: tuple[str, str]) -> go.Figure:
    """Over how many words each dimension is spread, for a baseline and a method."""
    traces = [
        {
            "x": list(range(1, len(found.spread) + 1)),
            "y": found.spread.round().tolist(),
            "name": name,
            "mode": "markers",
            "marker": {"color": colour, "size": 7, "symbol": symbol},
            "hovertemplate": "Dimension %{x}: about %{y:,} words",
        }
        for found, name, colour, symbol in zip(
            (before, after), names, (GREY, BLUE), ("circle-open", "circle"), strict=True
        )
    ]
    line = {"color": RED, "dash": "dot", "width": 1.5}
    ends = {"x": [1, len(before.spread)], "y": [before.threshold] * 2}
    traces.append({**ends, "name": "Wasted below this", "mode": "lines", "line": line})
    y_axis = {"title": "Words that share the dimension", "type": "log", "dtick": 1}
    return figure(traces, "Dimension", y_axis, height=340)
