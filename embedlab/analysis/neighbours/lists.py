"""A word's nearest words under a filter, and the nearest words of many words at once."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from embedlab.corpus.corpus import Corpus
from embedlab.errors import EmbedlabError
from embedlab.vectors.stems import looks_alike
from embedlab.vectors.vectors import Vectors, top_rows

NEAREST = 10

MOST_COMPARED = 1000
"""Only so many of a word's nearest words have their spelling compared with its own."""

_WORDS_AT_ONCE = 128


@dataclass(frozen=True)
class Filter:
    """Which words may be neighbours: those seen `least` to `most` times."""

    least: int = 1
    most: int | None = None
    hide_alike: bool = False

    @property
    def limits_counts(self) -> bool:
        return self.least > 1 or self.most is not None

    def passes(self, seen: np.ndarray) -> np.ndarray:
        """Imported vectors have words that are seen 0 times here, so a `least` of 1 is no limit."""
        least = self.least if self.least > 1 else 0
        most = np.inf if self.most is None else self.most
        return (seen >= least) & (seen <= most)

    def __str__(self) -> str:
        if not self.limits_counts:
            words = "all words"
        elif self.most is None:
            words = f"words seen {self.least:,}× or more"
        elif self.least < self.most:
            words = f"words seen {self.least:,} to {self.most:,}×"
        else:
            words = f"words seen {self.most:,}×"
        return f"{words} that are spelled differently" if self.hide_alike else words


@dataclass(frozen=True)
class Query:
    word: str
    top: int
    allowed: Filter
    sentences: tuple[str, ...] = ()
    """Pasted, for a word that the vocabulary lacks."""


def similarities(vectors: Vectors, query: Query) -> np.ndarray:
    """The cosine of each word that is allowed, and -inf for the rest."""
    cosines = vectors.similarities(query.word, query.sentences or None)
    if vectors.frequencies is not None:
        cosines[~query.allowed.passes(vectors.frequencies)] = -np.inf
    if query.allowed.hide_alike:
        row = vectors.row(query.word)
        hide_alike(cosines, vectors, [query.word if row is None else vectors.words[row]])
    return cosines


def hide_alike(
    scores: np.ndarray, vectors: Vectors, words: Sequence[str], enough: int = MOST_COMPARED
) -> None:
    """Give -inf to the best rows that look like any of the words, down to `enough` others."""
    others = 0
    for row in top_rows(scores, MOST_COMPARED + enough):
        if any(looks_alike(word, vectors.words[row]) for word in words):
            scores[row] = -np.inf
        else:
            others += 1
            if others == enough:
                return


def with_counts(theirs: Vectors, ours: Vectors) -> Vectors:
    """Vectors that lack counts get those of our text, so that one filter serves both."""
    if theirs.frequencies is not None:
        return theirs
    rows = theirs.rows(ours.words)
    shared = rows >= 0
    seen = np.zeros(len(theirs), int)
    seen[rows[shared]] = ours.seen[shared]
    counted = copy.copy(theirs)
    object.__setattr__(counted, "frequencies", seen)  # `replace` would check the matrix again.
    return counted


def below_minimum(corpus: Corpus, word: str, min_count: int) -> str:
    """Why a word of the text is not in the vocabulary; empty if that is not the case."""
    seen = corpus.count_of(word) if min_count > 1 else 0
    if not 0 < seen < min_count:
        return ""
    return (
        f"“{word}” is seen {seen:,}×, which is below the minimum count of {min_count:,}, so no "
        f"vector was trained for it. Lower the minimum count to {seen:,}."
    )


def ranks(vectors: Vectors, query: Query, others: Sequence[str]) -> np.ndarray:
    """Each of the others' place among the word's neighbours, from 1; NaN if it has none."""
    places = np.full(len(others), np.nan)
    try:
        cosines = similarities(vectors, query)
    except EmbedlabError:
        return places
    for number, row in enumerate(vectors.rows(others)):
        if row >= 0 and np.isfinite(cosines[row]):
            nearer = np.count_nonzero(cosines > cosines[row])
            tied_and_earlier = np.count_nonzero(cosines[:row] == cosines[row])
            places[number] = 1 + nearer + tied_and_earlier
    return places


