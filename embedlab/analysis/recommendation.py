"""Which value of a sweep to use, and whether it is really better than none.

The highest point of a noisy curve is partly luck, and its score flatters it. So the choice is made
on a smoothed curve, and the gain is measured on pairs that had no say in the choice.
"""

from dataclasses import dataclass

import numpy as np

from embedlab.evaluation.scores import Estimate, Interval


@dataclass(frozen=True)
class Recommendation:
    value: float
    plateau: tuple[float, float]
    """The ends of the unbroken run of values that the pairs cannot show to be worse."""
    gain: Interval | None
    """Held-out ρ over the reference value; None if the sweep lacks that value."""

    @property
    def helps(self) -> bool:
        return self.gain is not None and self.gain.low > 0


def recommend(curve: dict[float, Estimate], reference: float, logarithmic: bool) -> Recommendation:
    """`curve` gives the pair-weighted ρ of each value, in ascending order."""
    values, points = list(curve), list(curve.values())
    smooth = _smoother(np.array(values, float), logarithmic)
    peak = int(np.argmax(smooth @ [point.value for point in points]))

    level = [point.minus(points[peak]).high >= 0 for point in points]
    first = last = peak
    while first > 0 and level[first - 1]:
        first -= 1
    while last + 1 < len(level) and level[last + 1]:
        last += 1

    gain = None
    if reference in curve:
        choices = np.argmax(smooth @ [point.resamples for point in points], axis=0)
        left_out = np.array([point.left_out for point in points])
        gains = left_out[choices, np.arange(len(choices))] - curve[reference].left_out
        gain = Interval.around(gains.mean(), gains)
    return Recommendation(values[peak], (values[first], values[last]), gain)


def _smoother(values: np.ndarray, logarithmic: bool) -> np.ndarray:
    """The matrix that averages each point with those within half a decade, or with the next ones.

    Zero has no place on a log scale, so it stands alone.
    """
    if logarithmic:
        place, reach = np.log10(np.where(values > 0, values, 1e-300)), 0.5
    else:
        place, reach = np.arange(len(values)), 1
    near = abs(place[:, None] - place) <= reach
    return near / near.sum(axis=1, keepdims=True)
