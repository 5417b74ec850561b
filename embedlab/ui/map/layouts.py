"""Map: which layouts there are so far."""

from dataclasses import dataclass

import streamlit as st

from embedlab.analysis.map.layout import Layout, layout_tasks
from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.pipeline import vectors_task
from embedlab.tasks.task import Task
from embedlab.ui import jobs
from embedlab.ui.widgets.baseline import Baseline
from embedlab.ui.workspace import Workspace


@dataclass(frozen=True)
class Maps:
    theirs: Layout
    """The baseline's."""
    ours: Layout | None
    """That of the chosen λ, once it is made."""
    by_lambda: dict[float, tuple[str, Layout]]
    """All that there are of ours, each with its key."""
    key: str
    """Of the layout to which the others are aligned."""


def maps(space: Workspace, plan: MapPlan, beside: Baseline) -> Maps | None:
    """UMAP's layouts or, until it has made its first, PCA's."""
    label = "Running UMAP (the first time after installing, a minute or two)"
    for technique, doing in (("UMAP", label), ("PCA", space.working("Training"))):
        theirs, ours = _pair(space, plan, beside, technique)
        if first := jobs.need(f"first {technique}", [theirs], doing, 0.3):
            break
    else:
        return None
    anchors: dict[float, Task[Layout]] = {}
    if space.has_lambda and not beside.imported:
        anchors = _anchors(space.at_any_lambda.identity, plan.words, technique, plan)
    exact = jobs.need("map", [ours], f"Laying out the map at {space.names[1]}", 0)
    found = jobs.in_idle_time("anchors", list(anchors.values()))
    by_lambda = {
        value: (task.key, layout)
        for (value, task), layout in zip(anchors.items(), found, strict=True)
        if layout
    }
    if exact:
        by_lambda[space.smoothing] = ours.key, exact[0]
    return Maps(first[0], exact[0] if exact else None, by_lambda, theirs.key)


def _pair(space: Workspace, plan: MapPlan, beside: Baseline, technique: str) -> list[Task[Layout]]:
    vectors = vectors_task(space.text, space.method)
    if beside.imported:  # The words are drawn from ours, which know their frequencies.
        return [*layout_tasks(vectors, beside.vectors, plan.words, technique, foreign=True)][::-1]
    return plan.layouts(vectors, technique)


@st.cache_resource(max_entries=60, ttl=1800, show_spinner=False)
def _anchors(
    identity: str, words: tuple[str, ...], technique: str, _plan: MapPlan
) -> dict[float, Task[Layout]]:
    return _plan.anchors(technique)
