"""What does the space look like?"""

from typing import Any

import streamlit as st

from embedlab.analysis.map.layout import marks_for
from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.neighbours.lists import with_counts
from embedlab.ui import jobs, previews, state
from embedlab.ui.map import layouts, view
from embedlab.ui.widgets import lambda_view
from embedlab.ui.widgets.baseline import choose_baseline
from embedlab.ui.widgets.reproduce import reproduce
from embedlab.ui.widgets.text import finding, notes, small
from embedlab.ui.widgets.words import has_vector, left_out, word_list, word_picker
from embedlab.ui.workspace import workspace
from embedlab.vectors.vectors import Vectors
from embedlab.web import terms

COLOURS = {
    "frequency": "Frequency",
    "cluster": "Cluster of similar words",
    "change": "How much smoothing changes the neighbours",
}

st.title("Map", anchor=False)
with st.container():
    space = workspace()
headline = lambda_view.at_rest("headline", note=False)
with st.container(horizontal=True, vertical_alignment="bottom"):
    word = word_picker(space, optional=True)
    with st.popover("Colours and your words"):
        colour = state.one_of(st.selectbox, "Colour by", "colour", COLOURS, "frequency")
        extra, rest = word_list(state.text(st.text_area, "Words to add and label", "words"), 300)
    beside = choose_baseline(space)
    both = state.toggle("Side by side", "both")
    lasso = state.toggle("Lasso", "lasso")
if space.has_lambda:
    lambda_view.slider(space.smoothing)

canvases, below = st.container(), st.container()
imported = beside.vectors if beside.imported else None
plan = MapPlan(space.selection, space.method, tuple(extra), imported=imported)
with below:
    maps = layouts.maps(space, plan)
    if maps is None or not (maps.chosen or space.has_lambda):
        raise jobs.NotReady
    lassoed = view.lassoed(lasso)
    sides: list[Vectors] = []  # The baseline's vectors and the method's, if they are needed.
    if word or not set(lassoed) <= set(maps.baseline.words):
        found = previews.follow(space, "marks", lambda own: [beside.vectors, own], "Training")
        if found:
            sides = [with_counts(*found.results), found.results[1]]
with headline:
    finding(maps.chosen.sentence if maps.chosen else maps.baseline.contents)

with canvases:
    marks: list[Any] = [None, None]
    with st.container():
        notes(left_out(extra, rest))
        if word and sides and has_vector(space, sides[1], word):
            marks = [marks_for(maps.baseline, v, word) if word in v else None for v in sides]
        forms = {typed: space.corpus.tokenizer.normalise(typed) for typed in extra}
        absent = [typed for typed, form in forms.items() if form not in maps.baseline.words]
        if absent:
            notes([f"These have no vector, and so are not on the map: {', '.join(absent)}."])
    pinned = [maps.baseline.words.index(forms[typed]) for typed in extra if typed not in absent]
    look = view.Look(colour, lasso, pinned)
    columns = st.columns(2 if both else 1)
    if both:
        with columns[0]:
            own = view.marked(marks[0], beside.name)
            view.draw("map-0", maps, {0: (maps.key, maps.baseline)}, look, title=beside.name, **own)
    with columns[-1]:
        own = {} if word and not sides else view.marked(marks[1], space.names[1])
        title = "" if space.has_lambda else space.names[1]
        view.draw("map-1", maps, maps.by_lambda, look, title=title, **own)

gesture = "Drag around words to list them." if lasso else "Click a word to mark its neighbours."
small(f"{gesture} Zoom in, and more words are named. {terms.MAP}")
if marks[1]:
    state.page_link("neighbours", "See why these are its neighbours", ":material/arrow_forward:")
with lambda_view.at_rest("tables"):
    if maps.chosen:
        space.show_settings()
        view.tables(maps.chosen, lassoed, sides[::-1])
        reproduce(space, maps.plan)
