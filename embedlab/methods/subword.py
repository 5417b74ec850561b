"""Dirichlet PPMI, with each word drawn towards the words that are spelled like it.

`docs/methods.md` gives the equations and their sources.
"""

from dataclasses import dataclass, replace

import numpy as np

from embedlab.matrix.arrays import lengths, unit
from embedlab.matrix.axes import weighted_mean
from embedlab.matrix.counts import Counts
from embedlab.matrix.svd import Spectrum
from embedlab.message import Message
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.rare_words.ngram_table import LONGEST, SHORTEST
from embedlab.methods.rare_words.spelling import Spelling
from embedlab.settings import setting
from embedlab.vectors.ngrams import Ngrams
from embedlab.vectors.vectors import Vectors
from embedlab.works import BOJANOWSKI_2017

CENTRE_POWER = 0.75
"""The centre weighs words by this power of their counts, or it would be that of the rarest."""


@dataclass(frozen=True, kw_only=True)
class Subword(Dirichlet):
    """`Dirichlet`'s vectors, each then blended with those of its character n-grams.

    The rarer a word is, the more its spelling counts, and a word that the text lacks gets a vector
    from its spelling alone. The n-grams are learnt from the corpus, with no rule for any language.

    Parameters
    ----------
    spelling_weight : float, default 60
        A word seen this often takes half its vector from its n-grams. With 0, only unseen words
        use them.
    smoothing : float, default 0.001
        λ, the count that is added to every cell.
    window : int, default 10
        Context words on each side.
    window_weight : {"flat", "linear", "harmonic"}, default "linear"
        How counts fall off with distance: not at all, as in word2vec, or as in GloVe.
    dim : int, default 150
        The length of a vector.
    power : float, default 0.5
        The SVD's vectors are U × Σ to this power, so that the less noisy dimensions weigh more.
    min_count, shift, subsample
        As for `Dirichlet`.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Subword(dim=20))
    >>> "bakery" in vectors.words, "bakery" in vectors
    (False, True)
    """

    name = "subword"
    title = "Subword PPMI"
    in_brief = "Dirichlet PPMI, mixed with words that are spelled alike."
    summary = Message(
        Dirichlet.summary, ", mixed with character n-grams (after ", BOJANOWSKI_2017, ")"
    )
    matrix_of = Dirichlet
    cosine_origin = (
        "A word's vector comes from its contexts and from its spelling. The rarer the word, the "
        "more its spelling counts."
    )
    tuned_in_paper = False
    caveat = (
        "is embedlab's own. Its defaults, such as a wider window and more dimensions, were "
        "chosen on half the pairs of the English test sets, while published methods keep their "
        "authors' settings. So its ρ on those sets is a little too high."
    )

    dim: int = Dirichlet.with_default("dim", 150)
    smoothing: float = Dirichlet.with_default("smoothing", 1e-3)
    window: int = Dirichlet.with_default("window", 10)
    window_weight: str = Dirichlet.with_default("window_weight", "linear")
    power: float = Dirichlet.with_default("power", 0.5)
    spelling_weight: float = setting(
        60.0,
        "Weight of spelling",
        "For a word seen this often, spelling has half of its full weight.",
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
        base = super().embed(counts, spectrum)
        own = centred(base)
        spelling = Spelling.of(base)
        grams = spelling.empty_table(base.dim)
        spelling.fit(own, grams)

        share = self.own_share(counts.frequencies).astype(np.float32)[:, None]
        own, spelled = share * own, (1 - share) * unit(spelling.means(grams))
        return replace(
            base,
            matrix=own + spelled,
            ngrams=Ngrams(spelling.grams, grams, SHORTEST, LONGEST),
            source_weights=np.column_stack([lengths(own), np.zeros(len(own)), lengths(spelled)]),
        )

    def cost(self, tokens: int, types: int, cells: int) -> tuple[float, float]:
        memory, seconds = super().cost(tokens, types, cells)
        grams = 4 * types
        # The solver has let go of its memory by the time that the n-grams are fitted.
        fitting = 4 * self.dim * (grams + 6 * types) + 600 * grams
        return max(memory, fitting), seconds + 4e-8 * grams * self.dim


def centred(vectors: Vectors) -> np.ndarray:
    """Unit vectors without the direction that all words share. Rows of zeros stay zeros."""
    rows = unit(vectors.matrix)
    centre = weighted_mean(rows, vectors.seen**CENTRE_POWER)
    if np.linalg.norm(centre) < 0.999:  # Otherwise all point one way, and only rounding would stay.
        rows[vectors.usable] -= centre
    return unit(rows)
