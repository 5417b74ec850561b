"""The real-word test: how often a rare English word has a WordNet relative among its neighbours.

It is the check on the planted-word test, whose rare words are only frequent words in disguise.
`docs/results.md` defines it.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from benchmarks.wordnet import Synset, WordNet
from embedlab.corpus.corpus import Corpus
from embedlab.matrix.arrays import unit
from embedlab.vectors.vectors import Vectors

BANDS = ((1, 2), (3, 5), (6, 10), (11, 30))
WORDS_PER_BAND = 600
SHORTEST_WORD = 4
CANDIDATE_COUNT = 5
TOP = 10


@dataclass(frozen=True)
class RealWords:
    """The rare words to ask about, with the band and the relatives of each."""

    words: list[str]
    bands: np.ndarray
    relatives: list[set[str]]
    candidates: tuple[str, ...]


@dataclass(frozen=True)
class RealWordScores:
    hits: np.ndarray
    """For each word, whether a relative is among its nearest ten that do not look like it."""
    look_alikes: np.ndarray
    """For each word, the share of its nearest ten that look like it."""


def looks_like(word: str, other: str) -> bool:
    """Whether the words share their first four letters or a run of five, or one holds the other.

    This is the test's own rule, so that a change to the product's rule cannot change a score.
    """
    if word[:4] == other[:4] or word in other or other in word:
        return True
    return any(word[start : start + 5] in other for start in range(len(word) - 4))


def rare_words(corpus: Corpus) -> list[list[str]]:
    """The words of each of the `BANDS`."""
    counted = list(zip(corpus.words, corpus.frequencies.tolist(), strict=True))
    return [[word for word, seen in counted if low <= seen <= high] for low, high in BANDS]


def choose_real_words(
    corpus: Corpus, wordnet: WordNet, pools: list[list[str]], seed: int = 0
) -> RealWords:
    """Draw from each pool, among the words that have a relative to find in the corpus."""
    candidates = corpus.words[: np.count_nonzero(corpus.frequencies >= CANDIDATE_COUNT)]
    members: dict[Synset, set[str]] = defaultdict(set)
    for candidate in candidates:
        for synset in wordnet.synsets(candidate):
            members[synset].add(candidate)

    def with_relatives(words: list[str]) -> Iterator[tuple[str, set[str]]]:
        for word in words:
            related = set().union(*(members[synset] for synset in wordnet.related_synsets(word)))
            relatives = {other for other in related if not looks_like(word, other)}
            if relatives and len(word) >= SHORTEST_WORD:
                yield word, relatives

    random = np.random.default_rng(seed)
    words, bands, all_relatives = [], [], []
    for band, pool in enumerate(pools):
        shuffled = [pool[n] for n in random.permutation(len(pool))]
        for word, relatives in islice(with_relatives(shuffled), WORDS_PER_BAND):
            words.append(word)
            bands.append(band)
            all_relatives.append(relatives)
    return RealWords(words, np.array(bands), all_relatives, candidates)


def score_real_words(vectors: Vectors, test: RealWords) -> RealWordScores:
    cosines = unit(vectors.stack(test.words)) @ unit(vectors.stack(test.candidates)).T
    hits, look_alikes = [], []
    for word, relatives, row in zip(test.words, test.relatives, cosines, strict=True):
        nearest, unlike = [], []
        for column in np.argsort(-row):
            other = test.candidates[column]
            if other == word:
                continue
            nearest.append(other)
            if not looks_like(word, other):
                unlike.append(other)
            if len(unlike) == TOP:
                break
        hits.append(not relatives.isdisjoint(unlike))
        look_alikes.append(np.mean([other not in unlike for other in nearest[:TOP]]))
    return RealWordScores(np.array(hits), np.array(look_alikes))
