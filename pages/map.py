"""What does the space look like?"""

from typing import Any

import numpy as np
import streamlit as st

from embedlab.analysis.neighbourhoods import NEAREST
from embedlab.ui import waiting
from embedlab.ui.link import linked
from embedlab.ui.reproduce import corpus_of, method_of, reproduce
from embedlab.ui.sections import map_view
from embedlab.ui.sections.neighbour_lists import has_vector
from embedlab.ui.sections.sides import rival
from embedlab.ui.text import finding, notes, small
from embedlab.ui.words import word_list, word_picker
from embedlab.ui.workspace import workspace

st.title("Map", anchor=False)
space = workspace()
headline = st.container()
with st.container(horizontal=True, vertical_alignment="bottom"):
    word = word_picker(space, optional=True)
    colour = st.selectbox(
        "Colour by",
        ("frequency", "cluster", "change"),
        width=150,
        help="Change is the share of a word's neighbours that differ between the two maps.",
        **linked("colour"),
    )
    with st.popover("Your words"):
        extra = word_list(st.text_area("Words to add and label", **linked("words")), 300)
    beside = rival(space)
    both = st.toggle("Side by side", help="The two maps are aligned.", **linked("both"))
    lasso = st.toggle(
        "Lasso", help="Drag around words to list them. Clicks mark words while this is off."
    )

with st.container():
    maps = map_view.maps(space, beside, extra)
if maps is None:
    raise waiting.NotReady
theirs, ours = maps.theirs, maps.ours
with headline:
    finding(
        f"{ours.technique} of {len(ours.words):,} words from every frequency band. A map distorts: "
        f"this one keeps {ours.faithful:.0%} of each word's {NEAREST} true neighbours among these "
        "words."
    )

normal = [space.corpus.tokenizer.normalise(typed) for typed in extra]
look: dict[str, Any] = {
    "lasso": lasso,
    "by_cluster": colour == "cluster",
    "change": ours.change_from(theirs) if colour == "change" else None,
    "pinned": [ours.words.index(form) for form in normal if form in ours.words],
    "frame": np.vstack([theirs.points, ours.points]),
    "size": (480, 520) if both else (950, 580),
}
with st.container():
    needed = [beside.vectors, maps.found.vectors]
    vectors = waiting.need("map vectors", needed, "Training") if word else None
    if vectors and has_vector(vectors[1], word):
        st.page_link(
            st.session_state["_pages"]["neighbours"],
            label="See why these are its neighbours",
            icon=":material/arrow_forward:",
        )
    if absent := [
        typed for typed, form in zip(extra, normal, strict=True) if form not in ours.words
    ]:
        notes([f"Not in this text, and so not on the map: {', '.join(absent)}."])

sides = [(0, theirs, beside.name), (1, ours, space.names[1])] if both else [(1, ours, "")]
for column, (side, layout, name) in zip(st.columns(len(sides)), sides, strict=True):
    with column:
        map_view.draw(layout, name, f"map-{side}", vectors[side] if vectors else None, word, **look)
space.show_settings(maps.found.preview)
small("Click a word to mark its neighbours. Drag to zoom, and double-click to zoom out.")
map_view.lassoed(ours)

method = method_of(space.method)
reproduce(
    space,
    [
        [
            "map",
            *corpus_of(space).words,
            *method.words,
            *(part for typed in extra for part in ("--word", typed)),
            "--json",
        ]
    ],
    [f"print(embedlab.project(corpus, {method.python}, words={extra!r}))"],
)
