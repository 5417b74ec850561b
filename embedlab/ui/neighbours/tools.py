"""Neighbours: analogies, the words that λ changes most, and neighbours for a whole list."""

from typing import get_args

import pandas as pd
import streamlit as st

from embedlab.analysis.neighbours.along_lambda import changes_task
from embedlab.analysis.neighbours.lists import NEAREST, Query, word_list_table
from embedlab.errors import UnknownWord
from embedlab.evaluation.analogies import Rule, solve_analogy
from embedlab.tasks.task import Task
from embedlab.ui import jobs, state
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import notes, problem, say, small
from embedlab.ui.widgets.words import choose_word, left_out, word_list
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors
from embedlab.wording import counted

MOST_LISTED = 500


def analogy(space: Workspace, vectors: Vectors) -> None:
    examples = ("man", "king", "woman") if space.language == "en" else ("", "", "")
    with st.container(horizontal=True):
        words = [
            state.text(st.text_input, label, label[0], placeholder=example, width=170).strip()
            or example
            for label, example in zip(("a is to", "b as", "c is to ?"), examples, strict=True)
        ]
    if not all(words):
        small("Type three words: a is to b as c is to ?")
        return
    a, b, c = words
    try:
        answers = {rule: solve_analogy(vectors, a, b, c, rule=rule) for rule in get_args(Rule)}
    except UnknownWord as error:
        problem(str(error))
        return
    say(f"“{a}” is to “{b}” as “{c}” is to… Analogies need far more text than neighbours do.")
    for column, (rule, found) in zip(st.columns(2), answers.items(), strict=True):
        with column:
            show.table(pd.DataFrame(found, columns=["Word", rule]), f"analogy-{rule}")


def most_changed(space: Workspace, vectors: Task[Vectors]) -> None:
    least, most = state.span("Words seen this often", "rare", range(1, 51), (3, 10))
    task = changes_task(space.baseline, vectors, least, most)
    if (found := jobs.need("changes", [task], "Comparing neighbours", 2)) is None:
        return
    changes = found[0]
    if not changes.words:
        small("No word is seen that often.")
        return
    sample = f"a sample of {len(changes.words):,} of the " * (len(changes.words) < changes.among)
    say(
        f"Across {sample}{counted(changes.among, 'such word')}, {changes.kept.mean():.0%} of the "
        f"{NEAREST} nearest are the same under {space.names[0]} and {space.names[1]}. Click a word "
        "to look it up."
    )

    def look_up() -> None:
        for row, _ in st.session_state["table most-changed"].selection.cells:
            choose_word(changes.words[row])

    show.table(
        changes.to_frame(),
        "most-changed",
        {"Neighbours kept": "percent"},
        selection_mode="single-cell",
        on_select=look_up,
    )


def listed_words(vectors: Vectors, query: Query) -> None:
    hint = "Paste words, one a line or between commas"
    text = state.text(st.text_area, "Your words", "list", placeholder=hint)
    words, rest = word_list(text, MOST_LISTED)
    if not words:
        return
    with st.container():
        notes(left_out(words, rest))
        small(f"Neighbours are taken from {query.allowed}.")
    table = word_list_table(vectors, words, query)
    if rest:  # They get rows too, so that the file does not pass for the whole list.
        note = f"Not looked up: only the first {MOST_LISTED} words of a list are."
        table = pd.concat([table, pd.DataFrame({"Word": rest, "Note": note})], ignore_index=True)
    show.table(table, "word-list-neighbours")
