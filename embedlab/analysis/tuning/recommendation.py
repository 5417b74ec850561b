"""Which value of a sweep to use. The highest point of a noisy curve is partly luck."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from embedlab.evaluation.intervals import Band, Estimate, Interval

Curve = Mapping[float, Estimate]
"""The score of each value, in ascending order of value. More is better."""


@dataclass(frozen=True)
class Recommendation:
    """The best value of a sweep."""

    value: float
    plateau: tuple[float, float]
    """The ends of the unbroken run of values around it that cannot be told from it."""
    gain: Interval | None
    """Over the reference value; None if the sweep lacks that value."""

    @property
    def helps(self) -> bool:
        """Whether the gain is more than noise."""
        return self.gain is not None and self.gain.low > 0


def find_peak(curve: Curve, logarithmic: bool) -> float:
    """The top of the averaged curve, among the values that are not shown to be worse than any."""
    values = list(curve)
    heights = np.array([point.value for point in curve.values()])
    averaged = _moving_average(np.array(values, float)) @ heights if logarithmic else heights
    as_good = _as_good_as(values[heights.argmax()], curve)
    return values[np.where(as_good, averaged, -np.inf).argmax()]


def find_plateau(curve: Curve, value: float) -> tuple[float, float]:
    """The ends of the unbroken run of values around this one that are as good as it."""
    values, as_good = list(curve), _as_good_as(value, curve)
    first = last = values.index(value)
    while first > 0 and as_good[first - 1]:
        first -= 1
    while last + 1 < len(values) and as_good[last + 1]:
        last += 1
    return values[first], values[last]


def _as_good_as(value: float, curve: Curve) -> list[bool]:
    """For each point, whether it is not worse than this value by more than noise."""
    band = Band.around(list(curve.values()), curve[value])
    return [band.at(point).high >= 0 for point in curve.values()]


def _moving_average(values: np.ndarray) -> np.ndarray:
    """The matrix that averages each point with those within half a decade to either side.

    Zero has no place on a log scale, so it stands alone.
    """
    place = np.log10(np.where(values > 0, values, 1e-300))
    near = abs(place[:, None] - place) <= 0.5
    return near / near.sum(axis=1, keepdims=True)
