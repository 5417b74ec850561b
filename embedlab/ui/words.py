"""The word that a visitor is looking at, which follows them from page to page."""

import re

import numpy as np
import streamlit as st

from embedlab.ui.link import linked
from embedlab.ui.workspace import Workspace

RARE = (3, 12)


def arrive_at(page: str) -> None:
    """Each page's word box is a widget of its own, so the word is handed over on arrival."""
    word = st.session_state.setdefault("_word", st.query_params.get("word", ""))
    if st.session_state.get("_word_page") != page:
        st.session_state["_word_page"], st.session_state["_handed_over"] = page, word


def word_picker(space: Workspace, *, optional: bool = False) -> str:
    """The typed word. With none typed, an example from the corpus unless the word is `optional`."""
    example = "" if optional else rare_word(space, np.random.default_rng(0), (15, 40))
    if "_handed_over" in st.session_state:
        choose_word(st.session_state.pop("_handed_over"))
    with st.container(horizontal=True, vertical_alignment="bottom", width="content"):
        typed = st.text_input(
            "Word", placeholder=example or "Find a word", width=220, max_chars=200, **linked("word")
        )
        st.button(
            "Random rare word",
            icon=":material/casino:",
            on_click=lambda: choose_word(rare_word(space, np.random.default_rng(), RARE)),
        )
    st.session_state["_word"] = typed
    return typed.strip() or example


def choose_word(word: str) -> None:
    """For a callback."""
    st.session_state["word"] = word


def rare_word(space: Workspace, random: np.random.Generator, band: tuple[int, int]) -> str:
    """A word seen `band` times or, in a text that has none, any word that is in the vocabulary."""
    corpus = space.corpus
    kept = corpus.frequencies >= space.method.min_count
    rows = np.flatnonzero(kept & (corpus.frequencies >= band[0]) & (corpus.frequencies <= band[1]))
    drawn = [
        corpus.words[row] for row in random.choice(rows if len(rows) else np.flatnonzero(kept), 20)
    ]
    return next((word for word in drawn if not re.search(r"\d", word)), drawn[0])


def word_list(text: str, most: int) -> list[str]:
    """Words as people paste them: between spaces, line breaks, commas or semicolons."""
    words = list(dict.fromkeys(re.findall(r"[^\s,;]+", text)))
    if len(words) > most:
        st.session_state["_notices"].append(
            f"Only the first {most:,} of the {len(words):,} words are used."
        )
    return words[:most]
