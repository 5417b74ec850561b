"""Dirichlet PPMI, with each word drawn towards the words that are spelled like it.

`docs/methods.md` gives the equations and their sources.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, diags_array

from embedlab.matrix import panels
from embedlab.matrix.arrays import lengths, unit
from embedlab.matrix.counts import Counts
from embedlab.matrix.kernels.simd import WIDTH
from embedlab.matrix.svd import Spectrum
from embedlab.message import Message
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.rare_words.ngram_table import LONGEST, SHORTEST, NgramTable, ngram_table
from embedlab.settings import setting
from embedlab.vectors.ngrams import Ngrams
from embedlab.vectors.vectors import Vectors
from embedlab.works import BOJANOWSKI_2017

CENTRE_POWER = 0.75
"""The centre weighs words by this power of their counts, or it would be that of the rarest."""

ENOUGH_ALONE = 5
"""A word seen this often keeps even the n-grams that no other word has."""

HALF_TRUSTED = 10
"""A word seen this often teaches its n-grams half as much as a very frequent one."""

PENALTY = 0.2
"""Draws an n-gram towards zero when few words, or only rare ones, speak for it."""

ROUNDS = 3


@dataclass(frozen=True, kw_only=True)
class Subword(Dirichlet):
    """Dirichlet PPMI and SVD, then each word blended with its character n-grams."""

    name = "subword"
    title = "Subword PPMI"
    summary = Message(
        Dirichlet.summary, ", mixed with character n-grams (after ", BOJANOWSKI_2017, ")"
    )
    matrix_of = Dirichlet
    tuned_in_paper = False
    caveat = (
        "is from neither paper. Its defaults, such as a wider window and more dimensions, were "
        "chosen on half the pairs of the English test sets, while the papers' methods keep their "
        "authors' settings. So its ρ on those sets is a little flattered."
    )

    dim: int = Dirichlet.with_default("dim", 150)
    smoothing: float = Dirichlet.with_default("smoothing", 1e-3)
    window: int = Dirichlet.with_default("window", 10)
    window_weight: str = Dirichlet.with_default("window_weight", "linear")
    power: float = Dirichlet.with_default("power", 0.5)
    spelling_weight: float = setting(
        60.0,
        "Weight of spelling",
        "A word seen this often takes half its vector from its spelling.",
        low=0,
        high=10**6,
        grid=(0, 3, 10, 30, 60, 100, 300, 1000),
        logarithmic=True,
    )

    def without_spelling(self) -> "Subword":
        return replace(self, spelling_weight=0)

    def own_share(self, frequencies: np.ndarray) -> np.ndarray:
        """The weight of a word's own contexts in its vector. The rest is its n-grams'."""
        return frequencies / np.maximum(frequencies + self.spelling_weight, 1)

    def embed(self, counts: Counts, spectrum: Spectrum) -> Vectors:
        vectors, frequencies = super().embed(counts, spectrum), counts.frequencies
        table = ngram_table(counts.words, int(np.count_nonzero(frequencies >= ENOUGH_ALONE)))
        own, spelled, ngrams = own_and_spelled(vectors, table)

        share = self.own_share(frequencies).astype(np.float32)[:, None]
        own, spelled = share * own, (1 - share) * unit(spelled)
        weights = np.column_stack([lengths(own), np.zeros(len(own)), lengths(spelled)])
        return replace(vectors, matrix=own + spelled, ngrams=ngrams, source_weights=weights)

    def cost(self, tokens: int, types: int, cells: int) -> tuple[float, float]:
        memory, seconds = super().cost(tokens, types, cells)
        grams = 4 * types
        # The solver has let go of its memory by the time that the n-grams are fitted.
        fitting = 4 * self.dim * (grams + 6 * types) + 600 * grams
        return max(memory, fitting), seconds + 4e-8 * grams * self.dim


def own_and_spelled(vectors: Vectors, table: NgramTable) -> tuple[np.ndarray, np.ndarray, Ngrams]:
    """Each word's unit vector from its counts, the mean of its n-grams, and those n-grams."""
    seen = vectors.seen
    own = centred(vectors.matrix, seen**CENTRE_POWER * vectors.usable)
    grams, spelled = fit_ngrams(table.times, own, seen / (seen + HALF_TRUSTED) * vectors.usable)
    return own, spelled, Ngrams(table.grams, grams, SHORTEST, LONGEST)


def centred(matrix: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Unit vectors without the direction that all words share. A word of no weight stays put."""
    rows = unit(matrix)
    centre = np.einsum("w,wd->d", weights, rows) / max(weights.sum(), 1)
    if np.linalg.norm(centre) < 0.999:  # Otherwise all point one way, and only rounding would stay.
        rows[weights > 0] -= centre.astype(np.float32)
    return unit(rows)


def fit_ngrams(
    times: csr_array, own: np.ndarray, trust: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Vectors for the n-grams whose mean over a word is near its `own` vector, and those means.

    The first round gives an n-gram the mean of its words. Later ones add the mean of what its words
    still lack, so that an ending stops taking credit for what a stem explains.
    """
    mean_of_grams = _scaled(times, 1 / np.maximum(times.sum(axis=1), 1))
    votes = _scaled(times, trust).T.tocsr()
    evidence = votes.sum(axis=1) + PENALTY
    mean_of_words = _scaled(votes, 1 / evidence)
    retained = (1 - PENALTY / evidence).astype(np.float32)[:, None]

    grams, spelled = np.empty((times.shape[1], own.shape[1]), np.float32), np.empty_like(own)
    for first in range(0, own.shape[1], WIDTH):  # Dimensions are independent, so a few at a time.
        part = slice(first, first + WIDTH)
        target, width = panels.as_panels(own[:, part]), own[:, part].shape[1]
        fitted = panels.sparse_product(mean_of_words, target)
        for _ in range(ROUNDS - 1):
            lack = target - panels.sparse_product(mean_of_grams, fitted)
            fitted *= retained
            fitted += panels.sparse_product(mean_of_words, lack)
        grams[:, part] = fitted[0, :, :width]
        spelled[:, part] = panels.sparse_product(mean_of_grams, fitted)[0, :, :width]
    return grams, spelled


def _scaled(matrix: csr_array, factors: np.ndarray) -> csr_array:
    """Each row times its factor."""
    return diags_array(factors.astype(np.float32)) @ matrix
