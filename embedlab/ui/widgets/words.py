"""The word that a visitor is looking at, which follows them from page to page."""

import re
from typing import Any

import numpy as np
import streamlit as st

from embedlab.analysis.neighbours.lists import below_minimum
from embedlab.analysis.neighbours.lookup import Lookup, look_up, split_words
from embedlab.ui import state
from embedlab.ui.widgets.text import notes, problem
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors

RARE = (3, 12)

LINE_CHOICES = ("lines_of", "lines_in", "near", "reach", "lines_page")
"""The choices of the concordance that belong to one word."""

FAMILIAR = "planets"
"""The first example where it is rare, as in the sample: any reader can judge its neighbours."""


def word_picker(space: Workspace, *, optional: bool = False) -> str:
    """The typed word. With none typed, an example from the corpus unless the word is `optional`."""
    example = "" if optional else example_word(space)
    with st.container(horizontal=True, vertical_alignment="bottom", width="content"):
        look: dict[str, Any] = {"placeholder": example or "Find a word", "width": 220}
        typed = state.text(st.text_input, "Word", "word", then=_forget_evidence, **look)
        random_word_button(space, "Random rare word")
    return typed.strip() or example


def example_word(space: Workspace) -> str:
    if max(RARE[0], space.method.min_count) <= space.corpus.count_of(FAMILIAR) <= RARE[1]:
        return FAMILIAR
    return rare_word(space, np.random.default_rng(0))


def random_word_button(space: Workspace, label: str) -> None:
    def draw() -> None:
        choose_word(rare_word(space, np.random.default_rng()))

    st.button(label, icon=":material/casino:", on_click=draw)


def choose_word(word: str) -> None:
    """For a callback."""
    state.choose("word", word)
    _forget_evidence()


def rare_word(space: Workspace, random: np.random.Generator) -> str:
    """A word seen `RARE` times or, in a text that has none, any word that is in the vocabulary."""
    corpus = space.corpus
    kept = corpus.frequencies >= space.method.min_count
    rare = kept & (corpus.frequencies >= RARE[0]) & (corpus.frequencies <= RARE[1])
    rows = np.flatnonzero(rare if rare.any() else kept)
    drawn = [corpus.words[row] for row in random.choice(rows, 20)]
    ordinary = [word for word in drawn if len(word) > 3 and not re.search(r"\d", word)]
    return (ordinary or drawn)[0]


def looked_up(space: Workspace, typed: str) -> Lookup:
    """Says what was taken for the typed word, or why nothing was, and offers other words."""
    lookup = look_up(space.corpus, typed)
    too_rare = below_minimum(space.corpus, typed, space.method.min_count)
    notes(filter(None, [lookup.note, too_rare]))
    if lookup.suggestions:
        look: dict[str, Any] = {"width": 220, "key": "near", "on_change": _take_near}
        st.selectbox("Did you mean", lookup.suggestions, None, **look)
    return lookup


def has_vector(space: Workspace, vectors: Vectors, word: str) -> bool:
    """If not, says why."""
    if looked_up(space, word).is_several_words:
        return False
    if vectors.row(word) is not None and word not in vectors:
        problem(f"“{word}” has no usable contexts, so it has no vector.")
    return word in vectors


def _take_near() -> None:
    if picked := st.session_state["near"]:
        choose_word(picked)


def word_list(text: str, most: int) -> tuple[list[str], list[str]]:
    """The first `most` words and the rest, between spaces, line breaks, commas or semicolons."""
    words = list(dict.fromkeys(word for item in split_words(text) for word in item.split()))
    return words[:most], words[most:]


def left_out(words: list[str], rest: list[str]) -> list[str]:
    """The notice, if one is due, that a list was too long."""
    if not rest:
        return []
    total = len(words) + len(rest)
    return [f"Only the first {len(words):,} of the {total:,} words are used."]


def _forget_evidence() -> None:
    """The evidence, the chosen lines and any pasted sentences belong to the word before."""
    for name in ("other", "other_in", "context", "sentences", *LINE_CHOICES):
        state.choose(name, None)
