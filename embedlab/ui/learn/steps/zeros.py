"""Step 6: what a zero means, and what PU-learning does about it."""

import numpy as np
import streamlit as st

from embedlab.analysis.lesson import zeros
from embedlab.analysis.lesson.draft import Draft
from embedlab.analysis.lesson.question import PERCENT, Question
from embedlab.analysis.lesson.table import CountTable
from embedlab.charts.lesson import zero_predictions, zeros_filled
from embedlab.errors import InputError
from embedlab.ui import jobs, state
from embedlab.ui.learn.corpus import result, settings
from embedlab.ui.learn.grid import Grid
from embedlab.ui.widgets import show as shown
from embedlab.ui.widgets import text
from embedlab.ui.workspace import workspace


def show() -> Question:
    st.markdown(
        "Does a zero mean **never together**, or **not yet seen**? We can check: count only the "
        "first half of the sidebar's corpus, and see which zeros the second half fills."
    )
    size = state.one_of(
        st.select_slider,
        "Words in the table, the most frequent first",
        "learn_words",
        zeros.SIZES,
        300,
    )
    space = workspace()
    halves = result("halves", zeros.halves_task(space.text), "Counting each half")
    corner = [corner for corner in halves.corners if corner.size <= size][-1]
    seen, filled, _ = corner.cells
    text.finding(
        f"Among these {corner.size:,} words, the first half fills {seen:,} cells and leaves "
        f"{corner.zeros:,} zeros. The second half fills {filled:,} of them."
    )
    left, right = st.columns([3, 2], gap="medium")
    with left:
        late, heat = corner.late * (corner.early == 0), np.minimum(corner.early, 1) / 2
        draft = Draft.of(CountTable(corner.words, corner.words, corner.early))
        Grid(draft, heat, late > 0, added=late).show(
            "first-half", f"{len(corner.words)} of them, frequent to rare. Orange: filled later."
        )
    with right:
        shown.chart(zeros_filled(halves, corner), "zeros", "The share of zeros that fill, by size")
    settings(space, f"halves of {halves.tokens:,}", "window 5")
    share = 100 * filled / max(seen + filled, 1)
    return Question(
        "Of the cells that the two halves fill between them, what percentage looked like “never "
        "together” after the first half?",
        share,
        f"{filled:,} / ({seen:,} + {filled:,}) = {share:.0f}%. Try other sizes: among rare "
        "words few zeros fill, and yet much of what can be seen may be still to come.",
        within=1,
        unit=PERCENT,
    )


def pu_learning() -> Question:
    st.markdown(
        "The SVD trusts a zero as much as any other cell. **PU-learning** (positive and "
        "unlabelled; Jiang and others 2018) fits vectors to the positive cells, and counts an "
        "error at a zero only **ρ** times as much. At ρ = 0 zeros are ignored; at 1, fully trusted."
        " Try both ends."
    )
    label = state.one_of(
        st.select_slider, "Weight of a zero, ρ", "learn_rho", list(zeros.RHOS), "1/16"
    )
    space, rho = workspace(), zeros.RHOS[label]
    fit = result("fit", zeros.fit_task(space.text, rho), "Fitting the first half")
    jobs.prefetch("lesson fits", [zeros.fit_task(space.text, r) for r in zeros.RHOS.values()])
    if not fit.means:
        raise InputError("This text has too few zeros to compare. Choose a longer one.")
    seen, filled, empty = fit.means
    order = "above" if filled > empty else "no higher than"
    text.finding(
        f"Positive cells average {fit.target:.2f}, and are predicted at {seen:.2f}. Zeros that "
        f"the second half will fill get {filled:.2f}: {order} those that stay empty ({empty:.2f})."
    )
    shown.chart(zero_predictions(fit), "pu", "Predicted weights for positive cells and for zeros")
    settings(
        space,
        f"the {fit.size:,} most frequent words",
        f"up to {zeros.FITTED_DIMENSIONS} dimensions, fitted to the first half alone",
    )
    count = fit.cells[zeros.FILLED] + fit.cells[zeros.EMPTY]
    return Question(
        f"This table has {count:,} zeros. At ρ = {label}, how many fully trusted cells do they "
        "weigh as much as?",
        rho * count,
        f"{count:,} × {label} = {rho * count:,.0f}, against {fit.cells[zeros.SEEN]:,} positive "
        "cells. Zeros are so many that even a small ρ gives them a say.",
        within=0.02 * rho * count,
    )
