"""ρ by the frequency of a pair's rarer word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from embedlab.analysis.bands import BANDS, band_of
from embedlab.analysis.scoring import Cosines, cosines_task
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.scores import Scores, SetScore, score_set
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors

LEAST_PAIRS = 10
"""A test set with fewer pairs than this in a band has no say there."""


@dataclass(frozen=True, eq=False)
class BandScores:
    """Sets are scored apart and then averaged, since their rating scales differ."""

    bands: tuple[Scores, ...]

    def pairs(self, band: int) -> int:
        return sum(score.covered for score in self.bands[band].sets if score.estimate)


def band_scores_task(vectors: Task[Vectors], sets: Sequence[Pairs]) -> Task[BandScores]:
    return Task(band_scores, vectors, cosines_task(vectors, sets), tuple(sets), pool="quick")


def band_scores(vectors: Vectors, cosines: Cosines, sets: Sequence[Pairs]) -> BandScores:
    seen = np.append(vectors.seen, 0)  # An unknown word has row -1.
    by_band: list[list[SetScore]] = [[] for _ in BANDS]
    for pairs, values in zip(sets, cosines.sets, strict=True):
        rarer = np.minimum(seen[vectors.rows(pairs.firsts)], seen[vectors.rows(pairs.seconds)])
        for band, scores in enumerate(by_band):
            inside = band_of(rarer) == band
            if inside.sum() >= LEAST_PAIRS:
                scores.append(score_set(pairs.name, pairs.ratings[inside], values[inside], "skip"))
    return BandScores(tuple(Scores(tuple(scores), "skip") for scores in by_band))
