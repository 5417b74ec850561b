"""Step 5: from matrix to vectors."""

import streamlit as st

from embedlab.analysis.lesson.factors import Factors
from embedlab.analysis.lesson.question import Question
from embedlab.charts.lesson import spectrum, word_plane
from embedlab.ui import state
from embedlab.ui.learn.grid import Grid
from embedlab.ui.learn.material import choose_material, controls
from embedlab.ui.learn.tables import SVD_TABLE
from embedlab.ui.widgets import show as shown
from embedlab.ui.widgets import text

ENOUGH = 0.9
FIT_BETWEEN = 7
"""So many contexts fit between the two charts. A wider table goes above them."""


def show() -> Question:
    st.markdown(
        "A real row is thousands of cells long. The **singular value decomposition** rewrites the "
        "PPMI table as a sum of simple patterns, strongest first. Keep the first *k*, and a word's "
        "**vector** is the *k* numbers that say how much it has of each. Slide right for the "
        "whole table."
    )
    with controls():
        slider = st.container()
        chosen = choose_material(SVD_TABLE, "village")
    table = chosen.table()
    weights = table.ppmi() / chosen.nats
    factors = Factors.of(weights)
    most = len(factors.values)
    with slider:
        rank = state.one_of(
            st.select_slider, "Dimensions kept, k", "learn_rank", range(1, max(most, 2) + 1), 2
        )
    rank = min(rank, most)
    rebuilt = factors.rebuilt(rank)
    guessed = (table.counts == 0) & (rebuilt > 0.1 * weights.max())
    text.finding(
        f"{rank} of {most} dimensions keep {factors.shares[:rank].sum():.0%} of the table's sum of "
        "squares."
        + " This is the whole table, as it was." * (rank == most)
        + " In orange: pairs that never met, and now have a clear weight." * bool(guessed.any())
    )
    if len(table.contexts) <= FIT_BETWEEN:
        left, middle, right = st.columns([3, 5, 4])
    else:
        middle, (left, right) = st.container(), st.columns(2)
    with left:
        text.small("The spectrum, with shares of σ²")
        shown.chart(spectrum(factors, rank), "spectrum", "The singular values, largest first")
    with middle:
        Grid.of_weights(table, rebuilt, weights.max(), marked=guessed).show(
            "rebuilt", f"PPMI in {chosen.unit}, rebuilt from k = {rank}"
        )
    with right:
        text.small("The words in the first two dimensions")
        shown.chart(word_plane(table.words, factors.plane()), "plane", "Each word as a vector")
    chosen.footnotes()

    needed = factors.rank_for(ENOUGH)
    shares = " + ".join(f"{share:.1%}" for share in factors.shares[:needed])
    return Question(
        f"What is the smallest k that keeps {ENOUGH:.0%} of the sum of squares?",
        needed,
        f"{needed}: {shares} = {factors.shares[:needed].sum():.1%}. Dropping the rest is not only "
        "a saving: it lets a word borrow contexts from words like it.",
    )
