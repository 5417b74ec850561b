"""One word at every step of λ, so that a browser can follow the hand without asking again."""

from embedlab.analysis.neighbours.lists import Listing, Query, listing, with_counts
from embedlab.analysis.pipeline import Text, preview_task
from embedlab.methods.base import Method
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors

DECADES = (LAMBDAS[:2], *(LAMBDAS[start : start + 7] for start in range(2, len(LAMBDAS), 7)))
"""Each ends in an anchor, so it can be made as soon as that is solved."""


def preview_tasks(text: Text, method: Method, kept: bool) -> dict[float, Task[Vectors]]:
    return {v: preview_task(text, method.with_lambda(v), kept=kept) for v in LAMBDAS}


def decade_tasks(
    vectors: dict[float, Task[Vectors]], query: Query, before: Task[Vectors] | None
) -> list[Task[tuple[Listing, ...]]]:
    return [
        Task(listings, tuple(vectors[value] for value in decade), query, before, pool="quick")
        for decade in DECADES
    ]


def listings(
    vectors: tuple[Vectors, ...], query: Query, before: Vectors | None
) -> tuple[Listing, ...]:
    before = None if before is None else with_counts(before, vectors[0])
    return tuple(listing(each, query, before) for each in vectors)
