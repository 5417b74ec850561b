"""Vectors for character n-grams, fitted so that a word's n-grams predict the word's vector."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array

from embedlab.matrix import panels
from embedlab.matrix.kernels.products import WIDTH
from embedlab.methods.rare_words.ngram_table import ngram_table
from embedlab.vectors.vectors import Vectors

ENOUGH_ALONE = 5
"""A word seen this often keeps even the n-grams that no other word has."""

HALF_TRUSTED = 10
"""A word seen this often teaches its n-grams half as much as a very frequent one."""

PENALTY = 0.2
"""Draws an n-gram towards zero when few words have it, or only rare ones."""

ROUNDS = 3


@dataclass(frozen=True, eq=False)
class Spelling:
    """The n-grams of a vocabulary, and how they are tied to its words."""

    grams: tuple[str, ...]
    mean_of_grams: csr_array
    """Words × n-grams. A product with it takes the mean of each word's n-grams."""
    votes: csr_array
    """N-grams × words: how much each word counts for each n-gram."""

    @classmethod
    def of(cls, vectors: Vectors) -> "Spelling":
        seen = vectors.seen
        table = ngram_table(vectors.words, int(np.count_nonzero(seen >= ENOUGH_ALONE)))
        trust = seen / (seen + HALF_TRUSTED) * vectors.usable
        mean_of_grams = _scaled(table.times, 1 / np.maximum(table.times.sum(axis=1), 1))
        return cls(table.grams, mean_of_grams, _scaled(table.times, trust).T.tocsr())

    def empty_table(self, dim: int) -> np.ndarray:
        """Room for a vector for each n-gram. It is the largest array of a method that spells."""
        return np.empty((len(self.grams), dim), np.float32)

    def fit(self, targets: np.ndarray, table: np.ndarray, penalty: float = PENALTY) -> None:
        """Fill `table` with vectors for the n-grams, whose mean over a word is near its target.

        The first round gives an n-gram the mean of its words. Later ones add the mean of what its
        words still lack, so that an ending stops taking credit for what a stem explains.
        """
        evidence = self.votes.sum(axis=1) + penalty
        mean_of_words = _scaled(self.votes, 1 / evidence)
        retained = (1 - penalty / evidence).astype(np.float32)[:, None]

        for part in _few_dimensions_at_a_time(targets):
            target = panels.as_panels(targets[:, part])
            fitted = panels.sparse_product(mean_of_words, target)
            for _ in range(ROUNDS - 1):
                lack = target - panels.sparse_product(self.mean_of_grams, fitted)
                fitted *= retained
                fitted += panels.sparse_product(mean_of_words, lack)
            table[:, part] = fitted[0, :, : part.stop - part.start]

    def means(self, table: np.ndarray) -> np.ndarray:
        """For each word, the mean of its n-grams' vectors."""
        means = np.empty((self.mean_of_grams.shape[0], table.shape[1]), np.float32)
        for part in _few_dimensions_at_a_time(table):
            means[:, part] = panels.times(self.mean_of_grams, table[:, part])
        return means


def _few_dimensions_at_a_time(matrix: np.ndarray) -> list[slice]:
    """The dimensions are independent of each other, and working on a few saves memory."""
    dim = matrix.shape[1]
    return [slice(first, min(first + WIDTH, dim)) for first in range(0, dim, WIDTH)]


def _scaled(matrix: csr_array, factors: np.ndarray) -> csr_array:
    """Each row times its factor."""
    return diags_array(factors.astype(np.float32)) @ matrix
