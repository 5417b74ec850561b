"""From a word as someone typed it to a row of the matrix."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from embedlab.corpus.tokenizer import Tokenizer
from embedlab.vectors.spelling import Spellings

ABSENT = -1
_REMEMBERED_QUERIES = 200_000


class Vocabulary:
    """Finds words as the corpus spelled them. Without a tokenizer it tries the likely forms."""

    def __init__(self, words: tuple[str, ...], tokenizer: Tokenizer | None) -> None:
        self._words = words
        self._imported = tokenizer is None
        self._rows = {word: row for row, word in enumerate(words)}
        self._answers: dict[str, int] = {}
        self.normalise = (tokenizer or Tokenizer()).normalise

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self._words)

    def row(self, word: str) -> int:
        """The word's row, or `ABSENT`."""
        row = self._rows.get(word)
        if row is None:
            row = self._answers.get(word)
        if row is None:
            if len(self._answers) >= _REMEMBERED_QUERIES:
                self._answers.clear()
            row = self._answers[word] = self._row_of_other_form(word)
        return row

    def rows(self, words: Sequence[str]) -> np.ndarray:
        return np.fromiter(map(self.row, words), dtype=np.intp, count=len(words))

    def _row_of_other_form(self, word: str) -> int:
        if self._imported and word.lower() in self._rows:
            return self._rows[word.lower()]
        return self._rows.get(self.normalise(word), ABSENT)


@lru_cache(maxsize=4)
def vocabulary_of(words: tuple[str, ...], tokenizer: Tokenizer | None) -> Vocabulary:
    """One `Vocabulary` for all the vectors of a sweep, which differ only in their matrix."""
    return Vocabulary(words, tokenizer)
