"""Step 3: the bias."""

import numpy as np
import streamlit as st

from embedlab.analysis.lesson.bias import ranking, rarest_contexts, with_newcomer
from embedlab.analysis.lesson.draft import Draft
from embedlab.analysis.lesson.question import Question
from embedlab.analysis.lesson.table import count_text, quoted
from embedlab.charts.lesson import top_weights
from embedlab.ui import state
from embedlab.ui.learn.grid import Grid
from embedlab.ui.learn.material import choose_material, controls
from embedlab.ui.widgets import show as shown
from embedlab.ui.widgets import text

NEWCOMER = "zyzzyva"
SIGHTINGS = (0, 1, 2, 3, 5, 10, 20, 50, 100)
BARS = 7


def show() -> Question:
    st.markdown(
        f"A new word turns up: *{NEWCOMER}*. It prefers no context, but its first sighting happens "
        "to fall beside a rare one, and PMI cannot tell luck from habit. Slide to 0 for the table "
        "without it, then let more sightings in. In real text, about half of all different words "
        "are seen only once."
    )
    with controls():
        sightings = state.one_of(
            st.select_slider, f"Sightings of {NEWCOMER}", "learn_sightings", SIGHTINGS, 1
        )
        chosen = choose_material()
    before = chosen.table()
    contexts = rarest_contexts(before)
    table = with_newcomer(before, NEWCOMER, contexts[0], sightings)
    place, weights = (len(before.words), contexts[0]), table.ppmi()
    best = place if sightings else table.strongest()
    rank = 1 + np.count_nonzero(weights > weights[best] + 1e-9)
    standing = "the top weight" if rank == 1 else f"number {rank} among the weights"
    text.finding(
        f"{f'After {sightings}' if sightings else 'With no'} sighting{'s' * (sightings > 1)}, "
        f"{table.name(best)} has {weights[best] / chosen.nats:.2f} {chosen.unit}: {standing}."
    )
    left, right = st.columns(2, gap="medium")
    with left:
        new = np.zeros(table.counts.shape, bool)
        new[-1] = table.counts[-1] > 0
        Grid(Draft.of(table), marked=new, sums=table).show("new-word-counts", "Counts")
    with right:
        top = ranking(table)[:BARS]
        bars = top if best in top else [*top[: BARS - 1], best]
        figure = top_weights(table, bars, chosen.unit, chosen.nats)
        shown.chart(figure, "top-weights", "The highest weights, with the new word's in orange")
    chosen.footnotes()

    common = int(before.counts.sum(axis=0).argmax())
    working = with_newcomer(before, NEWCOMER, common, 1).working((place[0], common))
    pmi = working.pmi / chosen.nats
    return Question(
        f"Suppose that {NEWCOMER} were seen just once, beside the most frequent context, "
        f"{quoted(table.contexts[common])}. What would that cell's PMI be, in {chosen.unit}?",
        pmi,
        f"log({count_text(working.total)} / {count_text(working.context)}) = {pmi:.2f} "
        f"{chosen.unit}. For a word seen once, PMI is −log P(c), the most that any word can have "
        "with that context.",
        within=0.05,
        unit=chosen.unit,
    )
