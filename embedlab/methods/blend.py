"""A word from three sources: its counts, its spelling, and the mean of its contexts.

`docs/methods.md` gives the equations and their sources.
"""

from dataclasses import dataclass, replace

import numpy as np

from embedlab.matrix.arrays import lengths
from embedlab.matrix.counts import DISTANCE_WEIGHTS, Counts
from embedlab.matrix.svd import Spectrum
from embedlab.message import Message
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.families.small import fewer_dimensions
from embedlab.methods.rare_words.a_la_carte import a_la_carte
from embedlab.methods.rare_words.ngram_table import ngram_table
from embedlab.methods.subword import Subword, own_and_spelled
from embedlab.settings import setting
from embedlab.vectors.contexts import Contexts
from embedlab.vectors.vectors import Vectors
from embedlab.works import BOJANOWSKI_2017, JUNGMAIER_2020, KHODAK_2018

CLEAR_SPELLING = 0.4
"""N-grams that disagree have a short mean. Below this length, spelling counts for less."""


@dataclass(frozen=True, kw_only=True)
class Blend(Subword):
    """Counts and spelling in the first dimensions, and the mean of a word's contexts in the rest.

    The less its counts and spelling say about a word, the shorter the first part is, and the more
    its contexts decide. Added into one space, the parts would blur each other.
    """

    name = "blend"
    title = "Blend"
    summary = (
        Message("a blend of Dirichlet-smoothed PPMI with SVD (", JUNGMAIER_2020, "), ")
        + Message("character n-grams (after ", BOJANOWSKI_2017, ") ")
        + Message("and mean context vectors (after ", KHODAK_2018, ")")
    )
    matrix_of = Dirichlet
    caveat = (
        "is from neither paper. Its defaults, such as a wider window and more dimensions, were "
        "chosen on planted words and on half the pairs of the English test sets, while the papers' "
        "methods keep their authors' settings. So its ρ on those sets is a little flattered."
    )

    dim: int = Subword.with_default("dim", 250)
    window: int = Subword.with_default("window", 15)
    window_weight: str = Subword.with_default("window_weight", "harmonic")
    context_weight: float = setting(
        0.3,
        "Weight of contexts",
        "The weight of the mean of a word's contexts. Counts and spelling weigh up to 1 together.",
        low=0.01,
        high=100,
        grid=(0.1, 0.2, 0.3, 0.5, 1, 2),
    )

    @property
    def svd_dim(self) -> int:
        """Only the dimensions that counts and spelling share."""
        return self.dim - context_dim(self.dim)

    def embed(self, counts: Counts, spectrum: Spectrum) -> Vectors:
        dim = min(self.dim, len(counts.words))
        spectrum = replace(spectrum, values=spectrum.values[: dim - context_dim(dim)])
        base = Dirichlet.embed(self, counts, spectrum)

        # An n-gram that only one word has would hand that word's counts back as its spelling.
        own, spelled, ngrams = own_and_spelled(base, ngram_table(counts.words, 0))
        share = self.own_share(counts.frequencies).astype(np.float32)
        own *= share[:, None]
        spelled *= ((1 - share) / np.maximum(lengths(spelled), CLEAR_SPELLING))[:, None]
        first = own + spelled

        means, contexts = a_la_carte(counts, first, min(context_dim(dim), base.dim))
        means *= np.float32(self.context_weight) * base.usable[:, None]

        matrix = np.hstack([first, means])
        by_distance = DISTANCE_WEIGHTS[self.window_weight](np.arange(self.window) + 1, self.window)
        return replace(
            base,
            matrix=matrix,
            ngrams=ngrams,
            contexts=Contexts(contexts, by_distance) if contexts.size else None,
            source_weights=np.column_stack([lengths(own), lengths(means), lengths(spelled)]),
            notices=counts.notices + fewer_dimensions(len(matrix), matrix.shape[1], self.dim),
        )

    def cost(self, tokens: int, types: int, cells: int) -> tuple[float, float]:
        memory, seconds = Subword(dim=self.svd_dim).cost(tokens, types, cells)
        return memory + 8 * types * self.dim, seconds + 4e-10 * cells * self.dim


def context_dim(dim: int) -> int:
    """Two fifths of a vector are the mean of its contexts."""
    return 2 * dim // 5
