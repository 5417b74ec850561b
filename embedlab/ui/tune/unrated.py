"""Tune λ for a language with no ratings: how to get some."""

import streamlit as st

from embedlab.analysis.neighbours.lists import pairs_to_rate
from embedlab.evaluation.datasets.pairs import ratings_template
from embedlab.ui import jobs, state
from embedlab.ui.widgets import ratings
from embedlab.ui.widgets.text import say
from embedlab.ui.workspace import Workspace


def own_ratings(space: Workspace) -> None:
    st.subheader("Add human ratings", anchor=False)
    say(
        f"There are no ratings for {space.language_name} here. They would add a second "
        "measure, of common words. The template lists pairs from this text, near and far: rate how "
        "alike each is in meaning, from 0 to 10, and upload the file. Fifty pairs are a start; a "
        "few hundred begin to tell values of λ apart."
    )
    ratings.offer_translations(space.language)
    with st.container(horizontal=True, vertical_alignment="center"):
        found = jobs.need("template", [space.baseline], space.working("Training"))
        if found:
            st.download_button(
                "Download a template",
                lambda: ratings_template(pairs_to_rate(found[0])),
                "ratings.csv",
                "text/csv",
                on_click="ignore",
                icon=":material/download:",
            )
        state.page_link("corpus", "Upload ratings", ":material/upload:", tab="Add")
