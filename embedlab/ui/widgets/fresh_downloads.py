"""A download holds what was typed before its button was pressed.

Streamlit asks for a button's file at once, while the rerun for the text is still to come, and so
gets the old file or none. `fresh_downloads.js` holds such a click until the page has been redrawn.
"""

from pathlib import Path

import streamlit as st

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_KEY = "fresh-downloads"


def end_run() -> None:
    """Call it after the last button, so that a held click is repeated when all are drawn."""

    def note_click() -> None:
        if click := st.session_state[_KEY].get("click"):
            st.session_state["_click heard"] = click

    component = st.components.v2.component("fresh_downloads", js=_SCRIPT, isolate_styles=False)
    component(
        key=_KEY, data={"heard": st.session_state.get("_click heard")}, on_click_change=note_click
    )
