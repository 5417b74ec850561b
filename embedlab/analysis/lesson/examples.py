"""Words of a real text for the course to show. They are chosen by their counts alone."""

from dataclasses import dataclass

import numpy as np

from embedlab.matrix.counts import Counts
from embedlab.vectors.vectors import Vectors

EXAMPLE_COUNTS = (1, 2, 3, 5, 7, 10, 15, 20)
FREQUENT_COUNT = 100
SHORTEST = 5
"""Letters. Shorter rare words are often abbreviations, which a reader cannot judge."""
LISTED = 2


@dataclass(frozen=True)
class Margin:
    """The median row sum of the words that were seen this often."""

    seen: int
    sum: float


@dataclass(frozen=True)
class Margins:
    columns: int
    rare: Margin
    frequent: Margin


@dataclass(frozen=True)
class Word:
    word: str
    seen: int


def typical_margins(counts: Counts) -> Margins:
    """The usual row sum of the rarest words, and of those seen nearest to 100 times."""
    usable = counts.totals > 0
    seen, totals = counts.frequencies[usable], counts.totals[usable]
    rare, frequent = (
        Margin(int(times), float(np.median(totals[seen == times])))
        for times in (seen.min(), seen[np.abs(seen - FREQUENT_COUNT).argmin()])
    )
    return Margins(len(counts.words), rare, frequent)


def example_words(counts: Counts) -> tuple[Word, ...]:
    """For each of `EXAMPLE_COUNTS`, the middle one of the words that are seen so often."""
    chosen = []
    for times in EXAMPLE_COUNTS:
        words = [counts.words[row] for row in np.flatnonzero(counts.frequencies == times)]
        words = [word for word in words if len(word) >= SHORTEST and word.isalpha()] or words
        if words:
            chosen.append(Word(words[len(words) // 2], times))
    return tuple(chosen)


def example_neighbours(vectors: Vectors, words: tuple[Word, ...]) -> tuple[tuple[Word, ...], ...]:
    """A word that has no vector has no neighbours."""
    usable = vectors.usable[vectors.rows([each.word for each in words])]
    lists = [
        vectors.neighbours(each.word, LISTED) if has_vector else []
        for each, has_vector in zip(words, usable, strict=True)
    ]
    return tuple(tuple(Word(near.word, int(near.count or 0)) for near in found) for found in lists)
