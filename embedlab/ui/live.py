"""Results that follow the λ slider: a preview at once, and the converged solve when it rests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from embedlab.analysis.tasks import Task, missing
from embedlab.analysis.training import ANCHORS, previewing, training
from embedlab.methods.dirichlet import LAMBDAS, Dirichlet
from embedlab.ui import waiting
from embedlab.ui.server import board
from embedlab.ui.workspace import Workspace
from embedlab.vectors.vectors import Vectors

Plan = Callable[[Task[Vectors]], Sequence[Task[Any]]]
"""What a page wants to know about the vectors, whichever vectors they are."""

REST = 1.0
"""Seconds for which the slider must stay put before the converged solve starts."""


@dataclass(frozen=True)
class Live:
    results: list[Any]
    vectors: Task[Vectors]
    preview: bool


def follow(
    space: Workspace, name: str, plan: Plan, label: str, patience: float = 0.7
) -> Live | None:
    exact, rough = training(space.text, space.method), previewing(space.text, space.method)
    final = plan(exact)
    unsolved = missing(rough.needs, lambda t: t.key in board().store)
    # A preview is worth having only if its anchors are there and the real thing is not.
    direct = bool(unsolved) or rough.key == exact.key or exact.key in board().store
    if waiting.all_stored(final) is None and waiting.all_stored(plan(rough)) is not None:
        direct = rough.key == exact.key
    vectors = exact if direct else rough
    results = waiting.need(name, final if direct else plan(rough), label, patience)
    if direct:
        waiting.prefetch(f"{name}, converged", [])
    elif results is not None:
        waiting.expect(f"{name}, converged", final, delay=REST)
    if results is not None:
        _prefetch_beside(space, name, plan)
    return None if results is None else Live(results, vectors, not direct)


def _prefetch_beside(space: Workspace, name: str, plan: Plan) -> None:
    if not isinstance(space.method, Dirichlet):
        return
    place = LAMBDAS.index(space.smoothing)
    beside = [LAMBDAS[n] for n in (place + 1, place - 1) if 0 <= n < len(LAMBDAS)]
    previews = [previewing(space.text, replace(space.method, smoothing=value)) for value in beside]
    # A map cannot be cancelled, so one made on a guess would hold up the one that is wanted.
    wanted = [t if t.lane != "map" else preview for preview in previews for t in plan(preview)]
    anchors = previewing(space.text, replace(space.method, smoothing=ANCHORS[-1])).needs
    waiting.prefetch(f"{name}, beside", [*wanted, *anchors])
