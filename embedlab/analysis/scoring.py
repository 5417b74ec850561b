"""The tasks that score vectors. Cosines are kept apart, so that rescoring needs no training."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from embedlab.analysis.tasks import Task
from embedlab.evaluation.pairs import Pairs
from embedlab.evaluation.scores import Missing, Scores, score
from embedlab.vectors.vectors import Vectors


@dataclass(frozen=True, eq=False)
class Cosines:
    sets: tuple[np.ndarray, ...]
    """For each test set, the cosine of each pair; NaN where a word has no vector."""


def measuring(vectors: Task[Vectors], sets: Sequence[Pairs]) -> Task[Cosines]:
    return Task(pair_cosines, vectors, tuple(sets), lane="quick" if vectors.kept else "long")


def scoring(vectors: Task[Vectors], sets: Sequence[Pairs], missing: Missing) -> Task[Scores]:
    return Task(scores, measuring(vectors, sets), tuple(sets), missing, lane="quick")


def pair_cosines(vectors: Vectors, sets: Sequence[Pairs]) -> Cosines:
    return Cosines(tuple(vectors.cosines(pairs.firsts, pairs.seconds) for pairs in sets))


def scores(cosines: Cosines, sets: Sequence[Pairs], missing: Missing) -> Scores:
    return score(cosines.sets, sets, missing)
