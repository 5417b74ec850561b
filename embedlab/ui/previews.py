"""Results that follow the λ slider: a preview at once, and then the converged solve."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from embedlab.analysis.neighbours.along_lambda import preview_tasks
from embedlab.analysis.pipeline import Text, preview_task, vectors_task
from embedlab.methods.base import Method
from embedlab.methods.dirichlet import ANCHORS, LAMBDAS
from embedlab.tasks.task import Task
from embedlab.ui import jobs
from embedlab.ui.server.launch import job_queue
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors

TasksFor = Callable[[Task[Vectors]], Sequence[Task[Any]]]
"""What a page wants to know about the vectors, whichever vectors they are."""

REST = 1.0
"""Seconds for which the slider must stay put before the converged solve starts."""

MOST_PREVIEW_BYTES = 2 * 10**9
"""If the previews of every λ take fewer bytes than this, they are stored."""


@dataclass(frozen=True)
class Live:
    """The results, the vectors from which they come, and whether those are a preview."""

    results: list[Any]
    vectors: Task[Vectors]
    preview: bool


def follow(
    space: Workspace, name: str, tasks_for: TasksFor, label: str, patience: float = 0.7
) -> Live | None:
    """The best results that can be had quickly for the chosen λ, or None while there are none."""
    exact = vectors_task(space.text, space.method)
    vectors = exact
    final = tasks_for(exact)
    if jobs.all_stored(final) is None:
        rough = preview_task(space.text, space.method)
        # A preview is worth having if it is there already, or its anchors are and no better is.
        if _are_stored(tasks_for(rough)) or (_are_stored(rough.needs) and not _are_stored([exact])):
            vectors = rough
    preview = vectors.key != exact.key
    results = jobs.need(name, tasks_for(vectors) if preview else final, label, patience)
    if preview and results is not None:
        jobs.expect(f"{name}, converged", final, delay=REST)
    if results is None:
        return None
    if space.has_lambda:
        jobs.prefetch(f"{name}, beside", _next_steps(space.text, space.method, tasks_for))
    return Live(results, vectors, preview)


def previews(space: Workspace) -> dict[float, Task[Vectors]]:
    """The vectors at each step of the slider."""
    bytes_each = 4 * len(space.corpus.words) * space.method.dim
    fits = len(LAMBDAS) * bytes_each < MOST_PREVIEW_BYTES
    return preview_tasks(space.text, space.method, kept=fits)


def _are_stored(tasks: Sequence[Task[Any]]) -> bool:
    return all(task.key in job_queue().store for task in tasks)


def _next_steps(text: Text, method: Method, tasks_for: TasksFor) -> list[Task[Any]]:
    """What the slider's next step will need, and then the anchors that any step will."""
    place = LAMBDAS.index(method.added_count)
    tasks: list[Task[Any]] = []
    for value in LAMBDAS[max(place - 1, 0) : place + 2]:
        step = method.with_lambda(value)
        if step != method and not _are_stored([vectors_task(text, step)]):
            tasks += tasks_for(preview_task(text, step))
    return [*tasks, *preview_task(text, method.with_lambda(ANCHORS[-1])).needs]
