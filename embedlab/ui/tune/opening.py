"""Tune λ: something to try while a visitor's first curve is on its way."""

from functools import cache

import streamlit as st

from embedlab.analysis.lesson.story import WINDOW, strongest_pairs
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS
from embedlab.ui.widgets import lambda_view
from embedlab.ui.widgets.text import reading, small
from embedlab.ui.workspace import choices
from embedlab.web.live import Part
from embedlab.web.live.tables import as_step, table

SEEN = "_has seen a curve"


def while_waiting() -> None:
    if st.session_state.get(SEEN) or choices().method.added_count is None:
        return
    with st.container(border=True, gap="xsmall"):
        reading(
            "While you wait, try λ on a short story.",
            f"These are its most strongly tied words, among those within {WINDOW} of each other. "
            "With little smoothing, rare words that met once by chance come first. Drag λ to the "
            "right, and pairs that meet again and again take their place.",
        )
        lambda_view.draw(_pairs(), "story")
        small("After installing, the first run takes a little longer.")


@cache
def _pairs() -> Part:
    steps = [
        as_step(
            LAMBDA_RULE.spell(value),
            strongest_pairs(value).to_dict("list"),
            {"Strength (PMI)": ".2f"},
        )
        for value in LAMBDAS
    ]
    return table(steps, [0])
