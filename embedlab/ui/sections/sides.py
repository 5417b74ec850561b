"""Neighbours and Map: what stands beside the chosen vectors, λ = 0 or an upload."""

from dataclasses import dataclass

import streamlit as st

from embedlab.analysis.tasks import Task
from embedlab.ui.imported import imported_vectors
from embedlab.ui.link import linked
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors


@dataclass(frozen=True)
class Rival:
    name: str
    vectors: Task[Vectors]
    imported: bool


def rival(space: Workspace) -> Rival:
    """Offers a choice only to a visitor who has uploaded vectors."""
    if own := imported_vectors():
        name = st.selectbox(
            "Compare with", own, None, placeholder=space.names[0], width=240, **linked("with")
        )
        if name:
            return Rival(name, own[name], imported=True)
    return Rival(space.names[0], space.unsmoothed, imported=False)
