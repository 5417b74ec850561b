"""The real-word test: how often a rare English word has a WordNet relative among its neighbours.

It is the check on the planted-word test, whose rare words are only frequent words in disguise.
`docs/results.md` defines it.
"""

from collections import defaultdict
from dataclasses import dataclass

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


def choose_real_words(corpus: Corpus, wordnet: WordNet, seed: int = 0) -> RealWords:
    """Draw words from each band of counts, among those that have a relative to find."""
    counts = corpus.frequencies
    candidates = corpus.words[: np.count_nonzero(counts >= CANDIDATE_COUNT)]
    members: dict[Synset, set[str]] = defaultdict(set)
    for candidate in candidates:
        for synset in wordnet.synsets(candidate):
            members[synset].add(candidate)

    def relatives_of(word: str) -> set[str]:
        related = set().union(*(members[synset] for synset in wordnet.related_synsets(word)))
        return {other for other in related if not looks_like(word, other)}

    random = np.random.default_rng(seed)
    words, bands, relatives = [], [], []
    for band, (low, high) in enumerate(BANDS):
        drawn = 0
        for row in random.permutation(np.flatnonzero((counts >= low) & (counts <= high))):
            word = corpus.words[row]
            found = relatives_of(word) if len(word) >= SHORTEST_WORD else set()
            if found:
                words.append(word)
                bands.append(band)
                relatives.append(found)
                drawn += 1
            if drawn == WORDS_PER_BAND:
                break
    return RealWords(words, np.array(bands), relatives, candidates)


def score_real_words(vectors: Vectors, test: RealWords) -> RealWordScores:
    cosines = unit(vectors.stack(test.words)) @ unit(vectors.stack(test.candidates)).T
    return score_cosines(cosines, test)


def score_cosines(cosines: np.ndarray, test: RealWords) -> RealWordScores:
    """`cosines` has a row for each of the test's words, and a column for each candidate."""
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
