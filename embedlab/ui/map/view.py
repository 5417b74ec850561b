"""Map: how the layouts are drawn, and what a click or a lasso does."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from embedlab.analysis.map.layout import marks_of
from embedlab.analysis.map.result import Layout, Marks
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.ui import state
from embedlab.ui.map.layouts import Maps
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.words import choose_word
from embedlab.vectors.vectors import Vectors
from embedlab.web.live import Part
from embedlab.web.live.word_map import layout_step, map_base, marks_data
from embedlab.wording import counted


@dataclass(frozen=True)
class Look:
    colour: str
    lasso: bool
    pinned: Sequence[int]
    """The places in the layout of the user's own words, which are always labelled."""


def draw(
    key: str, maps: Maps, layouts: dict[float, tuple[str, Layout]], look: Look, **own: Any
) -> None:
    """`own` may hold the `title` of a map that does not follow λ, and its `marks`."""
    steps = [
        _step(name, maps.key, LAMBDAS.index(value), look.colour, layout, maps.baseline)
        for value, (name, layout) in sorted(layouts.items())
    ]
    data = {
        **_base(maps.key, look.colour, maps.baseline),
        "zoom": _zoom_in_link(),
        "layouts": steps,
        "lasso": look.lasso,
        "lassoed": lassoed(look.lasso),
        "pinned": look.pinned,
    }
    lambda_view.draw(Part("wordMap", data | own), key, _on_message)


def marked(marks: Marks | None, name: str) -> dict[str, Any]:
    return {"marks": marks and marks_data(marks, name)}


def _on_message(message: dict[str, Any]) -> None:
    """The browser sends the zoom, and with it a clicked word or the words in a lasso."""
    zoom = message["zoom"]
    spelled = f"{zoom['scale']:.3g}_{zoom['x']:.0f}_{zoom['y']:.0f}"
    state.choose("zoom", spelled if zoom["scale"] > 1 else None)
    if "word" in message:
        choose_word(message["word"])
    if "lassoed" in message:
        state.choose("lassoed", sorted(message["lassoed"]))  # In order, they compress better.


def _zoom_in_link() -> dict[str, float] | None:
    """The scale and the centre, or None for the whole map."""
    try:
        scale, x, y = map(float, state.chosen("zoom").split("_"))
    except ValueError:
        return None
    return {"scale": scale, "x": x, "y": y} if math.isfinite(scale + x + y) else None


def lassoed(lasso: bool) -> list[str]:
    """The words in the lasso. They are forgotten when it is turned off."""
    if not lasso:
        state.hold("lassoed", None)
    return state.all_chosen("lassoed")


def tables(layout: Layout, lassoed: Sequence[str], sides: Sequence[Vectors]) -> None:
    """The words in the lasso, and all the words.

    A lasso may have caught an earlier search's neighbours, which the layout lacks. The first of
    `sides` that knows such a word gives its position.
    """
    frame = layout.to_frame()
    parts = [frame[frame["Word"].isin(lassoed)]]
    unplaced = set(lassoed) - set(layout.words)
    for vectors in sides:
        known = sorted(word for word in unplaced if word in vectors)
        if known:
            parts.append(marks_of(layout, vectors, known).to_frame(layout))
            unplaced -= set(known)
    inside = pd.concat(parts)
    if len(inside):
        st.subheader(f"{counted(len(inside), 'word')} in the lasso", anchor=False)
        show.table(inside.sort_values("Seen", ascending=False), "lasso", rows=8)
    box = st.expander("Every word on the map", key="all words", on_change="rerun")
    if box.open:
        with box:
            show.table(frame, "map")


@st.cache_resource(max_entries=30, ttl=1800, show_spinner=False)
def _base(key: str, colour: str, _baseline: Layout) -> dict[str, Any]:
    return {name: lambda_view.encoded(each) for name, each in map_base(_baseline, colour).items()}


@st.cache_resource(max_entries=200, ttl=1800, show_spinner=False)
def _step(
    key: str, baseline: str, step: int, colour: str, _layout: Layout, _baseline: Layout
) -> lambda_view.Encoded:
    return lambda_view.encoded(layout_step(step, _layout, _baseline, colour))
