"""What the words around a word add to its vector. `blend` keeps this, to read new sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from embedlab.errors import InputError
from embedlab.matrix import panels
from embedlab.matrix.arrays import unit
from embedlab.vectors.ngrams import all_finite

OFFSETS = (-2, -1, 1, 2)
"""The places of a word's adjacent words: two to its left, and two to its right."""

ADJACENT_WEIGHT = 1.75
"""How much the adjacent words weigh against the whole window, for a word that is seen often."""

HALF_TRUSTED = 2
"""The adjacent words of a word seen this often have half their full part in a cosine."""


@dataclass(frozen=True, eq=False, repr=False)
class Contexts:
    """Row i of `matrix` is what word i adds to a word in whose window it stands.

    It adds that `weights[d - 1]` times from d tokens away, and nothing from further off.
    """

    matrix: np.ndarray
    weights: np.ndarray

    def __post_init__(self) -> None:
        object.__setattr__(self, "matrix", np.asarray(self.matrix, dtype=np.float32))
        object.__setattr__(self, "weights", np.asarray(self.weights, dtype=np.float64))
        if self.matrix.ndim != 2 or self.weights.ndim != 1:
            raise InputError("Contexts need a row for each word, and a weight for each distance.")
        if not (all_finite(self.matrix) and all_finite(self.weights)):
            raise InputError("The contexts hold NaN or infinity. Use zeros for a missing vector.")

    @property
    def dim(self) -> int:
        return self.matrix.shape[1]


@dataclass(frozen=True, eq=False, repr=False)
class Adjacent:
    """Word i adds `matrix[i] @ projections[n]` to a word from which it stands `OFFSETS[n]` away."""

    matrix: np.ndarray
    projections: np.ndarray
    centre: np.ndarray
    """Subtracted from the direction of the sum, so that what all words share counts for less."""

    def __post_init__(self) -> None:
        for name in ("matrix", "projections", "centre"):
            array = np.asarray(getattr(self, name), dtype=np.float32)
            if not all_finite(array):
                raise InputError("The adjacent words' vectors hold NaN or infinity.")
            object.__setattr__(self, name, array)
        expected = (len(OFFSETS), *self.matrix.shape[1:], *self.centre.shape)
        if self.matrix.ndim != 2 or self.centre.ndim != 1 or self.projections.shape != expected:
            raise InputError("Adjacent words need a row each, and a projection for each offset.")

    @property
    def dim(self) -> int:
        return len(self.centre)

    def vectors(self, counts: Sequence[csr_array]) -> np.ndarray:
        """A vector for each row of the counts, which come as one matrix for each offset."""
        sums = np.zeros((counts[0].shape[0], self.dim), np.float32)
        for at_offset, projection in zip(counts, self.projections, strict=True):
            sums += panels.times(at_offset, self.matrix) @ projection
        directions = unit(sums)
        directions[sums.any(axis=1)] -= self.centre
        return directions


def side_by_side(window: np.ndarray, adjacent: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """Join words' vectors from their windows and from their adjacent words, each at its weight."""
    weights = ADJACENT_WEIGHT * np.sqrt(seen / (seen + HALF_TRUSTED))
    return np.hstack([window, weights.astype(np.float32)[:, None] * adjacent])
