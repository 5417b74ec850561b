"""fastText's skip-gram (Bojanowski et al. 2017), trained by gensim."""

from dataclasses import dataclass
from typing import Any

from embedlab.errors import InputError
from embedlab.message import Message
from embedlab.methods.families.skipgram import SkipGram
from embedlab.methods.sgns import Sgns
from embedlab.settings import setting
from embedlab.vectors.ngrams import Ngrams, character_ngrams
from embedlab.works import BOJANOWSKI_2017


@dataclass(frozen=True, kw_only=True)
class FastText(SkipGram):
    """fastText's skip-gram, trained by gensim.

    A word is the mean of a vector of its own and those of its character n-grams, so a word that the
    text lacks gets a vector from its spelling (Bojanowski et al. 2017).

    Parameters
    ----------
    window : int, default 5
        Context words on each side, up to 50. A window never crosses a document's border.
    dim : int, default 100
        The length of a vector, up to 1,000. A tiny vocabulary gets fewer, with a notice.
    min_count : int, default 1
        Rarer words are taken out of the text, and get no vector.
    epochs : int, default 5
        The passes through the text. A small text needs more.
    negative : int, default 5
        The negative samples for each pair in the text.
    rate : float, default 0.05
        The learning rate at the start. It falls to nearly 0 by the last epoch.
    subsample : float, default 0.0001
        Thin out the words that make up more than this share of the text. 0 is off.
    alpha : float, default 0.5
        Negative samples are drawn by their counts to this power.
    threads : {"all", "one"}, default "all"
        With "all", two runs give slightly different vectors. With "one" they are equal.
    shortest : int, default 3
        The length of the shortest character n-gram.
    longest : int, default 6
        The length of the longest.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.FastText(dim=20))
    >>> "bakery" in vectors.words, "bakery" in vectors
    (False, True)
    """

    name = "fasttext"
    title = "fastText"
    in_brief = "Like word2vec, but also learns from the parts of each word."
    cosine_origin = (
        "A word's vector is mostly the mean of vectors for its runs of letters, which are trained "
        "to predict the words that stand nearby."
    )
    summary = Message("fastText (", BOJANOWSKI_2017, ")")

    rate: float = SkipGram.with_default("rate", 0.05)
    subsample: float = SkipGram.with_default("subsample", 1e-4)
    alpha: float = SkipGram.with_default("alpha", 0.5)
    shortest: int = setting(
        3, "Shortest n-gram", "In characters.", low=1, high=20, grid=(2, 3, 4, 5, 6)
    )
    longest: int = setting(
        6, "Longest n-gram", "In characters.", low=1, high=20, grid=(3, 4, 5, 6, 7, 8)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.shortest > self.longest:
            raise InputError(
                f"N-grams cannot run from {self.shortest} to {self.longest} characters. "
                "Lower the shortest or raise the longest."
            )

    def without_spelling(self) -> Sgns:
        return Sgns.like(self)

    def model(self, types: int, **options: Any) -> Any:
        from gensim.models import FastText

        return FastText(min_n=self.shortest, max_n=self.longest, bucket=_buckets(types), **options)

    def ngrams(self, trained: Any, words: tuple[str, ...]) -> Ngrams:
        """Only the vocabulary's n-grams, since all other buckets still hold random numbers."""
        from gensim.models.fasttext import ft_hash_bytes

        sizes = self.shortest, self.longest
        grams = dict.fromkeys(gram for word in words for gram in character_ngrams(word, *sizes))
        buckets = [ft_hash_bytes(gram.encode()) % trained.bucket for gram in grams]
        return Ngrams(tuple(grams), trained.vectors_ngrams[buckets], *sizes)

    def cost(self, tokens: int, types: int, cells: int) -> tuple[float, float]:
        memory, seconds = super().cost(tokens, types, cells)
        grams = 2 * types * (self.longest - self.shortest + 1)
        memory += 4 * self.dim * (_buckets(types) + grams + types) + 150 * grams
        return memory, 2 * seconds + 1e-4 * types


def _buckets(types: int) -> int:
    """The n-grams are hashed to fastText's two million vectors, or to fewer for few words."""
    return min(2_000_000, 100 * types)
