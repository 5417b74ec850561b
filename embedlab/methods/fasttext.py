"""fastText's skip-gram (Bojanowski et al. 2017), trained by gensim."""

from dataclasses import dataclass
from typing import Any

from embedlab.errors import InputError
from embedlab.message import Message
from embedlab.methods.families.skipgram import (
    SkipGram,
    alpha_setting,
    rate_setting,
    subsample_setting,
)
from embedlab.settings import setting
from embedlab.vectors.ngrams import Ngrams, character_ngrams
from embedlab.works import BOJANOWSKI_2017


@dataclass(frozen=True, kw_only=True)
class FastText(SkipGram):
    """SGNS in which a word is the mean of its own vector and those of its character n-grams."""

    name = "fasttext"
    title = "fastText"
    summary = Message("fastText (", BOJANOWSKI_2017, ")")

    rate: float = rate_setting(0.05)
    subsample: float = subsample_setting(1e-4)
    alpha: float = alpha_setting(0.5)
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

    def model(self, types: int, **options: Any) -> Any:
        from gensim.models import FastText

        return FastText(min_n=self.shortest, max_n=self.longest, bucket=_buckets(types), **options)

    def ngrams(self, trained: Any, words: tuple[str, ...]) -> Ngrams:
        """Only those of the vocabulary: every other bucket still holds its random start."""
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
    """The tool's two million, unless the vocabulary is so small that they would stand empty."""
    return min(2_000_000, 100 * types)
