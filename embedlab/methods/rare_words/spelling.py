"""Vectors for character n-grams, fitted so that a word's n-grams predict the word's vector."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array

from embedlab.matrix import panels
from embedlab.matrix.kernels.simd import WIDTH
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

    def fit(self, targets: np.ndarray, penalty: float = PENALTY) -> tuple[np.ndarray, np.ndarray]:
        """Vectors for the n-grams whose mean over a word is near its target, and those means.

        The first round gives an n-gram the mean of its words. Later ones add the mean of what its
        words still lack, so that an ending stops taking credit for what a stem explains.
        """
        evidence = self.votes.sum(axis=1) + penalty
        mean_of_words = _scaled(self.votes, 1 / evidence)
        retained = (1 - penalty / evidence).astype(np.float32)[:, None]

        grams = np.empty((len(self.grams), targets.shape[1]), np.float32)
        spelled = np.empty_like(targets)
        # The dimensions are independent, so a few at a time will do. That saves memory.
        for first in range(0, targets.shape[1], WIDTH):
            part = slice(first, first + WIDTH)
            width = targets[:, part].shape[1]
            target = panels.as_panels(targets[:, part])
            fitted = panels.sparse_product(mean_of_words, target)
            for _ in range(ROUNDS - 1):
                lack = target - panels.sparse_product(self.mean_of_grams, fitted)
                fitted *= retained
                fitted += panels.sparse_product(mean_of_words, lack)
            grams[:, part] = fitted[0, :, :width]
            spelled[:, part] = panels.sparse_product(self.mean_of_grams, fitted)[0, :, :width]
        return grams, spelled


def _scaled(matrix: csr_array, factors: np.ndarray) -> csr_array:
    """Each row times its factor."""
    return diags_array(factors.astype(np.float32)) @ matrix
