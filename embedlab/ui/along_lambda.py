"""A word's neighbours at each step of λ, as far as they are known."""

import streamlit as st

from embedlab.analysis.neighbours.along_lambda import DECADES, decade_tasks
from embedlab.analysis.neighbours.lists import Listing, Query, listing
from embedlab.analysis.pipeline import is_between_anchors
from embedlab.methods.dirichlet import ANCHORS, LAMBDA_RULE, LAMBDAS
from embedlab.tasks.task import Task
from embedlab.ui import jobs, previews
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors

Named = tuple[str, Listing]


def neighbour_steps(
    space: Workspace,
    query: Query,
    before: Task[Vectors] | None,
    current: Named | None,
) -> list[Named | None]:
    """Previews, except for the `current` list. A method with no λ has that one step alone."""
    if space.method.added_count is None:
        return [current]
    before_key = before.key if before else None
    tasks = _tasks(space.at_any_lambda.identity, query, before_key, space, before)
    steps: list[Named | None] = []
    for decade, found in zip(DECADES, jobs.in_idle_time("along λ", tasks), strict=True):
        for place, value in enumerate(decade):
            steps.append((_name(value), found[place]) if found else None)
    if current:
        steps[LAMBDAS.index(space.smoothing)] = current
    return steps


def current_list(
    space: Workspace, query: Query, found: previews.Live | None, before: Vectors | None = None
) -> Named | None:
    """`found` ends in the vectors of the chosen λ."""
    if found is None:
        return None
    name = _marked(space.names[1], found.preview)
    return name, listing(found.results[-1], query, before)


def _name(value: float) -> str:
    return _marked(LAMBDA_RULE.spell(value), is_between_anchors(value, ANCHORS))


def _marked(name: str, is_preview: bool) -> str:
    return f"{name} (preview)" if is_preview else name


@st.cache_resource(max_entries=400, ttl=1800, show_spinner=False)
def _tasks(
    identity: str, query: Query, key: str | None, _space: Workspace, _before: Task[Vectors] | None
) -> list[Task[tuple[Listing, ...]]]:
    return decade_tasks(previews.previews(_space), query, _before)