@dataclass(frozen=True)
class Listing:
    """A word's nearest words. It is empty if the word has no vector."""

    words: tuple[str, ...] = ()
    cosines: tuple[float, ...] = ()
    seen: tuple[int, ...] | None = None
    rises: tuple[int | None, ...] | None = None
    """The places that each has gained since other vectors."""
    hidden: int = 0
    """How many words are nearer than the last of these, but seen too seldom to be listed."""

    @property
    def columns(self) -> dict[str, Sequence[Any]]:
        columns = {
            "Rank": range(1, len(self.words) + 1),
            "Word": self.words,
            "Cosine": self.cosines,
            "Seen": self.seen,
            "Rise": self.rises,
        }
        return {name: values for name, values in columns.items() if values is not None}

    def to_frame(self) -> pd.DataFrame:
        frame = pd.DataFrame(self.columns)
        return frame if self.rises is None else frame.astype({"Rise": "Int64"})


def listing(vectors: Vectors, query: Query, before: Vectors | None = None) -> Listing:
    """With `before`, each neighbour has its rise since those vectors."""
    with_rare_words = replace(query, allowed=replace(query.allowed, least=1))
    try:
        cosines = similarities(vectors, with_rare_words)
    except EmbedlabError:
        return Listing()
    seen = vectors.frequencies
    too_rare = np.zeros(len(vectors), bool) if seen is None else ~query.allowed.passes(seen)
    rows = top_rows(np.where(too_rare, -np.inf, cosines), query.top)
    words = tuple(vectors.words[row] for row in rows)
    rises = None
    if before is not None:
        gains = ranks(before, query, words) - np.arange(1, len(rows) + 1)
        rises = tuple(None if np.isnan(gain) else int(gain) for gain in gains)
    farthest = cosines[rows[-1]] if len(rows) == query.top else -np.inf
    return Listing(
        words=words,
        cosines=tuple(cosines[rows].tolist()),
        seen=None if seen is None else tuple(seen[rows].tolist()),
        rises=rises,
        hidden=int(np.count_nonzero(cosines[too_rare] > farthest)),
    )


def nearest_rows(
    vectors: Vectors, rows: np.ndarray, top: int = NEAREST, among: int | None = None
) -> np.ndarray:
    """The rows of each given row's nearest words, best first, shape (len(rows), top).

    `among` limits them to so many leading rows, which are the most frequent words.
    """
    unit = vectors.matrix / np.where(vectors.usable, vectors.norms, 1).astype(np.float32)[:, None]
    candidates = unit[:among]
    unusable = np.flatnonzero(~vectors.usable[:among])
    top = max(1, min(top, len(candidates) - len(unusable) - 1))
    nearest = np.empty((len(rows), top), np.intp)
    for start in range(0, len(rows), _WORDS_AT_ONCE):
        batch = rows[start : start + _WORDS_AT_ONCE]
        for number, (row, cosines) in enumerate(
            zip(batch, unit[batch] @ candidates.T, strict=True)
        ):
            cosines[unusable] = -np.inf
            if row < len(candidates):
                cosines[row] = -np.inf
            # The best of the first few thousand give a bound that leaves few to be sorted.
            bound = np.partition(cosines[:4096], -top)[-top]
            near = np.flatnonzero(cosines >= bound)
            nearest[start + number] = near[np.argsort(-cosines[near], kind="stable")[:top]]
    return nearest


def share_kept(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """For two tables of nearest rows, the share of each word's neighbours that is in both."""
    if not before.shape[1]:  # A lone word has no neighbour to lose.
        return np.ones(len(before))
    return (before[:, :, None] == after[:, None, :]).any(axis=2).mean(axis=1)


def pairs_to_rate(vectors: Vectors, pairs: int = 300) -> list[tuple[str, str]]:
    """Pairs for a person to rate: words with a near neighbour, a distant one or any other word.

    Pairs drawn at random alone would nearly all be unrelated, and so would tell nothing apart.
    """
    random = np.random.default_rng(0)
    rows = np.flatnonzero(vectors.usable & (vectors.seen >= 5))
    rows = rows[len(rows) // 30 :]  # The most frequent words are mostly grammar.
    if len(rows) <= 20:
        rows = np.flatnonzero(vectors.usable)
    found = []
    for row, among_nearest in zip(random.permutation(rows)[:pairs], cycle((3, 50, None))):
        word, others = vectors.words[row], rows[rows != row]
        nearest_first = others[np.argsort(-vectors.similarities(word)[others])]
        found.append((word, vectors.words[random.choice(nearest_first[:among_nearest])]))
    return found
