"""Choices live in the URL. Streamlit keeps them there; this says when a link is wrong."""

from contextlib import suppress
from typing import Any

import streamlit as st


def linked(key: str) -> dict[str, Any]:
    """The arguments that keep a widget's value in the URL, and across pages.

    Give such a widget no `format_func`: the URL would hold the label, and the state the value.
    """
    return {"key": key, "bind": "query-params", "persist_state": "session"}


def remember_link() -> None:
    """Call before any widget, since a widget drops a value that it cannot use from the URL."""
    if "_link" not in st.session_state:
        st.session_state["_link"] = {key: st.query_params.get_all(key) for key in st.query_params}


def ignored_in_link() -> list[str]:
    """A notice for each value in the opening link that its widget did not take."""
    asked, ignored = st.session_state["_link"], st.session_state.setdefault("_ignored", {})
    for key in [key for key in asked if key in st.session_state and not key.startswith("_")]:
        wanted, taken = asked.pop(key), st.session_state[key]
        if not _same(wanted, taken if isinstance(taken, list | tuple) else [taken]):
            ignored[key] = (taken, ", ".join(wanted)[:60])
    return [
        f"The link asks for {key} = “{wanted}”, which is not available here, so the default is "
        "used."
        for key, (taken, wanted) in ignored.items()
        if st.session_state.get(key) == taken
    ]


def _same(wanted: list[str], taken: list[Any] | tuple[Any, ...]) -> bool:
    with suppress(ValueError, TypeError):
        if [float(text) for text in wanted] == [float(value) for value in taken]:
            return True
    return [t.lower() for t in wanted if t] == [
        str(v).lower() for v in taken if v not in ("", None)
    ]
