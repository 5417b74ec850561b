"""The tasks that lead from vectors to scores, on human ratings and on planted words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from embedlab.analysis.pipeline import Text
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.datasets.sets import rating_procedure
from embedlab.evaluation.planted import (
    Planting,
    choose_planting,
    plant,
    planting_procedure,
    rank_sources,
)
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.evaluation.scores import Missing, Scores, check_missing, score
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors


@dataclass(frozen=True, eq=False)
class Cosines:
    sets: tuple[np.ndarray, ...]
    """For each test set, the cosine of each pair; NaN where a word has no vector."""


def cosines_task(vectors: Task[Vectors], sets: Sequence[Pairs]) -> Task[Cosines]:
    """Kept apart from the scores, so that scoring in another way needs no training."""
    return Task(pair_cosines, vectors, tuple(sets), pool="quick" if vectors.kept else "long")


def scores_task(vectors: Task[Vectors], sets: Sequence[Pairs], missing: Missing) -> Task[Scores]:
    return Task(rated_scores, cosines_task(vectors, sets), tuple(sets), missing, pool="quick")


@dataclass(frozen=True)
class RatedText:
    """The tasks that score a text's vectors on human ratings."""

    text: Text
    sets: tuple[Pairs, ...]
    missing: Missing = "zero"

    def __post_init__(self) -> None:
        check_missing(self.missing)

    @property
    def options(self) -> dict[str, Any]:
        """What a call would say to ask for this test."""
        return {"pairs": tuple(pairs.name for pairs in self.sets), "missing": self.missing}

    @property
    def procedure(self) -> list[str]:
        return rating_procedure(self.sets, self.missing)

    def scores(self, vectors: Task[Vectors]) -> Task[Scores]:
        return scores_task(vectors, self.sets, self.missing)


@dataclass(frozen=True)
class PlantedText:
    """The tasks of the planted-word test on one planting."""

    original: Text
    seed: int = 0
    consecutive: bool = False

    @property
    def options(self) -> dict[str, Any]:
        return {"measure": "planted"}

    @property
    def procedure(self) -> list[str]:
        return planting_procedure(self.seed, self.consecutive)

    @cached_property
    def planting(self) -> Task[Planting]:
        return Task(choose_planting, self.original, self.seed, self.consecutive, pool="quick")

    @cached_property
    def text(self) -> Text:
        return Task(plant, self.original, self.planting, kept=False)

    def scores(self, vectors: Task[Vectors]) -> Task[PlantedScores]:
        """`vectors` must be trained on `text`."""
        return Task(
            planted_scores, vectors, self.planting, pool="quick" if vectors.kept else "long"
        )


def pair_cosines(vectors: Vectors, sets: Sequence[Pairs]) -> Cosines:
    return Cosines(tuple(vectors.cosines(pairs.firsts, pairs.seconds) for pairs in sets))


def rated_scores(cosines: Cosines, sets: Sequence[Pairs], missing: Missing) -> Scores:
    return score(cosines.sets, sets, missing)


def on_shared_pairs(cosines: Cosines, others: Sequence[Cosines], sets: Sequence[Pairs]) -> Scores:
    """The scores on the pairs that the others cover too."""
    shared = []
    for number, own in enumerate(cosines.sets):
        some_lack_it = np.isnan([other.sets[number] for other in others]).any(axis=0)
        shared.append(np.where(some_lack_it, np.nan, own))
    return score(shared, sets, "skip")


def planted_scores(vectors: Vectors, planting: Planting) -> PlantedScores:
    return PlantedScores(**vars(rank_sources(vectors, planting)))
