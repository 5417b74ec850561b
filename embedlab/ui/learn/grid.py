"""A small table that is also a heat map. Its cells can be picked, and typed in.

Streamlit's own editor can neither tell which cell was picked nor put a message beside one.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from embedlab.analysis.lesson.draft import Draft
from embedlab.analysis.lesson.table import CountTable, Place, count_text
from embedlab.ui.widgets import show, text

_SCRIPT, _STYLE = (
    Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".js", ".css")
)

Cells = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False)
class Grid:
    draft: Draft
    heat: np.ndarray | None = None
    """Each cell's depth of colour, from 0 to 1."""
    marked: np.ndarray | None = None
    """The cells to colour orange."""
    sums: CountTable | None = None
    """The table whose margins are shown."""
    added: np.ndarray | None = None
    """What to show beside each count as added to it."""
    picked: Place | None = None
    problems: Mapping[Place, str] = field(default_factory=dict)

    @classmethod
    def of_weights(cls, table: CountTable, weights: np.ndarray, top: float, **more: Any) -> "Grid":
        """`top` gets the deepest colour. Tables that are compared must share it."""
        cells = tuple(tuple(map(weight_text, row)) for row in weights)
        heat = np.clip(weights / max(top, 1e-6), 0, 1)
        return cls(Draft(table.words, table.contexts, cells), heat, **more)

    def show(
        self,
        name: str,
        caption: str,
        on_pick: Callable[[Place], None] | None = None,
        on_edit: Callable[[Cells], None] | None = None,
    ) -> None:
        key = f"grid_{name}"

        def touched() -> None:
            if touch := st.session_state[key].get("touch"):
                cells = tuple(map(tuple, touch["cells"]))
                if on_edit and touch["edited"] and np.shape(cells) == np.shape(self.draft.cells):
                    on_edit(cells)
                if on_pick:
                    on_pick((touch["row"], touch["column"]))

        with st.container(gap="xxsmall"):
            with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
                text.small(caption)
                show.download(self._frame(), name)
            mode = "input" if on_edit else "button" if on_pick else "span"
            # Registered on each run, since a registry lasts no longer than its Streamlit runtime.
            component = st.components.v2.component("lesson_grid", js=_SCRIPT, css=_STYLE)
            data = self._data() | {"tag": mode, "caption": caption}
            component(key=key, data=data, on_touch_change=touched)

    def _frame(self) -> pd.DataFrame:
        frame = pd.DataFrame(self.draft.values, columns=list(self.draft.contexts))
        frame.insert(0, "Word", self.draft.words, allow_duplicates=True)
        return frame

    def _data(self) -> dict[str, Any]:
        added = np.zeros(self.draft.values.shape) if self.added is None else self.added

        def cell(place: Place) -> dict[str, Any]:
            return {
                "text": self.draft.cells[place[0]][place[1]],
                "heat": 0 if self.heat is None else float(self.heat[place]),
                "marked": self.marked is not None and bool(self.marked[place]),
                "added": f"+{count_text(added[place])}" if added[place] else "",
                "problem": self.problems.get(place, ""),
            }

        rows, columns = range(len(self.draft.words)), range(len(self.draft.contexts))
        data = {
            "words": self.draft.words,
            "contexts": self.draft.contexts,
            "cells": [[cell((row, column)) for column in columns] for row in rows],
            "picked": self.picked,
        }
        if self.sums is None:
            return data
        counts = self.sums.counts + added
        margins = (counts.sum(axis=1), [*counts.sum(axis=0), counts.sum()])
        # A margin is blank while one of its cells is not a count.
        right, below = ([count_text(s) if np.isfinite(s) else "" for s in m] for m in margins)
        return data | {"right": right, "below": below}


def weight_text(weight: float) -> str:
    return "0" if abs(weight) < 0.005 else f"{weight:.2f}".replace("-", "−")
