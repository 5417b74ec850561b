"""Map: which of a plan's layouts there are so far."""

from dataclasses import dataclass, replace

import streamlit as st

from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.map.result import Layout
from embedlab.tasks.task import Task
from embedlab.ui import jobs
from embedlab.ui.workspace import Workspace


@dataclass(frozen=True)
class Maps:
    plan: MapPlan
    """The plan that made them, which may use PCA for now."""
    baseline: Layout
    chosen: Layout | None
    """The plan's result, at the chosen λ, once it is made."""
    by_lambda: dict[float, tuple[str, Layout]]
    """The method's layouts that are ready, each with its task's key."""

    @property
    def key(self) -> str:
        """Names the baseline, whose scale all the layouts share."""
        return self.plan.baseline.key


def maps(space: Workspace, plan: MapPlan) -> Maps | None:
    """UMAP's layouts or, until it has made its first, PCA's."""
    label = "Running UMAP (the first time after installing, a minute or two)"
    first = jobs.need("first UMAP", [plan.baseline], label, 0.3)
    if not first:
        plan = replace(plan, technique="PCA")
        first = jobs.need("first PCA", [plan.baseline], space.working("Training"), 0.3)
    if not first:
        return None
    jobs.need("map", plan.tasks, f"Laying out the map at {space.names[1]}", 0)
    chosen = plan.result(jobs.snapshot())

    anchors: dict[float, Task[Layout]] = {}
    if space.has_lambda and not plan.imported:
        anchors = _anchors(space.at_any_lambda.identity, plan.words, plan.technique, plan)
    found = jobs.in_idle_time("anchors", list(anchors.values()))
    by_lambda = {
        value: (task.key, layout)
        for (value, task), layout in zip(anchors.items(), found, strict=True)
        if layout
    }
    if chosen:
        by_lambda[space.smoothing] = plan.layout.key, chosen
    return Maps(plan, first[0], chosen, by_lambda)


@st.cache_resource(max_entries=60, ttl=1800, show_spinner=False)
def _anchors(
    identity: str, words: tuple[str, ...], technique: str, _plan: MapPlan
) -> dict[float, Task[Layout]]:
    return _plan.anchors()
