"""The planted-word test on one method, and single cases from it."""

from dataclasses import dataclass, replace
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
from embedlab.tasks.plan import Done
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors, top_rows


@dataclass(frozen=True, eq=False)
class ProbePlan(MethodPlan[PlantedScores]):
    """Words at scattered places, and then in bursts. With `consecutive`, in bursts alone."""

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
    def scores(self) -> Task[PlantedScores]:
        return self.test.scores(self.vectors)

    @property
    def burst_scores(self) -> Task[PlantedScores]:
        """No case is shown from these vectors, so they need not be stored."""
        test = replace(self.test, consecutive=True)
        return test.scores(vectors_task(test.text, self.method, kept=False))

    @property
    def tasks(self) -> list[Task[Any]]:
        return [self.scores] if self.consecutive else [self.scores, self.burst_scores]

    def result(self, done: Done) -> PlantedScores | None:
        scores = done(self.scores)
        if scores is None or self.consecutive:
            return scores
        return replace(scores, in_bursts=done(self.burst_scores))

    def check(self) -> float:
        return super().check() * len(self.tasks)

    @property
    def calls(self) -> list[Call]:
        options = {"seed": self.seed or None, "consecutive": self.consecutive or None}
        return [Call("probe", self.method, options)]

    @property
    def procedure(self) -> list[str]:
        sentences = [*super().procedure, *self.test.procedure]
        if not self.consecutive:
            sentences.append("For words in bursts, it was repeated with consecutive occurrences.")
        return sentences


def before_and_after(before: PlantedScores, after: PlantedScores, names: tuple[str, str]) -> str:
    """Two methods on one planting. It claims no difference: a sweep's interval decides that."""
    old_name, new_name = names
    sentence = (
        f"We made {after.planted:,} known words rare. With {new_name}, the true meaning is found "
        f"for {after.found:.0%} of them; with {old_name}, for {before.found:.0%}."
    )
    if after.in_bursts is None:
        return sentence
    return (
        f"{sentence} When they come in bursts, as real rare words often do, {new_name} finds it "
        f"for {after.in_bursts.found:.0%}."
    )


@dataclass(frozen=True)
class Attempt:
    """What one set of vectors makes of a planted word."""

    nearest: tuple[str, ...]
    """Among the candidates. Empty if the planted word has no vector."""
    rank: float | None
    """None if the planted word or its source has no vector."""

    @property
    def outcome(self) -> str:
        if self.rank is None:
            return "no vector"
        found = "found" if self.rank <= TOP else "not found"
        return f"{found}, at rank {self.rank:,.0f}"


@dataclass(frozen=True)
class Case:
    """One planted word, with an attempt for each set of vectors."""

    word: str
    lines: tuple[Line, ...]
    """Every place where the planted word stays."""
    attempts: tuple[Attempt, ...]


def cases_task(
    test: PlantedText, vectors: tuple[Task[Vectors], ...], draw: int
) -> Task[tuple[Case, ...]]:
    scores = tuple(test.scores(each) for each in vectors)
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
    drawn = [int(random.choice(np.flatnonzero(planting.seen == seen))) for seen in TIMES]
    attempts_by_vectors = [
        _attempts(planting, drawn, own_vectors, own_scores)
        for own_vectors, own_scores in zip(vectors, scores, strict=True)
    ]
    found = []
    for planted, *attempts in zip(drawn, *attempts_by_vectors, strict=True):
        lines = tuple(corpus.context(int(position)) for position in planting.places(planted))
        found.append(Case(planting.words[planted], lines, tuple(attempts)))
    return tuple(found)


def _attempts(
    planting: Planting, drawn: list[int], vectors: Vectors, scores: PlantedScores
) -> list[Attempt]:
    words = tuple(planting.words[planted] for planted in drawn)
    cosines = unit_rows(vectors, words) @ unit_rows(vectors, planting.candidates).T
    attempts = []
    for planted, row in zip(drawn, cosines, strict=True):
        columns = top_rows(row, TOP) if row.any() else []
        nearest = tuple(planting.readable_candidates[column] for column in columns)
        rank = None if planted in scores.without_vector else float(scores.ranks[planted])
        attempts.append(Attempt(nearest, rank))
    return attempts
