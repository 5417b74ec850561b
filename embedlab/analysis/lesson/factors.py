"""The SVD of a small table, and the table as its first k dimensions rebuild it."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from embedlab.errors import InputError
from embedlab.matrix.svd import truncated_svd


@dataclass(frozen=True, eq=False)
class Factors:
    weights: np.ndarray
    values: np.ndarray
    vectors: np.ndarray

    @classmethod
    def of(cls, weights: np.ndarray) -> "Factors":
        if weights.max() < 1e-6:
            raise InputError(
                "No pair in this table meets more often than by chance, so every weight is 0 and "
                "there is nothing to factorise. Choose another table, or raise one count."
            )
        spectrum = truncated_svd(csr_array(weights), min(weights.shape))
        return cls(weights, spectrum.values, spectrum.vectors().astype(float))

    @property
    def shares(self) -> np.ndarray:
        """Each dimension's part of the table's sum of squares."""
        return self.values**2 / np.sum(self.values**2)

    def rebuilt(self, rank: int) -> np.ndarray:
        """UₖΣₖVₖᵀ, which is the table's projection on the first k columns of U."""
        kept = self.vectors[:, :rank]
        return kept @ (kept.T @ self.weights)

    def rank_for(self, share: float) -> int:
        return int(np.searchsorted(self.shares.cumsum(), share - 1e-9)) + 1

    def plane(self) -> np.ndarray:
        """Each word's first two coordinates. A table of rank 1 has 0 for the second."""
        return np.pad(self.vectors, ((0, 0), (0, 1)))[:, :2]
