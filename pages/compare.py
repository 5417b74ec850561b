"""How do the methods rank, and how does that change with corpus size?"""

import streamlit as st

from embedlab.ui import ratings
from embedlab.ui.sections.contenders import choose_plan, reproduce_plan, run_plan
from embedlab.ui.sections.standings import standings
from embedlab.ui.text import finding
from embedlab.ui.workspace import workspace

st.title("Compare", anchor=False)
space = workspace()

if space.sets:
    headline = st.container()
    plan = choose_plan(space)
    comparison, finished = run_plan(space, plan)
    with headline:
        waiting_for = "Training each method on the same text. The tables fill in as rows arrive."
        finding(comparison.tables[-1].verdict() if finished else waiting_for)
    if comparison.tables:
        standings(space, comparison, finished)
    reproduce_plan(space, plan)
else:
    finding(
        f"Methods are ranked by human ratings, and there are none for the language "
        f"“{space.language}” here. You can add your own on the Corpus page."
    )
    ratings.offer_translations(space.language)
