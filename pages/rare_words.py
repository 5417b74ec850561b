"""What does PMI do to rare words, and what does λ do about it?"""

import streamlit as st

from embedlab.analysis.rare_words.diagnosis import DiagnosePlan
from embedlab.evaluation.planted import why_too_small
from embedlab.ui.rare_words import after_svd, neighbours, planted, profiles
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.sections import section
from embedlab.ui.widgets.text import notes
from embedlab.ui.workspace import workspace

st.title("Rare words", anchor=False)
space = workspace()

with st.container():
    obstacle = why_too_small(space.corpus.frequencies)
    if obstacle:
        notes([obstacle])
    plans = () if obstacle else planted.planted_words(space)

st.subheader("Why rare words go wrong", anchor=False)
explanation = st.container()
left, right = st.columns(2, gap="medium")
with left:
    profiles.distributions(space, explanation)
with right:
    profiles.rarest_contexts_section(space)
with st.container():
    profiles.one_word(space)

for title, name, draw in (
    ("This word's neighbours at each λ", "ranks", neighbours.across_lambda),
    ("The words whose neighbours λ changes most", "changes", neighbours.most_changed),
    ("Three ways of smoothing, in numbers", "smoothings", profiles.smoothings_table),
    ("Human ratings, by how rare the rated words are", "ratings", after_svd.scores_by_frequency),
    ("Dimensions that are wasted on a few words", "dimensions", after_svd.wasted_dimensions),
):
    box = section(title, name)
    if box.open:
        with box:
            draw(space)

reproduce(space, *plans, DiagnosePlan(space.selection, space.weighting))
