"""How well cosines agree with human ratings, and how sure we can be of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from embedlab.errors import InputError
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.intervals import Estimate
from embedlab.evaluation.spearman import resampled, spearman
from embedlab.result import Result

if TYPE_CHECKING:
    import pandas as pd

Missing = Literal["zero", "skip"]
"""What a pair with an unknown word gets: a cosine of 0, as in the paper, or no part in ρ."""

FEW_PAIRS = 50
PLAIN, WEIGHTED = "Plain mean", "Weighted mean"

INTERVALS = (
    "Intervals are the middle 95% of 1,000 resamples of the pairs. "
    "They cover the choice of pairs, not the choice of text."
)


@dataclass(frozen=True, eq=False)
class SetScore:
    """How well the cosines agree with the ratings of one test set.

    Attributes
    ----------
    name : str
        The test set's name.
    pairs : int
        How many pairs it has.
    covered : int
        How many of them have a vector for both words.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
    >>> [men] = embedlab.evaluate(vectors, "MEN").sets
    >>> men.pairs, men.low <= men.spearman <= men.high
    (3000, True)
    """

    name: str
    pairs: int
    covered: int
    estimate: Estimate | None
    """None where no pair is covered, or the ratings or cosines do not vary."""

    @property
    def spearman(self) -> float | None:
        """Spearman's ρ, or None if it cannot be computed."""
        return self.estimate.value if self.estimate else None

    @property
    def low(self) -> float | None:
        """The lower end of its 95% interval."""
        return self.estimate.interval.low if self.estimate else None

    @property
    def high(self) -> float | None:
        """The upper end of its 95% interval."""
        return self.estimate.interval.high if self.estimate else None


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Result):
    """One set of vectors on several test sets. `embedlab.evaluate` gives these.

    Attributes
    ----------
    sets : tuple of SetScore
        The score on each test set.
    missing : {"zero", "skip"}
        What became of the pairs with a word that has no vector.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
    >>> scores = embedlab.evaluate(vectors, ["MEN", "SimLex-999"])
    >>> scores.to_frame()["Test set"].tolist()
    ['MEN', 'SimLex-999', 'Plain mean', 'Weighted mean']
    """

    sets: tuple[SetScore, ...]
    missing: Missing

    @property
    def average(self) -> float | None:
        """The paper's plain mean of the sets that have a score."""
        return self.plain.value if self.plain else None

    @cached_property
    def plain(self) -> Estimate | None:
        """That mean with its resamples."""
        return self._mean([1] * len(self.sets))

    @cached_property
    def weighted(self) -> Estimate | None:
        """The mean with each set weighed by its scored pairs, which is far less noisy."""
        if self.missing == "zero":
            return self._mean([score.pairs for score in self.sets])
        return self._mean([score.covered for score in self.sets])

    @property
    def main(self) -> Estimate | None:
        """What curves, verdicts and rankings go by."""
        return self.weighted

    @cached_property
    def estimates(self) -> dict[str, Estimate | None]:
        """Each set, and then the two means."""
        sets = {score.name: score.estimate for score in self.sets}
        return sets | {PLAIN: self.plain, WEIGHTED: self.weighted}

    @property
    def figures(self) -> dict[str, float | None]:
        """One row of a sweep's table."""
        return {name: rho.value if rho else None for name, rho in self.estimates.items()}

    @property
    def sentence(self) -> str:
        """The finding, in plain words."""
        if not self.weighted:
            return "No test set has enough pairs whose words have vectors."
        mean, covered = self.weighted.interval, sum(score.covered for score in self.sets)
        return (
            f"The cosines agree with human ratings at ρ = {mean.value:.3f} ({mean.low:.3f} to "
            f"{mean.high:.3f}), weighted by pairs; {covered:,} of "
            f"{sum(score.pairs for score in self.sets):,} pairs have both their words."
        )

    def to_frame(self) -> "pd.DataFrame":
        """A row for each test set and each mean, with its interval."""
        import pandas as pd

        sizes = {score.name: (score.pairs, score.covered) for score in self.sets}
        rows = [
            (name, *sizes.get(name, (None, None)), *(rho.interval if rho else [np.nan] * 3))
            for name, rho in self.estimates.items()
        ]
        frame = pd.DataFrame(rows, columns=["Test set", "Pairs", "Covered", "ρ", "Low", "High"])
        return frame.astype({"Pairs": "Int64", "Covered": "Int64"})

    def to_json(self) -> dict[str, Any]:
        """What `embedlab evaluate --json` prints."""
        keys = ("name", "spearman", "low", "high", "pairs", "covered")
        return {
            "average": self.average,
            "weighted": self.weighted.value if self.weighted else None,
            "sets": [{key: getattr(score, key) for key in keys} for score in self.sets],
        }

    @property
    def notices(self) -> tuple[str, ...]:
        """A warning for each set that is barely covered, or not at all."""
        notices = [_notice(score) for score in self.sets]
        return tuple(notice for notice in notices if notice)

    def _mean(self, weights: list[int]) -> Estimate | None:
        weighted = zip(self.sets, weights, strict=True)
        scored = [(score.estimate, weight) for score, weight in weighted if score.estimate]
        if not scored:
            return None
        shares = np.array([weight for _, weight in scored], dtype=float)
        shares /= shares.sum()
        return Estimate(
            float(shares @ [estimate.value for estimate, _ in scored]),
            shares @ [estimate.resamples for estimate, _ in scored],
        )


def check_missing(missing: Missing) -> None:
    if missing not in ("zero", "skip"):
        raise InputError(f"Missing pairs are scored as 'zero' or 'skip', not {missing!r}.")


def score(cosines: Sequence[np.ndarray], sets: Sequence[Pairs], missing: Missing) -> Scores:
    """Score each set from its pairs' cosines, which are NaN where a word has no vector."""
    check_missing(missing)
    scores = [
        score_set(pairs.name, pairs.ratings, own_cosines, missing)
        for pairs, own_cosines in zip(sets, cosines, strict=True)
    ]
    return Scores(tuple(scores), missing)


def score_set(name: str, ratings: np.ndarray, cosines: np.ndarray, missing: Missing) -> SetScore:
    covered = ~np.isnan(cosines)
    scored = covered | (missing == "zero")
    # Rounded, so that equal vectors tie whatever the last bits of their cosines are.
    cosines = np.nan_to_num(cosines).round(9)
    rho = spearman(ratings[scored], cosines[scored])
    estimate = None if np.isnan(rho) else Estimate(rho, resampled(ratings, cosines, scored))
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
