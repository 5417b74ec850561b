"""Tune λ for a language with no ratings: what the corpus alone can say."""

import streamlit as st

from embedlab.analysis.neighbourhoods import pairs_to_rate
from embedlab.analysis.suggestion import suggesting
from embedlab.charts.sweep import criterion_curve
from embedlab.evaluation.pairs import ratings_template
from embedlab.methods.dirichlet import Dirichlet
from embedlab.ui import ratings, show, waiting
from embedlab.ui.reproduce import corpus_of, method_of, reproduce
from embedlab.ui.sections.profiles import rarest_contexts_section
from embedlab.ui.sidebar import choose_smoothing
from embedlab.ui.text import finding, say
from embedlab.ui.workspace import Workspace


def unrated(space: Workspace) -> None:
    opening = (
        f"There are no ratings for the language “{space.language}” here, so nothing can be scored."
    )
    headline, method = st.empty(), space.like(Dirichlet)
    with st.container():
        [suggestion] = waiting.gather(
            "suggestion", [suggesting(space.text, method)], space.working("Looking for a λ", 6)
        )
    with headline:
        finding(f"{opening} {suggestion.sentence if suggestion else ''}")
    ratings.offer_translations(space.language)
    left, right = st.columns(2)
    if suggestion:
        with left:
            st.subheader("A criterion that needs no ratings", anchor=False)
            show.chart(
                criterion_curve(suggestion, space.smoothing),
                "criterion",
                f"{suggestion.name}, against λ",
            )
            st.button(
                f"Use λ = {suggestion.smoothing:.3g}",
                on_click=choose_smoothing,
                args=(suggestion.smoothing,),
                disabled=suggestion.smoothing == space.smoothing,
            )
    with right:
        rarest_contexts_section(space)
    space.show_settings(without="smoothing")

    st.subheader("Make your own ratings", anchor=False)
    say(
        "The template lists pairs from this text, near and far. Rate how alike each pair is in "
        "meaning, from 0 to 10, and upload the file. Fifty pairs are a start; a few hundred begin "
        "to tell values of λ apart."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if found := waiting.need("template", [space.unsmoothed], space.working("Training")):
            st.download_button(
                "Download a template",
                lambda: ratings_template(pairs_to_rate(found[0])),
                "ratings.csv",
                "text/csv",
                on_click="ignore",
                icon=":material/download:",
            )
        st.page_link(
            st.session_state["_pages"]["corpus"],
            label="Upload ratings",
            icon=":material/upload:",
            query_params={"tab": "Add"},
        )
    settings = method_of(method)
    reproduce(
        space,
        [["suggest", *corpus_of(space).words, *settings.words]],
        [f"print(embedlab.suggest(corpus, {settings.python}).smoothing)"],
    )
