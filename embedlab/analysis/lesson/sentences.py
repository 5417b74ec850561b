"""From a few typed sentences to their table of counts."""

from dataclasses import dataclass

import numpy as np

from embedlab.analysis.lesson.table import CountTable, Place
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.read import corpus_from_text
from embedlab.errors import InputError
from embedlab.matrix.counts import Counting, count

EXAMPLE = "The cat drinks milk.\nThe dog drinks water.\nThe dog chases the cat."
LONGEST = 1000
MOST_WORDS = 12


@dataclass(frozen=True)
class Sighting:
    """One occurrence of a word, in its line."""

    tokens: tuple[str, ...]
    position: int

    def reaches(self, position: int, window: int) -> bool:
        return 0 < abs(position - self.position) <= window


@dataclass(frozen=True)
class Sentences:
    corpus: Corpus

    @classmethod
    def typed(cls, text: str) -> "Sentences":
        """Each line is a document, so no window reaches into the next."""
        if len(text) > LONGEST:
            raise InputError(
                f"The text has over {LONGEST:,} characters. Shorten it, or add it as a corpus on "
                "the Corpus page."
            )
        corpus = corpus_from_text(text, documents="line")
        if len(corpus.words) < 2 or corpus.document_sizes.max() < 2:
            raise InputError("There is no pair to count. Type two different words on one line.")
        return cls(corpus)

    @property
    def notices(self) -> tuple[str, ...]:
        words = len(self.corpus.words)
        cut = f"The table shows the {MOST_WORDS} most frequent of the {words} words."
        return self.corpus.notices + (cut,) * (words > MOST_WORDS)

    def table(self, window: int) -> CountTable:
        counts = count(self.corpus, Counting(window))
        words = counts.words[:MOST_WORDS]
        return CountTable(
            words, words, counts.matrix[:MOST_WORDS, :MOST_WORDS].toarray().astype(float)
        )

    def gained(self, window: int) -> np.ndarray:
        """What each cell owes to the window's outermost place."""
        return self.table(window).counts - (self.table(window - 1).counts if window > 1 else 0)

    def next_to_grow(self, window: int, row: int) -> Place:
        """The cell that a wider window raises most, in this row if there is one."""
        gained = self.gained(window + 1)
        row = row if gained[row].any() else int(gained.max(axis=1).argmax())
        return row, int(gained[row].argmax())

    def sightings(self, word: int) -> list[Sighting]:
        corpus, found = self.corpus, []
        for position in np.flatnonzero(corpus.ids == word).tolist():
            line = corpus.borders.searchsorted(position, "right") - 1
            start, stop = corpus.borders[line : line + 2].tolist()
            found.append(Sighting(tuple(corpus.tokens(start, stop)), position - start))
        return found
