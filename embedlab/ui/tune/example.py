"""Tune λ: one real rare word of the text, whose neighbours follow λ."""

import streamlit as st

from embedlab.analysis.neighbours.lists import Filter, Query, listing
from embedlab.ui import jobs, previews, state
from embedlab.ui.along_lambda import current_list, neighbour_steps
from embedlab.ui.widgets import lambda_view
from embedlab.ui.widgets.text import reading, small
from embedlab.ui.widgets.words import example_word, random_word_button
from embedlab.ui.workspace import Workspace
from embedlab.web.live import Part

SHOWN = 7


def word_on_screen(space: Workspace) -> str:
    return state.chosen("word").strip() or example_word(space)


def one_word(space: Workspace) -> None:
    word = word_on_screen(space)
    with st.container(
        horizontal=True, vertical_alignment="center", border=True, key="example-word"
    ):
        with st.container(gap="xxsmall"):
            _neighbours(space, Query(word, SHOWN, Filter()))
        random_word_button(space, "Another word")


def _neighbours(space: Workspace, query: Query) -> None:
    label = "Finding a rare word's neighbours"
    baseline = jobs.need("example, unsmoothed", [space.baseline], label, 0.3)
    if baseline is None:
        return
    if query.word not in baseline[0]:
        small(f"“{query.word}” has no vector in this text. Try another word.")
        return
    hint = (
        "Drag λ to see its nearest words change. New"
        if space.has_lambda
        else "These are its nearest words. New"
    )
    reading(
        f"“{query.word}”",
        f"is seen {space.corpus.count_of(query.word):,}× here. {hint} ones are marked.",
    )
    lines = st.container()
    found = previews.follow(space, "example", lambda vectors: [vectors], label, 0.3)
    steps = neighbour_steps(space, query, None, current_list(space, query, found))
    data = {
        "fixed": {"name": space.names[0], "words": listing(baseline[0], query).words},
        "steps": [step and {"name": step[0], "words": step[1].words} for step in steps],
    }
    with lines:
        lambda_view.draw(Part("wordLines", data), "example")
