"""How do the methods rank, and how does that change with corpus size?"""

import streamlit as st

from embedlab.ui import jobs
from embedlab.ui.compare.controls import choose_plan, follow
from embedlab.ui.compare.results import show_results
from embedlab.ui.widgets import ratings
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import finding, small
from embedlab.ui.workspace import workspace

st.title("Compare", anchor=False)
space = workspace()

headline = st.container()
plan = choose_plan(space)
if plan is None:
    with headline:
        finding("Choose one or more methods to compare.")
    raise jobs.NotReady
comparison, finished = follow(space, plan)
with headline:
    waiting = "The tables fill in as each method is trained on the same text."
    unfinished = jobs.why_halted("comparison") or waiting
    finding(comparison.sentence if comparison and finished else unfinished)
    if not space.sets:
        small(f"There are no ratings for {space.language_name}, so planted words decide.")
        ratings.offer_translations(space.language)
if comparison:
    show_results(space, comparison, finished)
reproduce(space, plan)
