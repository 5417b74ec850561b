"""Growing a set: the words that are near all of several words, and not near the rejected ones.

    score(w) = mean cosine of w with the set − REJECTION_WEIGHT × mean cosine with the rejected

This is Rocchio's relevance feedback, with words in place of documents.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from embedlab.analysis.neighbours.lists import Filter, hide_alike
from embedlab.analysis.neighbours.lookup import WordFinder
from embedlab.citation import software
from embedlab.errors import InputError, UnknownWord
from embedlab.message import Flag, Message, joined
from embedlab.result import Result
from embedlab.vectors.vectors import Vectors, top_rows
from embedlab.wording import counted, listed_in_quotes

REJECTION_WEIGHT = 0.25
"""Rejected words were suggested because they resemble the set, so they must push only gently."""


@dataclass(frozen=True)
class Candidate:
    word: str
    cosine: float
    """The mean of its cosines with the words of the set."""
    count: int | None
    score: float


@dataclass(frozen=True, repr=False)
class WordSet(Result):
    """A set of words, and the candidates to join it.

    Attributes
    ----------
    words, rejected : tuple of str
        As the vocabulary spells them.
    candidates : tuple
        The best first, each with its `word`, `count`, `score` and mean `cosine` with the set.
    notices : tuple of str
        The words that were left out or looked up in another form.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
    >>> list(embedlab.grow(vectors, ["tea", "soup"]).to_frame())
    ['word', 'cosine', 'count', 'score']
    """

    words: tuple[str, ...]
    rejected: tuple[str, ...]
    candidates: tuple[Candidate, ...]
    notices: tuple[str, ...]

    @property
    def sentence(self) -> str:
        given = listed_in_quotes(self.words, 3)
        if self.rejected:
            given += f", away from {counted(len(self.rejected), 'rejected word')},"
        if not self.candidates:
            return f"No word is left to join {given.removesuffix(',')}."
        return f"The nearest to {given} is “{self.candidates[0].word}”."

    def to_frame(self) -> pd.DataFrame:
        """A row for each candidate."""
        return pd.DataFrame(self.candidates, columns=["word", "cosine", "count", "score"])

    def to_json(self) -> dict[str, Any]:
        """The set's `words`, the `rejected` ones, and the candidates as `neighbours`."""
        neighbours = [vars(candidate) for candidate in self.candidates]
        return {
            "words": list(self.words),
            "rejected": list(self.rejected),
            "neighbours": neighbours,
        }


def grow_set(
    vectors: Vectors, words: Sequence[str], rejected: Sequence[str], top: int, allowed: Filter
) -> WordSet:
    finder = WordFinder(vectors)
    members, notices = _with_vectors(vectors, finder, words)
    if not members:
        raise UnknownWord(joined(notices) or "Give at least one word to grow a set from.")
    outsiders, more_notices = _with_vectors(vectors, finder, rejected)
    if both := [word for word in members if word in outsiders]:
        raise InputError(
            f"A word cannot be both in the set and rejected: {listed_in_quotes(both)}."
        )

    cosines = _mean_cosines(vectors, members)
    scores = cosines.copy()
    if outsiders:
        scores -= REJECTION_WEIGHT * _mean_cosines(vectors, outsiders)
    scores[~vectors.usable] = -np.inf
    given_rows = vectors.rows([*members, *outsiders])
    scores[given_rows[given_rows >= 0]] = -np.inf
    if allowed.limits_counts:
        scores[~allowed.passes(vectors.seen)] = -np.inf
    if allowed.hide_alike:
        hide_alike(scores, vectors, members, top)

    seen = vectors.frequencies
    candidates = tuple(
        Candidate(
            vectors.words[row],
            float(cosines[row]),
            None if seen is None else int(seen[row]),
            float(scores[row]),
        )
        for row in top_rows(scores, top)
    )
    found = WordSet(tuple(members), tuple(outsiders), candidates, (*notices, *more_notices))
    how = (
        f"Among {allowed}, candidates were ranked by their mean cosine with the "
        f"{counted(len(members), 'word')} of the set"
    )
    if outsiders:
        how += (
            f", less {REJECTION_WEIGHT} times that with {counted(len(outsiders), 'rejected word')}"
        )
    return found.made_by([*vectors.provenance, software(), f"{how}."])


def _with_vectors(
    vectors: Vectors, finder: WordFinder, typed: Sequence[str]
) -> tuple[list[str], list[str]]:
    """The words that have a vector, and notices. Words in a row that are no phrase count apart."""
    words: list[str] = []
    notices: list[str] = []
    for lookup in map(finder.look_up, typed):
        if lookup.is_several_words and len(lookup.typed.split()) > 1:
            notices.append(
                Message(
                    f"“{lookup.typed}” was not read as one phrase (see ",
                    Flag("--phrases"),
                    "), so its words are used one by one.",
                )
            )
            parts, part_notices = _with_vectors(vectors, finder, lookup.typed.split())
            words += parts
            notices += part_notices
        elif lookup.row is not None and vectors.usable[lookup.row]:
            words.append(lookup.word)
            notices.append(lookup.note)
        elif not lookup.is_several_words and vectors.is_spelled(lookup.word):
            words.append(lookup.word)
            notices.append(f"{lookup.note} Its vector comes from its spelling alone.")
        else:
            notices += [lookup.note, f"“{lookup.typed}” has no vector, so it is left out."]
    return list(dict.fromkeys(words)), [notice for notice in notices if notice]


def _mean_cosines(vectors: Vectors, words: Sequence[str]) -> np.ndarray:
    """The mean of several cosines is one dot product, with the mean of the unit vectors."""
    given = vectors.stack(words)
    centre = (given / np.linalg.norm(given, axis=1, keepdims=True)).mean(axis=0)
    dots = np.einsum("ij,j->i", vectors.matrix, centre)
    return np.clip(dots / np.where(vectors.usable, vectors.norms, 1), -1, 1)
