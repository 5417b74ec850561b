"""What does PMI do to rare words, and what does λ do about it?"""

import streamlit as st

from embedlab.analysis.rare_words.diagnosis import DiagnosePlan
from embedlab.evaluation.planted import why_too_small
from embedlab.ui.rare_words import after_svd, neighbours, planted, profiles
from embedlab.ui.widgets import lambda_view
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.sections import section
from embedlab.ui.widgets.text import notes
from embedlab.ui.workspace import workspace

SECTIONS = {
    "bursts": ("A harder test: planted words that come in bursts", planted.in_bursts),
    "ranks": ("This word's neighbours at each λ", neighbours.across_lambda),
    "changes": ("The words whose neighbours λ changes most", neighbours.most_changed),
    "smoothings": ("Three ways of smoothing, side by side", profiles.three_smoothings),
    "ratings": ("Human ratings, by how rare the rated words are", after_svd.scores_by_frequency),
    "dimensions": ("Dimensions that are wasted on a few words", after_svd.wasted_dimensions),
}

st.title("Rare words", anchor=False)
with st.container():
    space = workspace()
obstacle = why_too_small(space.corpus.frequencies)
headline = st.container()
if space.has_lambda:
    lambda_view.slider(space.smoothing)
with st.container():
    if obstacle:
        notes([obstacle])
    else:
        planted.planted_words(space, headline)

st.subheader("Why rare words go wrong", anchor=False)
if not space.has_lambda:  # Then λ changes nothing above this.
    lambda_view.slider(space.smoothing)
with st.container(gap="xsmall"):
    profiles.bias(space)
with st.container():
    profiles.one_word(space)

with lambda_view.at_rest("sections"):
    for name, (title, draw) in SECTIONS.items():
        if name == "bursts" and obstacle:
            continue
        box = section(title, name)
        if box.open:
            with box:
                draw(space)
    plans = () if obstacle else planted.plans(space)
    reproduce(space, *plans, DiagnosePlan(space.selection, space.weighting))
