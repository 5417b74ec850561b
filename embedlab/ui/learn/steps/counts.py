"""Step 1: from text to counts."""

from functools import partial
from html import escape

import numpy as np
import streamlit as st

from embedlab.analysis.lesson.draft import Draft
from embedlab.analysis.lesson.question import Question
from embedlab.analysis.lesson.sentences import EXAMPLE, Sentences, Sighting
from embedlab.analysis.lesson.table import highest, quoted
from embedlab.ui import state
from embedlab.ui.learn import material, tables
from embedlab.ui.learn.grid import Grid
from embedlab.ui.widgets import text

_PAIR = "learn_pair"


def show() -> Question:
    st.markdown(
        "Words that mean similar things keep similar company. So we count company: each word "
        "gets a row, and every word within its **window** is a **context** that adds 1 to that "
        "row. Widen the window, and see which cells it fills."
    )
    headline = st.container()
    left, right = st.columns([2, 3], gap="medium")
    with left:
        typed = state.text(
            st.text_area,
            "Your sentences, one a line",
            tables.TEXT,
            EXAMPLE,
            then=_retyped,
            height=120,
        )
        window = state.one_of(
            st.select_slider,
            "Window: words on each side",
            tables.WINDOW,
            tables.WINDOWS,
            1,
            then=_recounted,
        )
        sentences = Sentences.typed(typed)
        table, gained = sentences.table(window), sentences.gained(window)
        others = table.counts * (1 - np.eye(len(table.words)))
        row, column = material.picked(_PAIR, table, highest(others)[::-1])
        text.small(f"The windows around {quoted(table.words[row])}:")
        lines = "".join(_line(sighting, window) for sighting in sentences.sightings(row))
        st.html(f'<div class="windows">{lines}</div>')
    with right:
        heat, marked = table.counts / max(table.counts.max(), 1), (gained > 0) & (window > 1)
        caption = "Rows are words, columns are contexts. Click a row."
        Grid(Draft.of(table), heat, marked, picked=(row, column)).show(
            "sentence-counts", caption, partial(material.pick, _PAIR)
        )
    with headline:
        filled = f"A window of {window} fills {np.count_nonzero(table.counts)} of the "
        grew = f" The {marked.sum()} orange ones have grown since a window of {window - 1}."
        text.finding(f"{filled}{table.counts.size} cells.{grew if marked.any() else ''}")
    text.notes(sentences.notices)
    if typed != EXAMPLE:
        _say_what_follows()

    place = sentences.next_to_grow(window, row)
    now, then = table.counts[place], sentences.table(window + 1).counts[place]
    return Question(
        f"With a window of {window + 1}, what would the cell of {table.name(place)} hold?",
        then,
        f"{then:.0f}: it holds {now:.0f} now, and gains {then - now:.0f} from places exactly "
        f"{window + 1} words away.",
    )


def _retyped() -> None:
    _recounted()
    if tables.own_choice() != tables.OWN:  # A pasted table is not pushed aside unasked.
        tables.follow(tables.SENTENCES)


def _recounted() -> None:
    """Edits to the old counts would hide the new ones."""
    tables.save(tables.SENTENCES, None)


def _say_what_follows() -> None:
    if not state.chosen(tables.TABLE):  # A link may bring sentences and name no table.
        state.hold(tables.TABLE, tables.SENTENCES)
    if tables.own_choice() == tables.SENTENCES:
        text.small("Steps 2 to 5 go on with these counts.")
    else:
        st.button(
            "Use these counts in steps 2 to 5", on_click=tables.follow, args=[tables.SENTENCES]
        )


def _line(sighting: Sighting, window: int) -> str:
    def token(position: int, word: str) -> str:
        if position == sighting.position:
            return f"<b>{escape(word)}</b>"
        kind = "within" if sighting.reaches(position, window) else ""
        return f'<span class="{kind}">{escape(word)}</span>'

    tokens = " ".join(token(position, word) for position, word in enumerate(sighting.tokens))
    return f'<div dir="auto">{tokens}</div>'
