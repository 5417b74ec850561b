"""Where a word stands in a text, and which words stand beside it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from embedlab.analysis.neighbours.stability import PASSAGE
from embedlab.corpus.corpus import Corpus, Line, in_copies

REACH = 5
"""A word stands near another if it is within so many tokens of it, in the same document."""

NOTHING = -1
"""In place of a word's row, beyond the edge of a document."""


@dataclass(frozen=True, eq=False)
class Occurrences:
    """Places of one word, or of several words in a row."""

    corpus: Corpus
    rows: tuple[int, ...]
    """The row of each of the words in `corpus.words`."""
    positions: np.ndarray
    """The first token of each occurrence."""

    def __len__(self) -> int:
        return len(self.positions)

    def select(self, chosen: np.ndarray | slice) -> "Occurrences":
        """Some of them, or all in another order."""
        return replace(self, positions=self.positions[chosen])

    @cached_property
    def documents(self) -> np.ndarray:
        return self.corpus.borders.searchsorted(self.positions, "right") - 1

    @cached_property
    def passages(self) -> np.ndarray:
        """The passage of each occurrence, numbered from 0. They must be in the text's order."""
        far_apart = np.diff(self.positions) > PASSAGE
        starts_passage = far_apart | (np.diff(self.documents) > 0)
        return np.append(0, starts_passage.cumsum())[: len(self)]

    @property
    def passage_count(self) -> int:
        """A passage counts once, however often its document was copied."""
        distinct = np.unique(self.passages[~in_copies(self.corpus, self.positions)])
        return max(len(distinct), min(len(self), 1))

    def beside(self, step: int) -> np.ndarray:
        """The row of the word that is `step` tokens after each occurrence; before, if negative."""
        if step < 0:
            places = self.positions + step
            inside = places >= self.corpus.borders[self.documents]
        else:
            places = self.positions + len(self.rows) - 1 + step
            inside = places < self.corpus.borders[self.documents + 1]
        return np.where(inside, self.corpus.ids.take(places, mode="clip"), NOTHING)

    def nearby(self, reach: int = REACH) -> np.ndarray:
        """The rows of the words around each occurrence, shape (occurrences, 2 × reach)."""
        size, borders = len(self.rows), self.corpus.borders
        places = self.positions[:, None] + [*range(-reach, 0), *range(size, size + reach)]
        documents = self.documents[:, None]
        inside = (places >= borders[documents]) & (places < borders[documents + 1])
        return np.where(inside, self.corpus.ids.take(places, mode="clip"), NOTHING)

    def line(self, number: int, width: int) -> Line:
        """The source text of one occurrence, with up to `width` tokens on each side."""
        corpus, first = self.corpus, int(self.positions[number])
        line = corpus.context(first, width)
        if len(self.rows) == 1:
            return line
        last = first + len(self.rows) - 1
        # Both pieces come with the punctuation that clings to them, which is no part of the words.
        opening, closing = corpus.context(first, 0).before, corpus.context(last, 0).after
        words = corpus.text(first, last + 1).removeprefix(opening).removesuffix(closing)
        return replace(line, word=words, after=corpus.context(last, width).after)


def find_occurrences(corpus: Corpus, rows: tuple[int, ...]) -> Occurrences:
    """Every place at which the words of these rows follow each other, in the text's order."""
    if not rows:
        return Occurrences(corpus, rows, np.empty(0, np.intp))
    found = Occurrences(corpus, rows[:1], np.flatnonzero(corpus.ids == rows[0]))
    for step, row in enumerate(rows[1:], start=1):
        found = found.select(found.beside(step) == row)
    return replace(found, rows=rows)


def find_each(corpus: Corpus, wanted: Sequence[tuple[int, ...]]) -> list[Occurrences]:
    """Like `find_occurrences` for each item, but all the single words take one pass together."""
    is_wanted = np.zeros(len(corpus.words), bool)
    is_wanted[[rows[0] for rows in wanted if len(rows) == 1]] = True
    positions = np.flatnonzero(is_wanted[corpus.ids])
    positions = positions[np.argsort(corpus.ids[positions], kind="stable")]
    ends = np.cumsum(corpus.frequencies * is_wanted)

    def occurrences(rows: tuple[int, ...]) -> Occurrences:
        if len(rows) != 1:
            return find_occurrences(corpus, rows)
        end, count = ends[rows[0]], corpus.frequencies[rows[0]]
        return Occurrences(corpus, rows, positions[end - count : end])

    return [occurrences(rows) for rows in wanted]
