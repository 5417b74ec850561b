"""Results that follow the λ slider: a preview at once, and the converged solve when it rests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from embedlab.analysis.tasks import Task
from embedlab.analysis.training import ANCHORS, Text, previewing, training
from embedlab.methods.dirichlet import LAMBDAS, Dirichlet
from embedlab.ui import waiting
from embedlab.ui.server import board
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors

Plan = Callable[[Task[Vectors]], Sequence[Task[Any]]]
"""What a page wants to know about the vectors, whichever vectors they are."""

REST = 1.0
"""Seconds for which the slider must stay put before the converged solve starts."""

AHEAD = 10**9
"""If the previews of every λ take fewer bytes than this, idle workers make them all."""


@dataclass(frozen=True)
class Live:
    results: list[Any]
    vectors: Task[Vectors]
    preview: bool


def follow(
    space: Workspace, name: str, plan: Plan, label: str, patience: float = 0.7
) -> Live | None:
    vectors = exact = training(space.text, space.method)
    final = plan(exact)
    if waiting.all_stored(final) is None:
        rough = previewing(space.text, space.method)
        # A preview is worth having if it is there already, or its anchors are and no better is.
        if _have(plan(rough)) or (_have(rough.needs) and not _have([exact])):
            vectors = rough
    preview = vectors.key != exact.key
    results = waiting.need(name, plan(vectors) if preview else final, label, patience)
    if preview and results is not None:
        waiting.expect(f"{name}, converged", final, delay=REST)
    if results is None:
        return None
    if isinstance(space.method, Dirichlet):
        waiting.prefetch(f"{name}, beside", _beside(space.text, space.method, plan))
        if len(LAMBDAS) * 4 * len(space.corpus.words) * space.method.dim < AHEAD:
            anywhere = replace(space, method=space.method.but("smoothing", 0), smoothing=0)
            pairs = _every_step(anywhere.identity, anywhere)
            waiting.prefetch("previews", [rough for rough, best in pairs if not _have([best])])
    return Live(results, vectors, preview)


@st.cache_resource(max_entries=30, ttl=1800, show_spinner=False)
def _every_step(identity: str, _space: Workspace) -> list[tuple[Task[Vectors], Task[Vectors]]]:
    """The preview and the converged vectors at each step of the slider."""
    methods = [_space.method.but("smoothing", value) for value in LAMBDAS]
    return [(previewing(_space.text, each), training(_space.text, each)) for each in methods]


def _have(tasks: Sequence[Task[Any]]) -> bool:
    return all(task.key in board().store for task in tasks)


def _beside(text: Text, method: Dirichlet, plan: Plan) -> list[Task[Any]]:
    """What the slider's next step will need, and then the anchors that any step will."""
    place, wanted = LAMBDAS.index(method.smoothing), list[Task[Any]]()
    for value in LAMBDAS[max(place - 1, 0) : place + 2]:
        step = method.but("smoothing", value)
        if step != method and not _have([training(text, step)]):
            preview = previewing(text, step)
            # A map cannot be cancelled, so one made on a guess would hold up the wanted one.
            wanted += [preview if task.lane == "map" else task for task in plan(preview)]
    return [*wanted, *previewing(text, method.but("smoothing", ANCHORS[-1])).needs]
