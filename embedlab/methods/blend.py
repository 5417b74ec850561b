"""A word from three sources: its counts, its contexts and its spelling.

`docs/methods.md` gives the equations and their sources.
"""

from dataclasses import dataclass, replace

import numpy as np

from embedlab.matrix import panels
from embedlab.matrix.arrays import lengths, unit
from embedlab.matrix.counts import DISTANCE_WEIGHTS, Counts
from embedlab.matrix.svd import Spectrum
from embedlab.message import Message
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.families.small import fewer_dimensions
from embedlab.methods.rare_words.a_la_carte import predicted_from_contexts
from embedlab.methods.rare_words.adjacent import fit_adjacent
from embedlab.methods.rare_words.ngram_table import LONGEST, SHORTEST
from embedlab.methods.rare_words.spelling import Spelling
from embedlab.methods.subword import Subword, centred
from embedlab.settings import setting
from embedlab.vectors.contexts import Contexts, side_by_side
from embedlab.vectors.ngrams import Ngrams
from embedlab.vectors.vectors import Vectors
from embedlab.works import BOJANOWSKI_2017, JUNGMAIER_2020, KHODAK_2018, SCHUETZE_1995

COUNTS_HALF_TRUSTED = 80
"""The SVD's vector of a word seen this often has half the weight that it has for the commonest."""

SPELLING_LENGTH = 0.45
"""The most that spelling adds. With more, words that merely look alike fill the lists."""

CLEAR_SPELLING = 0.4
"""N-grams that disagree have a short mean. Below this length, spelling counts for less."""

KIND_PENALTY = 2.0
"""An n-gram tells a word's kind only if many words have it, as they have the ending -ly."""


@dataclass(frozen=True, kw_only=True)
class Blend(Subword):
    """The best method here for rare words. It adds contexts and spelling to `Dirichlet`'s vectors.

    The first three fifths of a vector say what a word is about, and come from its whole window.
    The rest says what kind of word it is, and comes from the words directly beside it. Spelling
    adds to both. The rarer a word is, the less its own row of the SVD counts.

    Parameters
    ----------
    dim : int, default 250
        The length of a vector.
    context_weight : float, default 0.3
        The weight of a word's contexts, against up to 1 for its row of the SVD.
    spelling_weight : float, default 60
        The count at which spelling has half of its full weight. 0 leaves spelling out.
    window : int, default 15
        How many tokens on each side are contexts. By default, nearer ones count more.
    smoothing, min_count, shift, power, window_weight, subsample
        As for `Subword`.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Blend(dim=20))
    >>> vectors.neighbours("tea")[0].word
    'coffee'
    """

    name = "blend"
    title = "Blend"
    in_brief = "Adds spelling and the adjacent words to Dirichlet PPMI. It suits rare words."
    summary = (
        Message("a blend of Dirichlet-smoothed PPMI with SVD (", JUNGMAIER_2020, "), ")
        + Message("mean context vectors (after ", KHODAK_2018, "), ")
        + Message("left and right neighbours (after ", SCHUETZE_1995, ") ")
        + Message("and character n-grams (after ", BOJANOWSKI_2017, ")")
    )
    matrix_of = Dirichlet
    cosine_origin = (
        "A word's vector comes from the contexts in its window, which tell its topic, from the "
        "words directly beside it, which tell what kind of word it is, and from its spelling."
    )
    caveat = (
        "is embedlab's own. Its design and its defaults, such as a wider window and more "
        "dimensions, were chosen on planted words, on WordNet and on half the pairs of the English "
        "test sets, while published methods keep their authors' settings. So its ρ on those sets "
        "is a little too high."
    )

    dim: int = Subword.with_default("dim", 250)
    window: int = Subword.with_default("window", 15)
    window_weight: str = Subword.with_default("window_weight", "harmonic")
    context_weight: float = setting(
        0.3,
        "Weight of contexts",
        "The weight of a word's contexts, against up to 1 for its row of the SVD.",
        low=0.01,
        high=100,
        grid=(0.1, 0.2, 0.3, 0.5, 1, 2),
    )

    @property
    def svd_dim(self) -> int:
        """The SVD gives only the first dimensions."""
        return self.dim - adjacent_dim(self.dim)

    def embed(self, counts: Counts, spectrum: Spectrum) -> Vectors:
        dim = min(self.dim, len(counts.words))
        spectrum = replace(spectrum, values=spectrum.values[: dim - adjacent_dim(dim)])
        base = Dirichlet.embed(self, counts, spectrum)
        with panels.single_threaded_blas():
            vectors = self._with_contexts_and_spelling(base, counts, adjacent_dim(dim))
        too_few = fewer_dimensions(len(vectors), vectors.dim, self.dim)
        return replace(vectors, notices=counts.notices + too_few)

    def _with_contexts_and_spelling(self, base: Vectors, counts: Counts, kind_dim: int) -> Vectors:
        seen = counts.frequencies
        own = centred(base)
        spelling = Spelling.of(base)
        spelling_share = 1 - self.own_share(seen).astype(np.float32)[:, None]

        # The n-grams learn the topic first, so that they can help each word as a context.
        grams = spelling.empty_table(base.dim + kind_dim)
        spelling.fit(own, grams[:, : base.dim])
        meanings = _spelled(spelling, grams[:, : base.dim])
        meanings = unit(spelling_share * meanings + (1 - spelling_share) * own)

        # A word's topic comes from its window, and its kind from the words beside it.
        topics, as_context = predicted_from_contexts(counts, meanings, targets=own)
        kinds, adjacent = fit_adjacent(counts, meanings, kind_dim)
        spelling.fit(kinds, grams[:, base.dim :], KIND_PENALTY)

        matrix = side_by_side(topics, kinds, seen)
        del meanings, topics, kinds  # Their memory is needed for the spelling below.
        matrix *= np.float32(self.context_weight) * base.usable[:, None]
        from_contexts = lengths(matrix)

        own *= (seen / (seen + COUNTS_HALF_TRUSTED)).astype(np.float32)[:, None]
        matrix[:, : base.dim] += own

        spelled = _spelled(spelling, grams)
        spelled *= SPELLING_LENGTH * spelling_share
        matrix += spelled

        distances = np.arange(1, self.window + 1)
        by_distance = DISTANCE_WEIGHTS[self.window_weight](distances, self.window)
        return replace(
            base,
            matrix=matrix,
            ngrams=Ngrams(spelling.grams, grams, SHORTEST, LONGEST),
            contexts=Contexts(as_context, by_distance),
            adjacent=adjacent,
            source_weights=np.column_stack([lengths(own), from_contexts, lengths(spelled)]),
        )

    def cost(self, tokens: int, types: int, cells: int) -> tuple[float, float]:
        memory, seconds = Subword(dim=self.svd_dim).cost(tokens, types, cells)
        grams = 4 * types
        memory = max(memory, 4 * self.dim * (grams + 9 * types)) + 24 * tokens
        return memory, seconds + 4e-10 * cells * self.dim + 2e-8 * grams * self.dim


def adjacent_dim(dim: int) -> int:
    """Two fifths of a vector come from the adjacent words."""
    return 2 * dim // 5


def _spelled(spelling: Spelling, grams: np.ndarray) -> np.ndarray:
    """The mean of each word's n-grams at length 1, or shorter where the n-grams disagree."""
    means = spelling.means(grams)
    means /= np.maximum(lengths(means), CLEAR_SPELLING)[:, None]
    return means
