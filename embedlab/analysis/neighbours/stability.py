"""Would the same neighbours come out of slightly different text?

A neighbour's *support* is the share of resamples of the text in which it stays among the nearest.
A resample that lacks either word counts against it. No resample changes how words are spelled, so
a method that uses spelling is trained on the resamples without it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from embedlab.analysis.neighbours.lists import NEAREST, Query, similarities
from embedlab.analysis.pipeline import Selection, Text, vectors_task
from embedlab.corpus.corpus import Corpus, renumber, without_copies
from embedlab.methods.base import Method
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors, top_rows

ROUNDS = 10
PASSAGE = 200
"""The tokens of one unit of a resample, in a text that has too few documents."""

ENOUGH_DOCUMENTS = 50

LEAST_OCCURRENCES = 5
"""Below this, a resample either lacks the word or repeats its one passage, and so says nothing."""


def has_enough_documents(borders: np.ndarray) -> bool:
    """Whether there are enough documents to draw, allowing for their unequal sizes.

    One book and a hundred notes count as little more than one document.
    """
    shares = np.diff(borders) / borders[-1]
    return bool(round(1 / (shares @ shares), 6) >= ENOUGH_DOCUMENTS)


def units(selection: Selection) -> str:
    """What a resample draws, in words."""
    borders = selection.without_copies().borders
    copies = "" if selection.is_copy is None else " (copies counted once)"
    if has_enough_documents(borders):
        return f"{len(borders) - 1:,} documents{copies}"
    return f"passages of up to {PASSAGE} tokens{copies}"


def resample(corpus: Corpus, seed: int) -> Corpus:
    """As many units as the corpus has, drawn with replacement. Its source text is of no use."""
    corpus = without_copies(corpus)  # A copy would survive a resample that lost its original.
    cuts = corpus.borders
    if not has_enough_documents(cuts):
        cuts = np.union1d(cuts, np.arange(0, len(corpus), PASSAGE))
    drawn = np.random.default_rng(seed).integers(len(cuts) - 1, size=len(cuts) - 1)
    lengths = np.diff(cuts)[drawn]
    borders = np.concatenate([[0], lengths.cumsum()])
    # How far each unit has moved, from its place in the corpus to its place in the resample.
    shifts = borders[:-1] - cuts[drawn]
    ids = corpus.ids[np.arange(borders[-1]) - np.repeat(shifts, lengths)]
    words, frequencies = renumber(ids, corpus.words)
    return replace(
        corpus,
        ids=ids,
        words=words,
        frequencies=frequencies,
        borders=borders,
        titles=("",) * len(drawn),
        fields=(),
    )


def resampled_vectors(text: Text, method: Method, rounds: int, kept: bool) -> list[Task[Vectors]]:
    """The vectors of each resample, made without spelling."""
    texts = (Task(resample, text, seed, kept=False) for seed in range(rounds))
    return [vectors_task(each, method.without_spelling(), kept=kept) for each in texts]


@dataclass(frozen=True)
class Nearest:
    words: tuple[str, ...]


def resample_tasks(text: Text, method: Method, query: Query) -> list[Task[Nearest]]:
    """The word's nearest words in each resample. The vectors are kept, for the next word."""
    original = vectors_task(text, method)
    return [
        Task(nearest_again, vectors, original, query, pool="quick")
        for vectors in resampled_vectors(text, method, ROUNDS, kept=True)
    ]


def nearest_again(vectors: Vectors, original: Vectors, query: Query) -> Nearest:
    """The filter goes by the counts of the original, so that every resample has the same rivals."""
    word = query.word
    if word not in vectors or vectors.is_spelled(word):
        return Nearest(())
    rivals = np.isfinite(similarities(original, query))[original.rows(vectors.words)]
    rows = top_rows(np.where(rivals, vectors.similarities(word), -np.inf), NEAREST)
    return Nearest(tuple(vectors.words[row] for row in rows))


def support(rounds: Sequence[Nearest], neighbours: Sequence[str]) -> list[float]:
    """For each of the neighbours, the share of the resamples that list it."""
    return [sum(word in found.words for found in rounds) / len(rounds) for word in neighbours]
