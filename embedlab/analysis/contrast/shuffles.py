"""The permutation test: how far apart a word's two sides are, against sides dealt at random.

Any two halves of a small corpus differ, so a distance means nothing without this null.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from embedlab.analysis.contrast.sides import LEAST_UNITS
from embedlab.matrix.arrays import lengths, unit

SHUFFLES = 999
LEVEL = 0.05

LEAST_SHUFFLES = 50
"""In which a word has enough units on each side, for its null to have a mean and a spread."""

_BLOCK = 4096
_ROUNDING = 1e-3
"""With few units, some shuffles deal the real sides again, and those must tie with them."""


class Deals:
    """The real labels of the units, and then `SHUFFLES` permutations of them."""

    def __init__(self, labels: np.ndarray, seed: int) -> None:
        random, real = np.random.default_rng(seed), labels.astype(bool)
        self._bits = np.zeros((len(real), SHUFFLES // 8 + 1), np.uint8)
        for deal in range(SHUFFLES + 1):
            dealt = random.permutation(real) if deal else real
            self._bits[:, deal // 8] |= dealt.view(np.uint8) << (7 - deal % 8)

    def sums(self, units: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """For each deal, the sum of the `rows` of those of these `units` that get the label 1."""
        total = np.zeros((SHUFFLES + 1, rows.shape[1]), np.float32)
        for start in range(0, len(units), _BLOCK):
            part = slice(start, start + _BLOCK)
            labels = np.unpackbits(self._bits[units[part]], axis=1, count=SHUFFLES + 1)
            total += labels.T.astype(np.float32) @ rows[part]
        return total


class Usages(NamedTuple):
    """One word in the `units` that have it."""

    units: np.ndarray
    vectors: np.ndarray
    """In each, the direction of the mean of its contexts."""
    gain: float
    """How far those move, on average, if every context moves by one."""


def standardised_distances(usages: Usages, deals: Deals, drift: np.ndarray) -> np.ndarray:
    """A word's z in each deal, the real one first; -inf where a side has too few of its units.

    `drift` is, for each deal, how the mean of all tokens differs between the sides.
    """
    # Where a word is frequent, its vectors are less noisy and their mean is longer. That is no
    # change of use, so only what points away from the word's own mean is compared.
    mean = unit(usages.vectors.sum(axis=0, keepdims=True))[0]
    away = usages.vectors - np.outer(usages.vectors @ mean, mean)
    squares = np.einsum("ud,ud->u", away, away)
    sums = deals.sums(usages.units, np.column_stack([np.ones_like(squares), squares, away]))
    sizes = np.stack([len(away) - sums[:, 0], sums[:, 0]])
    enough = sizes.min(axis=0) >= LEAST_UNITS
    sizes, sums, drift = sizes[:, enough], sums[enough], drift[enough]

    # The rows of `away` add up to zero, so one side's sum is the other's negative.
    gap = sums[:, 2:] * (1 / sizes).sum(axis=0)[:, None]
    # If a whole side is written in another style, that is no news about this word.
    gap -= usages.gain * drift
    distances = lengths(gap) ** 2 - (gap @ mean) ** 2
    # As in Welch's t, the squared distance is divided by the sum of the two means' variances.
    scatter = np.array([squares.sum() - sums[:, 1], sums[:, 1]]) - lengths(sums[:, 2:]) ** 2 / sizes
    distances /= np.maximum((scatter / (sizes * (sizes - 1))).sum(axis=0), 1e-6)

    z = np.full(SHUFFLES + 1, -np.inf)
    if len(distances) >= LEAST_SHUFFLES:
        z[enough] = (distances - distances.mean()) / max(distances.std(), _ROUNDING)
    return z


@dataclass(frozen=True, eq=False)
class Null:
    """Westfall and Young's: the largest z of any word in each deal, which pays for testing all."""

    largest: np.ndarray

    @property
    def cut(self) -> float:
        """A word differs if its z is above this."""
        return float(np.sort(self.largest)[::-1][int(LEVEL * len(self.largest))]) + _ROUNDING

    def p(self, z: np.ndarray) -> np.ndarray:
        below = np.sort(self.largest).searchsorted(z - _ROUNDING)
        return (len(self.largest) - below) / len(self.largest)
