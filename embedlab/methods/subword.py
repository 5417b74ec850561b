"""Dirichlet PPMI, with each word drawn towards the words that are spelled like it."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from embedlab.matrix.counts import Counts
from embedlab.matrix.svd import Spectrum
from embedlab.methods.dirichlet import Dirichlet
from embedlab.settings import setting
from embedlab.vectors.ngrams import Ngrams, character_ngrams
from embedlab.vectors.vectors import Vectors

SHORTEST, LONGEST = 4, 7


@dataclass(frozen=True, kw_only=True)
class Subword(Dirichlet):
    """Dirichlet PPMI and SVD, then each word blended with its character n-grams."""

    name = "subword"
    title = "Subword PPMI"

    spelling_weight: float = setting(
        100.0,
        "Weight of spelling",
        "A word seen this often takes half its vector from its spelling.",
        low=0,
        high=10**6,
        grid=(0, 3, 10, 30, 100, 300, 1000),
        logarithmic=True,
    )

    def own_share(self, frequencies: np.ndarray) -> np.ndarray:
        """The weight of a word's own contexts in its vector. The rest is its spelling's."""
        return frequencies / np.maximum(frequencies + self.spelling_weight, 1)

    def embed(self, counts: Counts, spectrum: Spectrum) -> Vectors:
        vectors = super().embed(counts, spectrum)
        own = _unit(vectors.matrix)
        own[vectors.usable] -= own.mean(axis=0)
        numbers: dict[str, int] = {}
        cells = [
            (row, numbers.setdefault(gram, len(numbers)))
            for row, word in enumerate(counts.words)
            for gram in character_ngrams(word, SHORTEST, LONGEST) or [f"<{word}>"]
        ]
        has = csr_array((np.ones(len(cells), np.float32), tuple(np.transpose(cells))))
        grams = has.T @ own / has.sum(axis=0)[:, None]
        share = self.own_share(counts.frequencies)[:, None]
        matrix = share * _unit(own) + (1 - share) * _unit(has @ grams)
        ngrams = Ngrams(tuple(numbers), grams, SHORTEST, LONGEST)
        return replace(vectors, matrix=matrix, ngrams=ngrams)


def _unit(rows: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)
