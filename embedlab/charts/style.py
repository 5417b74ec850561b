"""What all charts share. Backgrounds and text are left to the theme, be it light or dark."""

import html
import zlib
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import plotly.graph_objects as go

from embedlab.evaluation.intervals import Interval
from embedlab.evaluation.planted_scores import AMONG_SOURCES, SEEN
from embedlab.methods import METHODS

# Okabe and Ito's palette for colour-blind readers, less its black and yellow, which vanish on one
# background or the other, and with three of Paul Tol's colours in their place.
BLUE, ORANGE, GREEN, PINK, SKY, RED = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
)
OLIVE, PURPLE, TEAL, GREY = "#999933", "#AA4499", "#44AA99", "#8A8A8A"
PALETTE = (BLUE, ORANGE, GREEN, PINK, SKY, RED, OLIVE, PURPLE, TEAL)

BAND_COLOURS = (RED, ORANGE, GREEN, SKY, BLUE)
"""From words seen once to frequent ones."""

_METHODS = dict(
    zip(METHODS, cycle((BLUE, GREY, GREEN, ORANGE, RED, OLIVE, PINK, SKY, PURPLE, TEAL)))
)
_PLANTED = dict(zip([*SEEN.values(), AMONG_SOURCES], (RED, ORANGE, GREEN, SKY, GREY), strict=True))
_SETS = {"RG-65": PINK, "WordSim-353": ORANGE, "SimLex-999": GREEN, "MEN": SKY, "RW": RED}

TOOLBAR = {"orientation": "v"}
"""Upright in the right margin, where it covers no legend."""


def colour_of(name: str) -> str:
    """A method's or a test set's colour, the same everywhere. Translations share the original's."""
    known = (_METHODS | _PLANTED | _SETS).get(name) or _SETS.get(name.rpartition("-")[0])
    return known or PALETTE[zlib.crc32(name.encode()) % len(PALETTE)]


def faint(colour: str, opacity: float = 0.15) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def plain(text: str) -> str:
    """Users' text for a label or a hover, where plotly would otherwise render tags."""
    return html.escape(text, quote=False)


def figure(
    traces: list[dict[str, Any]], x: str | dict[str, Any], y: str | dict[str, Any], **layout: Any
) -> go.Figure:
    """A figure with titled axes: give a title, or an axis with a `title`."""
    defaults = {
        "xaxis": {"title": x} if isinstance(x, str) else x,
        "yaxis": {"title": y} if isinstance(y, str) else y,
        "height": 380,
        "margin": {"l": 10, "r": 36, "t": 30, "b": 10},
        "modebar": TOOLBAR,
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
    }
    return go.Figure(traces, defaults | layout)


def error_bars(values: list[float], lows: list[float], highs: list[float]) -> dict[str, Any]:
    return {
        "array": [high - value for value, high in zip(values, highs, strict=True)],
        "arrayminus": [value - low for value, low in zip(values, lows, strict=True)],
        "thickness": 1.2,
    }


def interval_bars(intervals: Sequence[Interval]) -> dict[str, Any]:
    """Error bars for points that stand at the intervals' values."""
    return error_bars(
        [interval.value for interval in intervals],
        [interval.low for interval in intervals],
        [interval.high for interval in intervals],
    )
