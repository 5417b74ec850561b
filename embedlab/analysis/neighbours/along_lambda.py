"""How neighbours change with λ: one word's list at every step, and the words that change most."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from embedlab.analysis.neighbours.lists import (
    Listing,
    Query,
    listing,
    nearest_rows,
    ranks,
    share_kept,
    with_counts,
)
from embedlab.analysis.pipeline import Text, preview_task
from embedlab.methods.base import Method
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors

DECADES = (LAMBDAS[:2], *(LAMBDAS[start : start + 7] for start in range(2, len(LAMBDAS), 7)))
"""The steps of λ in groups. Each ends in an anchor, so it can be made once that is solved."""

MOST_CHANGES = 2000
SHOWN_NEIGHBOURS = 4


def preview_tasks(text: Text, method: Method, kept: bool) -> dict[float, Task[Vectors]]:
    return {value: preview_task(text, method.with_lambda(value), kept=kept) for value in LAMBDAS}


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


def ranks_task(vectors: Task[Vectors], query: Query, others: Sequence[str]) -> Task[np.ndarray]:
    return Task(ranks, vectors, query, tuple(others), pool="quick")


@dataclass(frozen=True, eq=False)
class Changes:
    """Rare words, those whose neighbours changed most first."""

    words: tuple[str, ...]
    seen: np.ndarray
    kept: np.ndarray
    before: tuple[str, ...]
    after: tuple[str, ...]
    among: int
    """How many such words there are. These may be a sample of them."""

    def to_frame(self) -> pd.DataFrame:
        columns = ("Word", "Seen", "Neighbours kept", "Nearest before", "Nearest after")
        values = (self.words, self.seen, self.kept, self.before, self.after)
        return pd.DataFrame(dict(zip(columns, values, strict=True)))


def changes_task(
    before: Task[Vectors], after: Task[Vectors], least: int, most: int
) -> Task[Changes]:
    return Task(changes, before, after, least, most)


def changes(before: Vectors, after: Vectors, least: int, most: int) -> Changes:
    """A seeded sample of the words seen `least` to `most` times. Both have one vocabulary."""
    seen = after.seen
    rare = np.flatnonzero((seen >= least) & (seen <= most) & before.usable & after.usable)
    rows = np.sort(np.random.default_rng(0).permutation(rare)[:MOST_CHANGES])
    old, new = nearest_rows(before, rows), nearest_rows(after, rows)
    kept = share_kept(old, new)
    order = np.argsort(kept, kind="stable")

    def listed(nearest: np.ndarray) -> tuple[str, ...]:
        return tuple(
            ", ".join(after.words[row] for row in near[:SHOWN_NEIGHBOURS])
            for near in nearest[order]
        )

    words = tuple(after.words[row] for row in rows[order])
    return Changes(words, seen[rows[order]], kept[order], listed(old), listed(new), len(rare))
