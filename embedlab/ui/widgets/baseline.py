"""Neighbours and Map: what stands beside the chosen vectors, λ = 0 or an upload."""

from dataclasses import dataclass

import streamlit as st

from embedlab.tasks.task import Task
from embedlab.ui import state
from embedlab.ui.corpora import imported_vectors
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors


@dataclass(frozen=True)
class Baseline:
    name: str
    vectors: Task[Vectors]
    imported: bool


def choose_baseline(space: Workspace) -> Baseline:
    """Offers a choice only to a visitor who has uploaded vectors."""
    if own := imported_vectors():
        titles = {"": space.names[0]} | {label: label for label in own}
        name = state.one_of(st.selectbox, "Compare with", "with", titles, "", width=240)
        if name:
            return Baseline(name, own[name], imported=True)
    return Baseline(space.names[0], space.baseline, imported=False)
