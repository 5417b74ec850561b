"""The methods that gensim trains: skip-gram with negative sampling, with or without n-grams."""

from abc import abstractmethod
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from embedlab.corpus.corpus import Corpus
from embedlab.matrix.counts import Counting, count, kept_tokens
from embedlab.message import Message
from embedlab.methods.base import TextMethod
from embedlab.methods.families.small import fewer_dimensions, isolated
from embedlab.progress import Progress, silent
from embedlab.settings import setting
from embedlab.threads import thread_count
from embedlab.vectors.ngrams import Ngrams
from embedlab.vectors.vectors import Vectors
from embedlab.works import REHUREK_2010

LONGEST_SENTENCE = 10_000
"""gensim silently ignores the tokens of a sentence past this."""


@dataclass(frozen=True, kw_only=True)
class SkipGram(TextMethod):
    """The defaults here are those of the word2vec tool."""

    cosine_origin = "The vectors are trained to predict the words that stand nearby."
    libraries = ("gensim",)

    epochs: int = setting(
        5, "Epochs", "Passes through the text.", low=1, high=1000, grid=(1, 3, 5, 10, 20)
    )
    negative: int = setting(
        5, "Negative samples", "For each pair in the text.", low=1, high=100, grid=(1, 2, 5, 10, 15)
    )
    rate: float = setting(
        0.025,
        "Learning rate",
        "It falls to nearly 0 by the last epoch.",
        low=1e-4,
        high=0.25,
        grid=(0.0125, 0.025, 0.05, 0.1, 0.2),
        logarithmic=True,
    )
    subsample: float = setting(
        1e-3,
        "Subsampling",
        "Thin out words above this share of the text; 0 is off.",
        low=0,
        high=0.5,
        grid=(0, 1e-5, 1e-4, 1e-3, 1e-2),
        logarithmic=True,
    )
    alpha: float = setting(
        0.75,
        "α",
        "Negative samples are drawn by their counts to this power.",
        low=0,
        high=1,
        grid=(0, 0.25, 0.5, 0.75, 1),
    )
    threads: str = setting(
        "all",
        "Threads",
        "With all, the vectors differ a little from run to run.",
        choices=("all", "one"),
    )

    @property
    def randomness(self) -> str:
        trained = Message(f"{self.title} ran in gensim (", REHUREK_2010, ") with seed 1")
        if self.threads == "one":
            return trained + " on one thread, so training repeats exactly."
        return trained + " on all threads, whose order varies, so it does not repeat exactly."

    @abstractmethod
    def model(self, types: int, **options: Any) -> Any:
        """gensim's model, untrained."""

    def ngrams(self, trained: Any, words: tuple[str, ...]) -> Ngrams | None:
        """The n-grams' vectors in gensim's trained model, if it has any."""
        return None

    def fit(self, corpus: Corpus, progress: Progress = silent) -> Vectors:
        progress("Training", 0)
        counts = count(corpus, Counting(1, self.min_count))  # For its vocabulary and its groups.
        words, dim = counts.words, min(self.dim, len(counts.words))
        sentences = Sentences(corpus, self.min_count, self.window)
        # In a tiny text every word is above the threshold, and nothing would be left of it.
        threshold = max(self.subsample, 1 / sentences.tokens) if self.subsample else 0.0
        model = self.model(
            len(words),
            sg=1,
            vector_size=dim,
            window=self.window,
            min_count=1,
            sorted_vocab=0,
            negative=self.negative,
            ns_exponent=self.alpha,
            alpha=self.rate,
            min_alpha=self.rate * 1e-4,
            sample=threshold,
            workers=thread_count() if self.threads == "all" else 1,
        )
        model.build_vocab_from_freq(dict(zip(words, counts.frequencies.tolist(), strict=True)))
        _train(model, sentences, self.epochs, progress)

        matrix = model.wv.vectors
        matrix[isolated(counts.groups)] = 0
        return Vectors(
            words=words,
            matrix=matrix,
            frequencies=counts.frequencies,
            tokenizer=corpus.tokenizer,
            settings=self.record(),
            ngrams=self.ngrams(model.wv, words),
            notices=corpus.notices + fewer_dimensions(len(words), dim, self.dim),
        )

    def cost(self, tokens: int, types: int, cells: int) -> tuple[float, float]:
        updates = self.epochs * tokens * (self.window + 1) * (self.negative + 1)
        memory = 1e8 + 16 * tokens + types * (400 + 8 * self.dim)
        return memory, 1 + updates * (4e-8 + 4e-10 * self.dim)


class Sentences:
    """The documents, in pieces that gensim reads whole. Pieces overlap, so that no pair is lost."""

    def __init__(self, corpus: Corpus, min_count: int, overlap: int) -> None:
        self._words = np.array(corpus.words, dtype=object)
        self._ids, borders = kept_tokens(corpus, Counting(min_count=min_count))
        self._pieces = []
        for first, end in pairwise(borders.tolist()):
            # No piece starts so late that the one before has all of it.
            starts = range(first, max(end - overlap, first + 1), LONGEST_SENTENCE - overlap)
            self._pieces += [(start, min(start + LONGEST_SENTENCE, end)) for start in starts]
        self.tokens = sum(stop - start for start, stop in self._pieces)
        self.given = 0
        self.stopped = False

    def __iter__(self) -> Iterator[list[str]]:
        for start, stop in self._pieces:
            if self.stopped:
                return
            self.given += stop - start
            yield self._words[self._ids[start:stop]].tolist()


def _train(model: Any, sentences: Sentences, epochs: int, progress: Progress) -> None:
    """Train on another thread, and report from this one.

    gensim reads on a thread of its own and would wait for ever if that raised. So a cancelled
    training gets no more text, and raises only at the end of that epoch.
    """
    from gensim.models.callbacks import CallbackAny2Vec

    class Stop(CallbackAny2Vec):
        def on_epoch_end(self, model: Any) -> None:
            if sentences.stopped:
                raise CancelledError

    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(
            model.train, sentences, total_words=sentences.tokens, epochs=epochs, callbacks=[Stop()]
        )
        try:
            while wait([job], timeout=0.2).not_done:
                progress("Training", sentences.given / (epochs * sentences.tokens))
        finally:
            sentences.stopped = True
        job.result()
    progress("Training", 1)
