"""Neighbours: where a link's `view` leads. Each view names a tab, a section or another page."""

import streamlit as st

from embedlab.ui import navigation, state
from embedlab.ui.widgets.sections import scroll_to, set_open

_SECTIONS = {
    "Evidence": "evidence",
    "Stability": "stability",
    "Contrast": "contrast",
    "Analogy": "analogy",
}
_ON_RARE_WORDS = {"Across λ": "ranks", "Most changed": "changes"}
_LISTS = {"Word list": "own", "Thesaurus": "all"}


def follow_view() -> None:
    """Turn the view into the choices that show its content. It then leaves the link."""
    view = state.option("view", ["", *_SECTIONS, *_ON_RARE_WORDS, *_LISTS], "")
    state.hold("view", None)
    if view in _LISTS:
        state.hold("task", "list")
        state.hold("headwords_from", _LISTS[view])
        state.hold("related_by", "sidebar")
    elif view in _SECTIONS:
        state.hold("task", None)
        set_open(_SECTIONS[view], True)
        scroll_to(_SECTIONS[view])
    elif view in _ON_RARE_WORDS:
        set_open(_ON_RARE_WORDS[view], True)
        scroll_to(_ON_RARE_WORDS[view])
        st.switch_page(navigation.page("rare_words"))
    if state.chosen("other") or state.chosen("context"):
        set_open("evidence", True)
