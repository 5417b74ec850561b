"""What is near this word, why, and can I trust it?"""

import streamlit as st

from embedlab.analysis.neighbours.lists import with_counts
from embedlab.ui import jobs, previews
from embedlab.ui.neighbours.concordance import concordance
from embedlab.ui.neighbours.lists import side_by_side
from embedlab.ui.neighbours.query import answerable, filters, reproduce_list
from embedlab.ui.neighbours.views import views
from embedlab.ui.widgets import lambda_view
from embedlab.ui.widgets.baseline import choose_baseline
from embedlab.ui.widgets.text import notes
from embedlab.ui.widgets.words import word_picker
from embedlab.ui.workspace import workspace

st.title("Neighbours", anchor=False)
with st.container():
    space = workspace()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        query = filters(word_picker(space))
        beside = choose_baseline(space)
if space.has_lambda:
    lambda_view.slider(space.smoothing)

lists = st.container(gap="xsmall")
with st.container():
    label = space.working("Training")
    if (first := jobs.need("baseline", [beside.vectors, space.baseline], label)) is None:
        raise jobs.NotReady
    found = previews.follow(space, "vectors", lambda vectors: [vectors], label)
if found is None and not space.has_lambda:
    raise jobs.NotReady

# The same words have vectors at any λ, so the lists need not wait for those of the chosen one.
vectors = found.results[0] if found else first[1]
neighbours: tuple[list[str], list[str]] = [], []
with lists:
    with st.container():
        asked = answerable(space, vectors, query)
    if asked:
        query = asked
        before = with_counts(*first)
        neighbours = side_by_side(space, query, beside, before, found, vectors.row(query.word))
if found is None:
    raise jobs.NotReady

with lambda_view.at_rest("views"):
    space.show_settings(found.preview)
    if len(vectors) >= space.method.dim:  # Or the page has said so already.
        notes(notice for notice in vectors.notices if notice not in space.corpus.notices)
    views(space, query, found, *neighbours, known=asked is not None)
    reproduce_list(space, query)
concordance(space, query.word)
