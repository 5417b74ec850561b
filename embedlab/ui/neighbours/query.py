"""Neighbours: which words may be listed, and which vectors find them."""

from dataclasses import replace

import streamlit as st

from embedlab.analysis.neighbours.lists import Filter, Query
from embedlab.errors import InputError
from embedlab.methods.blend import Blend
from embedlab.tasks.budget import check_fit
from embedlab.ui import state
from embedlab.ui.workspace import Workspace
from embedlab.vectors.neighbours import TRUSTED_COUNT

_FREQUENCIES = ("1", "2", "3", "5", "10", "20", "50", "100", "1000", "any")


def filters(
    word: str = "", top: int = 10, *, usual_count: int = TRUSTED_COUNT, may_hide_alike: bool = True
) -> Query:
    usual = (str(usual_count), "any")
    with st.popover("Filter", icon=":material/filter_list:"):
        least, most = state.span("Neighbours seen this often", "seen", _FREQUENCIES, usual)
        top = state.one_of(st.select_slider, "Neighbours to list", "top", range(5, 51), top)
        hide_alike = may_hide_alike and state.toggle(
            "Hide words that are spelled alike", "hide_stem"
        )

    def show_rare(on: bool) -> None:
        state.choose("seen", ("1", most) if on else None)

    st.toggle(
        "List rare neighbours too",
        least == "1",
        help=f"Words seen fewer than {usual_count} times are hidden, since they are often near by "
        "chance.",
        **state.bound("rare neighbours", least == "1", show_rare),
    )
    lowest = int(_FREQUENCIES[-2] if least == "any" else least)
    return Query(word, top, Filter(lowest, None if most == "any" else int(most), hide_alike))


def with_blend(space: Workspace) -> Workspace:
    """The workspace with our best method for rare words, or as it is if that would not fit."""
    if isinstance(space.method, Blend):
        return space
    blend = Blend(min_count=space.method.min_count)
    try:
        return replace(space, method=blend, cost=check_fit(space.corpus.frequencies, blend))
    except InputError:
        return space


def choose_vectors(space: Workspace) -> Workspace:
    """Blend, unless the visitor prefers the sidebar's method."""
    blend = with_blend(space)
    if blend is space:
        return space
    titles = {"blend": blend.method.title, "sidebar": space.method.title}
    about = f"{blend.method.title} is our best method for rare words. The other is the sidebar's."
    chosen = state.one_of(
        st.selectbox, "Related words by", "related_by", titles, "blend", width=190, help=about
    )
    return blend if chosen == "blend" else space
