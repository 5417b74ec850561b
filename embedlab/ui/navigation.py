"""The app's pages. Each is a script in `pages/`, whose name is also the page's address."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from embedlab.resources import ROOT

TITLES = {
    "tune": "Tune λ",
    "learn": "Learn",
    "rare_words": "Rare words",
    "neighbours": "Neighbours",
    "map": "Map",
    "compare": "Compare",
    "corpus": "Corpus",
}
LANDING = "tune"


def script(name: str) -> Path:
    return ROOT / "pages" / f"{name}.py"


def page(name: str) -> StreamlitPage:
    return st.Page(script(name), title=TITLES[name], default=name == LANDING)


def menu() -> tuple[str, StreamlitPage]:
    """Draw the menu of pages, and give the one that is open with its name."""
    opened = st.navigation([page(name) for name in TITLES], position="top")
    return opened.url_path or LANDING, opened
