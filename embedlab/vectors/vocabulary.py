"""From a word as someone typed it to a row of the matrix."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from embedlab.corpus.tokenize.characters import APOSTROPHES
from embedlab.corpus.tokenize.spelling import lower_case
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.vectors.spelling import Spellings

ABSENT = -1
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
_REMEMBERED_QUERIES = 200_000


def _lower_with_apostrophes(word: str) -> str:
    """In lower case, with its apostrophes kept but made plain: Maltese `Ta’` is not `ta`."""
    return _APOSTROPHE.sub("'", lower_case(word.strip(), dotless_i=False))


_LIKELY_FORMS: tuple[Callable[[str], str], ...] = (
    str.lower,
    _lower_with_apostrophes,
    Tokenizer().normalise,
    Tokenizer(edition=1).normalise,
)
"""How a word may be spelt in a file that records no tokenizer, which may be an export of ours."""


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
        """The row of each word, or `ABSENT`."""
        return np.fromiter(map(self.row, words), dtype=np.intp, count=len(words))

    def _row_of_other_form(self, word: str) -> int:
        for respell in _LIKELY_FORMS if self._imported else [self.normalise]:
            form = respell(word)
            if form in self._rows:
                return self._rows[form]
        return ABSENT


def vocabulary_of(words: tuple[str, ...], tokenizer: Tokenizer | None) -> Vocabulary:
    """One `Vocabulary` for all the vectors of a sweep, which differ only in their matrix."""
    rules = (tokenizer.edition, tokenizer.ordinary_letters) if tokenizer else None
    return _vocabulary_of(words, tokenizer, rules)


@lru_cache(maxsize=4)
def _vocabulary_of(
    words: tuple[str, ...], tokenizer: Tokenizer | None, rules: tuple[int, bool] | None
) -> Vocabulary:
    """`rules` is part of the key, since tokenizers that differ only in those are equal."""
    return Vocabulary(words, tokenizer)
