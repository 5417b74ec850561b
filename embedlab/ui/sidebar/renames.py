"""Choices know an upload by its name, which its owner may change in any tab."""

import streamlit as st

from embedlab.ui import corpora, state
from embedlab.ui.sidebar import read_options

_NAMED_IN = {"corpus": ["corpus"], "ratings": ["sets"], "vectors": ["with", "guests"]}
"""For each kind of upload, the choices that may name one."""


def follow_renames() -> None:
    """Update this tab's choices for the uploads that were renamed or removed since its last run."""
    now = {(each.kind, each.id): corpora.label_of(each) for each in corpora.uploads().all()}
    before = st.session_state.get("_upload labels", {})
    st.session_state["_upload labels"] = now
    for kind, names in _NAMED_IN.items():
        changed = {
            label: now.get(key)
            for key, label in before.items()
            if key[0] == kind and now.get(key) != label
        }
        for name in names:
            _follow(name, changed)


def _follow(name: str, changed: dict[str, str | None]) -> None:
    """`changed` gives the new label for an old one, or None if the upload is gone."""
    chosen = state.all_chosen(name)
    if not changed.keys() & chosen:
        return
    labels = {old: changed.get(old, old) for old in chosen}
    state.hold(name, [new for new in labels.values() if new])
    removed = [old for old, new in labels.items() if new is None]
    if removed and name == "corpus":
        read_options.reset()
    instead = "the sample is shown" if name == "corpus" else "it is no longer used"
    for label in removed:
        state.refuse(f"“{label}” has been removed, so {instead}.")
