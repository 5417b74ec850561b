"""Which λ is best here, for rare words and on human ratings, and is it really better than none?"""

import streamlit as st

from embedlab.methods.base import LAMBDA_SETTING
from embedlab.ui import jobs, state
from embedlab.ui.tune import curves, example, opening, report, search, sweeps, tables, unrated
from embedlab.ui.widgets import lambda_view
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import small
from embedlab.ui.workspace import choices, workspace
from embedlab.web import terms

with st.container(gap="xsmall"):
    with st.container(horizontal=True, vertical_alignment="center", key="introduction"):
        st.title("Tune λ", anchor=False, width="content")
        small(terms.PURPOSE)
        state.page_link("learn", "Learn how", ":material/school:")
    headline = st.container(gap="xsmall")
if choices().method.added_count is not None:
    lambda_view.slider(choices().smoothing)
with st.container(gap="xsmall"):
    word, charts, progress = (st.container(gap="xsmall") for _ in range(3))
try:
    with progress, st.container():
        space = workspace()
except jobs.NotReady:
    with word:
        if not jobs.failure("corpus"):
            opening.while_waiting()
    raise
with st.expander("Change the curves: vary another setting, or add smaller texts"):
    view = sweeps.choose_view(space)

with progress:
    swept = sweeps.follow(space, view)
if view.setting != LAMBDA_SETTING:  # Then these curves belong to one λ.
    with headline:
        headline = lambda_view.at_rest("verdict", note=False)
    with charts:
        charts = lambda_view.at_rest("curves", gap="xsmall")
with headline:
    curves.headline(space, swept)
with charts:
    curves.main_curves(space, view, swept)
if not swept.has_begun:  # The work for the rest would hold up the first curve.
    with word:
        opening.while_waiting()
else:
    st.session_state[opening.SEEN] = True
    with word:
        example.one_word(space)
    with st.container():
        tables.planted(space, swept)
        tables.spearman(space, swept)
        if not space.sets:
            unrated.own_ratings(space)
    with st.container():
        search.search(space)
    with lambda_view.at_rest("more", note=False):
        tables.every_point(swept)
        if space.has_lambda:
            report.report(space)
        reproduce(space, swept.plan, other_slices=swept.overlay_plans)
