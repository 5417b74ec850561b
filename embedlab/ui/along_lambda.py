"""What a page shows at each step of λ, as far as it is known."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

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
Shown = TypeVar("Shown")
TasksByLambda = Mapping[float, Sequence[Task[Any]]]


def each_step(
    name: str, identity: str, plan: Callable[[], TasksByLambda], show: Callable[..., Shown]
) -> list[Shown | None]:
    """`show(λ, *results)` for each step whose tasks are done. Idle workers do the others.

    Each step is made once for all visitors, so `identity` must name all that it depends on.
    """
    tasks, shown = _planned(name, identity, plan)
    if len(shown) < len(tasks):
        jobs.in_idle_time(name, [task for own in tasks.values() for task in own])
        for value in tasks.keys() - shown.keys():
            results = jobs.all_stored(tasks[value])
            if results:
                shown[value] = show(value, *results)
    return [shown.get(value) for value in LAMBDAS]


@st.cache_resource(max_entries=200, ttl=1800, show_spinner=False)
def _planned(
    name: str, identity: str, _plan: Callable[[], TasksByLambda]
) -> tuple[TasksByLambda, dict[float, Any]]:
    return _plan(), {}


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
            steps.append((preview_name(value), found[place]) if found else None)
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


def preview_name(value: float) -> str:
    """What to call a step of λ before it is solved in full."""
    return _marked(LAMBDA_RULE.spell(value), is_between_anchors(value, ANCHORS))


def _marked(name: str, is_preview: bool) -> str:
    return f"{name} (preview)" if is_preview else name


@st.cache_resource(max_entries=400, ttl=1800, show_spinner=False)
def _tasks(
    identity: str, query: Query, key: str | None, _space: Workspace, _before: Task[Vectors] | None
) -> list[Task[tuple[Listing, ...]]]:
    return decade_tasks(previews.previews(_space), query, _before)
