"""Neighbours: every line of a word. Other parts of the page show a few, and link to the rest."""

import math
from collections.abc import Container
from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from embedlab.analysis.entries.concordance import (
    LONGEST_REACH,
    ORDERS,
    Concordance,
    ConcordancePlan,
    as_fragment,
)
from embedlab.analysis.entries.occurrences import REACH
from embedlab.analysis.neighbours.lookup import Lookup
from embedlab.corpus.corpus import Line
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.ui import state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.sections import scroll_here, scroll_to
from embedlab.ui.widgets.text import notes, small
from embedlab.ui.widgets.words import LINE_CHOICES
from embedlab.ui.workspace import Workspace
from embedlab.wording import counted

LINES_A_PAGE = 15
PREVIEW = 4

WIDTH = 12
PASSAGE_WIDTH = 60
"""Tokens on each side of the word: in a line, and in the passage that opens under it."""


def show_lines(word: str, near: str = "", reach: int = REACH, where: str = "") -> None:
    """For a callback: go to the lines of any word. `where` is a condition such as `year=1900`."""
    values = (word, where, near, None if reach == REACH else reach, None)
    for name, value in zip(LINE_CHOICES, values, strict=True):
        state.choose(name, value)
    scroll_to("lines")


def some_lines(space: Workspace, word: str, near: str = "", reach: int = REACH) -> None:
    """The first few lines, and a button that leads to all of them."""
    width = max(WIDTH, reach)
    found = ConcordancePlan(space.selection, word, near or None, width, reach=reach).result_in(
        space.corpus
    )
    small(found.sentence)
    for line in found.lines(0, PREVIEW):
        st.html(line_html(as_fragment(line), space.corpus.tokenizer, [near]))
    if len(found) > PREVIEW:
        label, key = f"All {len(found):,} lines", f"all lines {word} {near}"
        st.button(label, key, on_click=show_lines, args=(word, near, reach), type="tertiary")


def concordance(space: Workspace, headword: Lookup) -> list[ConcordancePlan]:
    """Shows the lines. Gives their plan, if they are those of the page's own text."""
    word = state.chosen("lines_of").strip() or headword.typed
    if word == headword.typed and not headword.rows:
        return []
    scroll_here("lines")
    st.subheader("Every line", anchor=False)
    space, where = _chosen_documents(space)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sort = state.one_of(
            st.selectbox, "Sort by", "sort", ORDERS, "text", then=_first_page, width=190
        )
        near = state.text(
            st.text_input,
            "Only lines with",
            "near",
            then=_first_page,
            placeholder="A word nearby",
            width=190,
        ).strip()
        reach = REACH
        if near:
            linked = state.option("reach", range(1, LONGEST_REACH + 1), REACH)
            reaches = {n: counted(n, "word") for n in sorted({1, 2, REACH, 15, linked})}
            reach = state.one_of(
                st.selectbox, "Within", "reach", reaches, REACH, then=_first_page, width=130
            )
        if near or where or word != headword.typed:
            st.button("Back to all its lines", on_click=show_lines, args=("",))

    plan = ConcordancePlan(space.selection, word, near or None, max(WIDTH, reach), sort, reach)
    found = plan.result_in(space.corpus)
    if found.near and found.near.note:
        notes([found.near.note])
    _page_of_lines(found, where)
    return [] if where else [plan]


def _page_of_lines(found: Concordance, where: str) -> None:
    selected = f"In the documents with {where.replace('=', ' = ', 1)}, " if where else ""
    if not len(found):
        small(f"{selected}{found.sentence}")
        return
    small(f"{selected}{found.sentence} Click a line to read its passage.")
    pages = math.ceil(len(found) / LINES_A_PAGE)
    page = _chosen_page(pages)
    start = (page - 1) * LINES_A_PAGE
    stop = min(start + LINES_A_PAGE, len(found))
    _draw(found, start, stop)
    with st.container(horizontal=True, vertical_alignment="center"):
        if pages > 1:
            _page_button("Previous", page - 1, disabled=page == 1)
            _page_button("Next", page + 1, disabled=page == pages)
            small(f"Lines {start + 1:,} to {stop:,} of {len(found):,}")
        show.file_buttons("All lines", "concordance", found.to_bytes, len(found))


def _chosen_documents(space: Workspace) -> tuple[Workspace, str]:
    """The workspace with only the documents that a link asked for, and their condition."""
    where = state.chosen("lines_in")
    if not where:
        return space, ""
    try:
        corpus = space.corpus.where(where)
    except InputError:  # The corpus or its slice has changed since.
        state.hold("lines_in", None)
        return space, ""
    return replace(space, corpus=corpus), where


def _chosen_page(pages: int) -> int:
    chosen = state.chosen("lines_page")
    if not (chosen.isdecimal() and len(chosen) < 10):
        return 1
    return min(max(int(chosen), 1), pages)


def _first_page() -> None:
    state.choose("lines_page", None)


def _page_button(label: str, page: int, disabled: bool) -> None:
    turn = partial(state.choose, "lines_page", page if page > 1 else None)
    st.button(label, f"lines {label}", on_click=turn, disabled=disabled)


def _draw(found: Concordance, start: int, stop: int) -> None:
    """Each line opens to its passage in the browser, with no call to the server."""
    near = found.near.word.split(" ") if found.near else ()
    tokenizer = found.occurrences.corpus.tokenizer
    passages = replace(found, width=PASSAGE_WIDTH).lines(start, stop)
    rows = []
    for line, passage in zip(found.lines(start, stop), passages, strict=True):
        left, right = (_underlined(side, tokenizer, near) for side in (line.before, line.after))
        rows.append(
            f'<details><summary dir="auto"><span class="left"><span>{left}</span></span>'
            f'<mark>{escape(line.word)}</mark><span class="right">{right}</span></summary>'
            f"{line_html(as_fragment(passage), tokenizer, near)}</details>"
        )
    st.html(f'<div class="concordance">{"".join(rows)}</div>')


def line_html(line: Line, tokenizer: Tokenizer, underline: Container[str]) -> str:
    """A line as a paragraph, with its word marked and its document named."""
    before, after = (_underlined(side, tokenizer, underline) for side in (line.before, line.after))
    return (
        f'<p class="lines" dir="auto">{before}<mark>{escape(line.word)}</mark>{after}'
        f'<cite dir="auto">{escape(line.citation)}</cite></p>'
    )


def _underlined(text: str, tokenizer: Tokenizer, words: Container[str]) -> str:
    """The text as HTML, with these words underlined however the source spells them."""
    if not words:
        return escape(text)
    html, done = "", 0
    for start, stop, token in tokenizer.spans(text):
        if token in words:
            html += f"{escape(text[done:start])}<u>{escape(text[start:stop])}</u>"
            done = stop
    return html + escape(text[done:])
