"""What the steps share: the chosen table, its picked cell and the unit."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from embedlab.analysis.lesson import paste
from embedlab.analysis.lesson.draft import Draft
from embedlab.analysis.lesson.presets import PRESETS
from embedlab.analysis.lesson.table import UNITS, CountTable, Place, quoted
from embedlab.ui import state
from embedlab.ui.learn import tables
from embedlab.ui.learn.grid import Cells, Grid
from embedlab.ui.widgets import text


def picked(name: str, table: CountTable, default: Place) -> Place:
    """A link gives a cell as its row and column, counted from 1."""
    with suppress(ValueError):
        row, column = (int(part) - 1 for part in state.chosen(name, "").split("-"))
        if 0 <= row < len(table.words) and 0 <= column < len(table.contexts):
            return row, column
    return default


def pick(name: str, place: Place) -> None:
    state.choose(name, f"{place[0] + 1}-{place[1] + 1}")


@dataclass(frozen=True)
class Material:
    """The controls' choices."""

    choice: str
    unit: str

    @property
    def nats(self) -> float:
        return UNITS[self.unit]

    def draft(self) -> Draft:
        return tables.draft(self.choice)

    def table(self) -> CountTable:
        """For a step that has no editor of its own. A wrong cell brings one up."""
        draft = self.draft()
        if draft.problems or not draft.values.any():
            return self.edit()[0]
        return draft.table()

    def edit(self, smoothing: float = 0) -> tuple[CountTable, Place]:
        """Show the counts to be edited. The step ends here if one of them is wrong."""
        draft = self.draft()

        def edited(cells: Cells) -> None:
            tables.save(self.choice, replace(draft, cells=cells))

        counts = draft.values.copy()
        for place in draft.problems:
            counts[place] = np.nan
        table = CountTable(draft.words, draft.contexts, counts)
        sound = not draft.problems and counts.any()
        place = self.cell(table) if sound else (0, 0)
        Grid(
            draft,
            sums=table,
            added=np.full(counts.shape, smoothing),
            picked=place if sound else None,
            problems=draft.problems,
        ).show(
            "counts",
            "Counts: click one or use the arrow keys, and type to change it",
            self.pick,
            edited,
        )
        return draft.table(), place

    def cell(self, table: CountTable) -> Place:
        return picked(tables.CELL, table, table.strongest())

    def pick(self, place: Place) -> None:
        pick(tables.CELL, place)

    def weights(self, table: CountTable, nats: np.ndarray, top: float, **more: Any) -> Grid:
        return Grid.of_weights(table, nats / self.nats, top / self.nats, **more)

    def footnotes(self) -> None:
        """Where the table comes from, and how it was read."""
        draft = self.draft()
        empty = [
            f"The {kind} {quoted(name)} has only zeros, so it has no PMI and its weights are 0."
            for kind, names, lines in (
                ("row", draft.words, draft.values),
                ("column", draft.contexts, draft.values.T),
            )
            for name, line in zip(names, lines, strict=True)
            if not line.any()
        ]
        if notices := [*draft.notices, *draft.thousands, *empty[:3]]:
            text.notes([" ".join(notices)])
        edited = ", with edits" * tables.is_edited(self.choice)
        if self.choice == tables.OWN:
            header = paste.pasted_header(state.chosen(tables.PASTED), tables.header_lines())
            edited = f", in which {header.describe('line')}"
        text.small(f"{tables.credit(self.choice)}{edited}. The sidebar does not affect this step.")


def choose_material(key: str = tables.TABLE, example: str = tables.USUAL) -> Material:
    """The table's controls, for a horizontal container.

    A step with a picker of its own, `key`, shows its `example` unless the visitor has brought
    a table or sentences.
    """
    default = example if key == tables.TABLE else tables.own_choice() or example

    def picked_another() -> None:
        # Held even at its default, which moves when the visitor brings material of their own.
        state.choose(key, state.chosen(key, default))
        state.choose(tables.CELL, None)

    choice = state.one_of(
        st.selectbox, "Table", key, tables.titles(), default, then=picked_another, width=150
    )
    with st.popover("Paste"):
        state.text(
            st.text_area,
            "Your table: contexts on the first line, then a word and its counts on each line",
            tables.PASTED,
            then=partial(tables.follow, tables.OWN),
            placeholder=Draft.of(PRESETS[tables.USUAL].table).text(),
            height=200,
        )
        text.small(f"Up to {paste.MOST} × {paste.MOST} cells. Click outside to apply.")
        state.one_of(st.selectbox, "Header lines", tables.HEADER, tables.HEADER_LINES, "")
    unit = state.one_of(st.segmented_control, "Unit", "learn_unit", list(UNITS), "bits")
    if tables.is_edited(choice):
        st.button("Undo edits", on_click=tables.save, args=(choice, None), icon=":material/undo:")
    return Material(choice, unit)


def controls() -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom")
