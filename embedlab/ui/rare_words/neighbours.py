"""Rare words: how λ changes one word's neighbours, and whose neighbours it changes most."""

import streamlit as st

from embedlab.analysis.neighbours.along_lambda import changes_task, ranks_task
from embedlab.analysis.neighbours.lists import NEAREST, listing
from embedlab.analysis.pipeline import preview_task, vectors_task
from embedlab.charts.neighbours import rank_paths
from embedlab.methods.dirichlet import ANCHORS
from embedlab.ui import jobs, state
from embedlab.ui.neighbours.query import filters
from embedlab.ui.widgets import show
from embedlab.ui.widgets.text import say, small
from embedlab.ui.widgets.words import choose_word, example_word
from embedlab.ui.workspace import Workspace
from embedlab.wording import counted


def across_lambda(space: Workspace) -> None:
    method = space.method
    if not method.has_lambda():
        small(f"{method.title} has no λ. Choose a method that has one in the sidebar.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = filters(state.chosen("word").strip() or example_word(space))
    chosen = vectors_task(space.text, method)
    trained = jobs.need("vectors to rank", [chosen], space.working("Training"))
    if trained is None:
        return
    words = listing(trained[0], query).words
    if not words:
        small(f"“{query.word}” has no neighbours among {query.allowed}. Choose another word above.")
        return
    vectors = {
        value: preview_task(space.text, method.with_lambda(value), kept=False) for value in ANCHORS
    }
    vectors[space.smoothing] = chosen
    tasks = [ranks_task(task, query, words) for task in vectors.values()]
    found = jobs.need("ranks", tasks, space.working("Solving each decade of λ", 7), 1.5)
    if found:
        say(f"These are the nearest to “{query.word}” at {space.names[1]}, among {query.allowed}.")
        figure = rank_paths(words, dict(zip(vectors, found, strict=True)), space.smoothing)
        show.chart(figure, "rank-paths", "Each neighbour's rank against λ")
        small("A neighbour whose line stays near the top does not depend on the choice of λ.")


def most_changed(space: Workspace) -> None:
    least, most = state.span("Words seen this often", "rare", range(1, 51), (3, 10))
    task = changes_task(space.baseline, vectors_task(space.text, space.method), least, most)
    found = jobs.need("changes", [task], "Comparing neighbours", 2)
    if found is None:
        return
    changes = found[0]
    if not changes.words:
        small("No word is seen that often.")
        return
    words = counted(changes.among, "such word")
    if len(changes.words) < changes.among:
        words = f"a sample of {len(changes.words):,} of the {words}"
    say(
        f"Across {words}, {changes.kept.mean():.0%} of the {NEAREST} nearest are the same under "
        f"{space.names[0]} and {space.names[1]}. Click a word to choose it."
    )

    def choose() -> None:
        for row, _ in st.session_state["table most-changed"].selection.cells:
            choose_word(changes.words[row])

    show.table(
        changes.to_frame(),
        "most-changed",
        {"Neighbours kept": "percent"},
        selection_mode="single-cell",
        on_select=choose,
    )
    state.page_link("neighbours", "Open the chosen word's entry", ":material/search:", task="word")
