"""The permutation test: how far apart a word's two sides are, against sides that are shuffled.

Any two halves of a small corpus differ, so a distance means nothing without this comparison.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from embedlab.analysis.contrast.sides import LEAST_UNITS
from embedlab.matrix.arrays import lengths, unit

SHUFFLES = 999
LEVEL = 0.05

LEAST_SHUFFLES = 50
"""In which a word has enough units on each side, for its gaps to have a mean and a spread."""

_BLOCK = 4096
_ROUNDING = 1e-3
"""With few units, some shuffles give the real sides again, and those must tie with them."""


class Permutations:
    """The real labels of the units, and then `SHUFFLES` permutations of them, a bit for each."""

    def __init__(self, labels: np.ndarray, seed: int) -> None:
        random, real = np.random.default_rng(seed), labels.astype(bool)
        self._bits = np.zeros((len(real), SHUFFLES // 8 + 1), np.uint8)
        for number in range(SHUFFLES + 1):
            permuted = random.permutation(real) if number else real
            byte, bit = divmod(number, 8)
            self._bits[:, byte] |= permuted.view(np.uint8) << (7 - bit)

    def sums(self, units: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """For each permutation, the sum of the `rows` of those `units` that get the label 1."""
        total = np.zeros((SHUFFLES + 1, rows.shape[1]), np.float32)
        for start in range(0, len(units), _BLOCK):
            part = slice(start, start + _BLOCK)
            labels = np.unpackbits(self._bits[units[part]], axis=1, count=SHUFFLES + 1)
            total += labels.T.astype(np.float32) @ rows[part]
        return total


class UnitVectors(NamedTuple):
    """One word in the `units` that have it."""

    units: np.ndarray
    vectors: np.ndarray
    """In each, the direction of the mean of its contexts."""
    gain: float
    """How far those move, on average, if every context moves by one."""


class Gap(NamedTuple):
    """What the permutations say about one word."""

    z: np.ndarray
    """For each permutation, the real one first; -inf where a side has too few of its units."""
    p_alone: float
    """The share of the permutations in which this word's z is as high as the real one."""
    change: float
    """The real gap beyond what all but `LEVEL` of the shuffles give, over the mean's length."""


def measure_gap(word: UnitVectors, permutations: Permutations, drift: np.ndarray) -> Gap:
    """`drift` is, for each permutation, how the mean of all tokens differs between the sides."""
    # Where a word is frequent, its vectors are less noisy and their mean is longer. That is no
    # change of use, so only what points away from the word's own mean is compared.
    total = word.vectors.sum(axis=0, keepdims=True)
    direction = unit(total)[0]
    away = word.vectors - np.outer(word.vectors @ direction, direction)
    squares = np.einsum("ud,ud->u", away, away)
    sums = permutations.sums(word.units, np.column_stack([np.ones_like(squares), squares, away]))
    sizes = np.stack([len(away) - sums[:, 0], sums[:, 0]])
    enough = sizes.min(axis=0) >= LEAST_UNITS
    z = np.full(SHUFFLES + 1, -np.inf)
    if np.count_nonzero(enough) < LEAST_SHUFFLES:
        return Gap(z, 1.0, 0.0)
    sizes, second_squares, second_sums = sizes[:, enough], sums[enough, 1], sums[enough, 2:]

    # The rows of `away` add up to zero, so one side's sum is the other's negative.
    gaps = second_sums * (1 / sizes).sum(axis=0)[:, None]
    # If a whole side is written in another style, that is no news about this word.
    gaps -= word.gain * drift[enough]
    squared_gaps = lengths(gaps) ** 2 - (gaps @ direction) ** 2

    # As in Welch's t, the squared gap is divided by the sum of the two means' variances.
    sums_of_squares = np.array([squares.sum() - second_squares, second_squares])
    scatter = sums_of_squares - lengths(second_sums) ** 2 / sizes
    variance = (scatter / (sizes * (sizes - 1))).sum(axis=0)
    studentised = squared_gaps / np.maximum(variance, 1e-6)
    z[enough] = (studentised - studentised.mean()) / max(studentised.std(), _ROUNDING)
    if not enough[0]:
        return Gap(z, 1.0, 0.0)

    # z grows with the evidence, which favours frequent words, and the gap itself with the noise,
    # which favours rare ones. The part of the gap that chance seldom gives favours neither much.
    widths = np.sqrt(np.maximum(squared_gaps, 0))
    beyond_chance = max(float(widths[0] - np.quantile(widths[1:], 1 - LEVEL)), 0.0)
    mean_length = max(float(lengths(total)[0]) / len(away), 1e-6)
    p_alone = float(np.mean(z[enough] >= z[0] - _ROUNDING))
    return Gap(z, p_alone, beyond_chance / mean_length)


@dataclass(frozen=True, eq=False)
class Null:
    """The largest z of any word in each permutation, which allows for testing them all.

    This is the correction of Westfall and Young (1993).
    """

    largest: np.ndarray

    @property
    def cut(self) -> float:
        """A word differs if its z is above this."""
        descending = np.sort(self.largest)[::-1]
        return float(descending[int(LEVEL * len(descending))]) + _ROUNDING

    def p(self, z: np.ndarray) -> np.ndarray:
        below = np.sort(self.largest).searchsorted(z - _ROUNDING)
        return (len(self.largest) - below) / len(self.largest)
