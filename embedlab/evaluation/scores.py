"""How well cosines agree with human ratings, and how sure we can be of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from embedlab.errors import InputError
from embedlab.evaluation.pairs import Pairs
from embedlab.evaluation.spearman import resampled, spearman

Missing = Literal["zero", "skip"]
"""What a pair with an unknown word gets: a cosine of 0, as in the paper, or no part in ρ."""

FEW_PAIRS = 50

INTERVALS = (
    "Intervals are the middle 95% of 1,000 resamples of the pairs. "
    "They cover the choice of pairs, not the choice of text."
)


@dataclass(frozen=True)
class Interval:
    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, resamples: np.ndarray) -> "Interval":
        # As np.percentile does, in a tenth of its time: a page draws a hundred of these.
        low, high = np.interp([0.025, 0.975], np.linspace(0, 1, len(resamples)), np.sort(resamples))
        return cls(float(value), float(low), float(high))

    def __str__(self) -> str:
        return f"{self.value:+.3f} ({self.low:+.3f} to {self.high:+.3f})"


@dataclass(frozen=True, eq=False)
class Estimate:
    """A ρ, with its value in each resample and on the pairs that each resample left out."""

    value: float
    resamples: np.ndarray
    left_out: np.ndarray

    @cached_property
    def interval(self) -> Interval:
        return Interval.around(self.value, self.resamples)

    def minus(self, other: "Estimate") -> Interval:
        """The paired difference: what both owe to the choice of pairs cancels."""
        return Interval.around(self.value - other.value, self.resamples - other.resamples)


@dataclass(frozen=True, eq=False)
class SetScore:
    name: str
    pairs: int
    covered: int
    estimate: Estimate | None
    """None where no pair is covered, or the ratings or cosines do not vary."""

    @property
    def spearman(self) -> float | None:
        return self.estimate.value if self.estimate else None

    @property
    def low(self) -> float | None:
        return self.estimate.interval.low if self.estimate else None

    @property
    def high(self) -> float | None:
        return self.estimate.interval.high if self.estimate else None


@dataclass(frozen=True, eq=False)
class Scores:
    """One set of vectors on several test sets."""

    sets: tuple[SetScore, ...]
    missing: Missing

    @property
    def average(self) -> float | None:
        """The paper's plain mean of the sets that have a score."""
        return self.plain.value if self.plain else None

    @cached_property
    def plain(self) -> Estimate | None:
        return self._mean([1] * len(self.sets))

    @cached_property
    def weighted(self) -> Estimate | None:
        """The mean with each set weighed by its scored pairs, which is far less noisy."""
        return self._mean([s.pairs if self.missing == "zero" else s.covered for s in self.sets])

    @property
    def notices(self) -> tuple[str, ...]:
        return tuple(notice for score in self.sets if (notice := _notice(score)))

    def _mean(self, weights: list[int]) -> Estimate | None:
        scored = [(s.estimate, n) for s, n in zip(self.sets, weights, strict=True) if s.estimate]
        if not scored:
            return None
        shares = np.array([n for _, n in scored]) / sum(n for _, n in scored)
        return Estimate(
            float(shares @ [estimate.value for estimate, _ in scored]),
            shares @ [estimate.resamples for estimate, _ in scored],
            shares @ [estimate.left_out for estimate, _ in scored],
        )


def score(cosines: Sequence[np.ndarray], sets: Sequence[Pairs], missing: Missing) -> Scores:
    """Score each set from its pairs' cosines, which are NaN where a word has no vector."""
    if missing not in ("zero", "skip"):
        raise InputError(f"Missing pairs are scored as 'zero' or 'skip', not {missing!r}.")
    both = zip(sets, cosines, strict=True)
    return Scores(tuple(score_set(s.name, s.ratings, c, missing) for s, c in both), missing)


def score_set(name: str, ratings: np.ndarray, cosines: np.ndarray, missing: Missing) -> SetScore:
    covered = ~np.isnan(cosines)
    scored = covered | (missing == "zero")
    # Rounded, so that equal vectors tie whatever the last bits of their cosines are.
    cosines = np.nan_to_num(cosines).round(9)
    rho = spearman(ratings[scored], cosines[scored])
    estimate = None if np.isnan(rho) else Estimate(rho, *resampled(ratings, cosines, scored))
    return SetScore(name, len(ratings), int(covered.sum()), estimate)


def _notice(score: SetScore) -> str | None:
    covered = f"{score.covered:,} of its {score.pairs:,} pairs"
    if not score.covered:
        return f"{score.name} is not covered: no pair has both its words. The mean leaves it out."
    if not score.estimate:
        return (
            f"{score.name} has no ρ: {covered} are covered, and their ratings or cosines do not "
            "vary. The mean leaves it out."
        )
    if score.covered < FEW_PAIRS:
        return f"{score.name} has only {covered} covered, so its ρ says little."
    return None
