"""The planted-word test on one method, and single cases from it."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from embedlab.analysis.pipeline import PlantedText, vectors_task
from embedlab.analysis.training import MethodPlan
from embedlab.corpus.corpus import Corpus, Line
from embedlab.errors import InputError
from embedlab.evaluation.planted import TIMES, TOP, Planting, check_plantable, unit_rows
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.tasks.call import Call
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors, top_rows


@dataclass(frozen=True, eq=False)
class ProbePlan(MethodPlan[PlantedScores]):
    seed: int = 0
    consecutive: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise InputError(f"The seed must be a whole number from 0 up, not {self.seed!r}.")
        check_plantable(self.selection.frequencies)

    @property
    def test(self) -> PlantedText:
        return PlantedText(self.selection.text, int(self.seed), bool(self.consecutive))

    @property
    def vectors(self) -> Task[Vectors]:
        return vectors_task(self.test.text, self.method)

    @property
    def tasks(self) -> list[Task[Any]]:
        return [self.test.scores(self.vectors)]

    @property
    def calls(self) -> list[Call]:
        options = {"seed": self.seed or None, "consecutive": self.consecutive or None}
        return [Call("probe", self.method, options)]

    @property
    def procedure(self) -> list[str]:
        return [*super().procedure, *self.test.procedure]


def contrast_sentence(before: PlantedScores, after: PlantedScores, names: tuple[str, str]) -> str:
    """Two methods on one planting. It claims no difference: a sweep's interval decides that."""
    (old_once, *_, old_often), (once, *_, often) = before.by_count, after.by_count
    return (
        f"We made {after.planted:,} known words rare. With {names[1]}, {after.found:.0%} "
        f"are found again, at a typical rank of {after.rank:.0f}; with {names[0]}, "
        f"{before.found:.0%} at rank {before.rank:.0f}. Of those seen once, {once.found:.0%} are "
        f"found against {old_once.found:.0%}, and of those seen {often.seen} times, "
        f"{often.found:.0%} against {old_often.found:.0%}."
    )


@dataclass(frozen=True)
class Attempt:
    """What one set of vectors makes of a planted word."""

    nearest: tuple[str, ...]
    """Among the candidates. Empty if the planted word has no vector."""
    rank: float


@dataclass(frozen=True)
class Case:
    source: str
    lines: tuple[Line, ...]
    """Every place where the planted word stays."""
    attempts: tuple[Attempt, ...]


def cases_task(
    test: PlantedText, vectors: tuple[Task[Vectors], ...], draw: int
) -> Task[tuple[Case, ...]]:
    scores = tuple(map(test.scores, vectors))
    return Task(cases, test.original, test.planting, vectors, scores, draw, pool="quick")


def cases(
    corpus: Corpus,
    planting: Planting,
    vectors: tuple[Vectors, ...],
    scores: tuple[PlantedScores, ...],
    draw: int,
) -> tuple[Case, ...]:
    """One planted word for each of `TIMES`. The draw is blind to success, so failures are in it."""
    random = np.random.default_rng(draw)
    drawn = [int(random.choice(np.flatnonzero(planting.seen == times))) for times in TIMES]
    words = tuple(planting.words[planted] for planted in drawn)
    cosines = [unit_rows(each, words) @ unit_rows(each, planting.candidates).T for each in vectors]

    def attempt(row: np.ndarray, rank: float) -> Attempt:
        nearest = top_rows(row, TOP) if row.any() else []
        return Attempt(tuple(planting.readable_candidates[place] for place in nearest), float(rank))

    return tuple(
        Case(
            planting.words[planted],
            tuple(corpus.context(int(position)) for position in planting.places(planted)),
            tuple(attempt(c[n], s.ranks[planted]) for c, s in zip(cosines, scores, strict=True)),
        )
        for n, planted in enumerate(drawn)
    )
