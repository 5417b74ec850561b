"""Results that follow the λ slider: a preview at once, and the converged solve when it rests."""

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

Wanted = Callable[[Task[Vectors]], Sequence[Task[Any]]]
"""What a page wants to know about the vectors, whichever vectors they are."""

REST = 1.0
"""Seconds for which the slider must stay put before the converged solve starts."""

AHEAD = 2 * 10**9
"""If the previews of every λ take fewer bytes than this, they are stored."""


@dataclass(frozen=True)
class Live:
    results: list[Any]
    vectors: Task[Vectors]
    preview: bool


def follow(
    space: Workspace, name: str, wanted: Wanted, label: str, patience: float = 0.7
) -> Live | None:
    vectors = exact = vectors_task(space.text, space.method)
    final = wanted(exact)
    if jobs.all_stored(final) is None:
        rough = preview_task(space.text, space.method)
        # A preview is worth having if it is there already, or its anchors are and no better is.
        if _have(wanted(rough)) or (_have(rough.needs) and not _have([exact])):
            vectors = rough
    preview = vectors.key != exact.key
    results = jobs.need(name, wanted(vectors) if preview else final, label, patience)
    if preview and results is not None:
        jobs.expect(f"{name}, converged", final, delay=REST)
    if results is None:
        return None
    if space.has_lambda:
        jobs.prefetch(f"{name}, beside", _beside(space.text, space.method, wanted))
    return Live(results, vectors, preview)


def previews(space: Workspace) -> dict[float, Task[Vectors]]:
    """The vectors at each step of the slider."""
    small = len(LAMBDAS) * 4 * len(space.corpus.words) * space.method.dim < AHEAD
    return preview_tasks(space.text, space.method, kept=small)


def _have(tasks: Sequence[Task[Any]]) -> bool:
    return all(task.key in job_queue().store for task in tasks)


def _beside(text: Text, method: Method, wanted: Wanted) -> list[Task[Any]]:
    """What the slider's next step will need, and then the anchors that any step will."""
    place, tasks = LAMBDAS.index(method.added_count), list[Task[Any]]()
    for value in LAMBDAS[max(place - 1, 0) : place + 2]:
        step = method.with_lambda(value)
        if step != method and not _have([vectors_task(text, step)]):
            tasks += wanted(preview_task(text, step))
    return [*tasks, *preview_task(text, method.with_lambda(ANCHORS[-1])).needs]
