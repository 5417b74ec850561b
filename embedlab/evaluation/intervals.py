"""How sure we can be of a score, of a difference, and of a whole curve of differences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True)
class Interval:
    """A figure with the two ends of its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, resamples: np.ndarray) -> "Interval":
        # As np.percentile does, in a tenth of its time: a page draws a hundred of these.
        low, high = np.interp([0.025, 0.975], np.linspace(0, 1, len(resamples)), np.sort(resamples))
        return cls(float(value), float(low), float(high))

    @property
    def verdict(self) -> str:
        """For a difference in which more is better."""
        if self.low > 0:
            return "better"
        return "worse" if self.high < 0 else "within noise"

    def __iter__(self) -> Iterator[float]:
        return iter((self.value, self.low, self.high))

    def __str__(self) -> str:
        return f"{self.value:+z.3f} ({self.low:+z.3f} to {self.high:+z.3f})"


@dataclass(frozen=True, eq=False)
class Estimate:
    """A score, with its value in each resample. Scores of one test meet the same resamples."""

    value: float
    resamples: np.ndarray

    @cached_property
    def interval(self) -> Interval:
        return Interval.around(self.value, self.resamples)

    def minus(self, other: "Estimate") -> Interval:
        """The paired difference: what both owe to the choice of pairs or of words cancels."""
        return Interval.around(self.value - other.value, self.resamples - other.resamples)


@dataclass(frozen=True, eq=False)
class Band:
    """Intervals for a curve's differences from a reference, which hold for all its points at once.

    With an interval for each point alone, the best of 44 would often seem better by luck. So the
    band is widened until 95% of the resampled curves lie wholly inside it.
    """

    reference: Estimate
    width: float
    """In standard errors, to each side."""

    @classmethod
    def around(cls, curve: Sequence[Estimate], reference: Estimate) -> "Band":
        errors = np.array([_errors(point, reference) for point in curve])
        spread = errors.std(axis=1, keepdims=True)
        spread[spread <= 1e-12] = np.inf  # The reference never differs from itself.
        furthest = (abs(errors) / spread).max(axis=0)  # In each resample, over the whole curve.
        return cls(reference, float(np.quantile(furthest, 0.95)))

    def at(self, point: Estimate) -> Interval:
        """One point's difference from the reference."""
        difference = point.value - self.reference.value
        reach = self.width * float(_errors(point, self.reference).std())
        return Interval(difference, difference - reach, difference + reach)


def _errors(point: Estimate, reference: Estimate) -> np.ndarray:
    """By how much each resample's difference departs from the observed one."""
    return point.resamples - reference.resamples - (point.value - reference.value)
