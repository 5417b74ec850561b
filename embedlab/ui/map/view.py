"""Map: how the layouts are drawn, and what a click or a lasso does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from embedlab.analysis.map.result import Layout, Marks
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.ui import state
from embedlab.ui.map.layouts import Maps
from embedlab.ui.widgets import lambda_view, show
from embedlab.ui.widgets.words import choose_word
from embedlab.web.live import Part
from embedlab.web.live.word_map import layout_step, map_base, marks_data
from embedlab.wording import counted


@dataclass(frozen=True)
class Look:
    colour: str
    lasso: bool
    pinned: Sequence[int]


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
        "identity": maps.key,
        "layouts": steps,
        "lasso": look.lasso,
        "lassoed": state.all_chosen("lassoed") if look.lasso else [],
        "pinned": look.pinned,
    }
    lambda_view.draw(Part("wordMap", data | own), key, _touched)


def marked(marks: Marks | None, name: str) -> dict[str, Any]:
    return {"marks": marks and marks_data(marks, name)}


def _touched(message: dict[str, Any]) -> None:
    if "word" in message:
        choose_word(message["word"])
    else:
        state.choose("lassoed", sorted(message["lassoed"]))  # In order, they compress better.


def tables(layout: Layout, marks: Sequence[Marks], lasso: bool) -> None:
    frame = layout.to_frame()
    if not lasso:
        state.hold("lassoed", None)
    everything = pd.concat([frame, *(each.to_frame(layout) for each in marks)])
    inside = everything[everything["Word"].isin(state.all_chosen("lassoed"))].drop_duplicates(
        "Word"
    )
    if len(inside):
        st.subheader(f"{counted(len(inside), 'word')} in the lasso", anchor=False)
        show.table(inside.sort_values("Seen", ascending=False), "lasso", rows=8)
    if (box := st.expander("Every word on the map", key="all words", on_change="rerun")).open:
        with box:
            show.table(frame, "map")


@st.cache_resource(max_entries=30, ttl=1800, show_spinner=False)
def _base(key: str, colour: str, _baseline: Layout) -> dict[str, Any]:
    return map_base(_baseline, colour)


@st.cache_resource(max_entries=200, ttl=1800, show_spinner=False)
def _step(
    key: str, baseline: str, step: int, colour: str, _layout: Layout, _baseline: Layout
) -> dict[str, Any]:
    return layout_step(step, _layout, _baseline, colour)
