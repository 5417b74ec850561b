"""The words that a researcher means: lemmas in place of forms, and phrases as one token."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

Word = TypeVar("Word", bound=Hashable)


class Phrases(Generic[Word]):
    """Finds phrases in running words, whether those are strings or ids."""

    def __init__(self, named: Iterable[tuple[tuple[Word, ...], Word]]) -> None:
        self.names = dict(named)
        self._sizes = sorted({len(words) for words in self.names}, reverse=True)
        self.longest = max(self._sizes, default=1)

    def opening(self, words: Sequence[Word]) -> tuple[int, Word]:
        """The longest phrase that these words start with, or else the first: its size and name."""
        for size in self._sizes:
            start = tuple(words[:size])
            if size <= len(words) and start in self.names:
                return size, self.names[start]
        return 1, words[0]


class Lexicon:
    """A tokenizer's `lemmas` and `phrases`, ready for use. Phrases are matched on lemmas."""

    def __init__(self, lemmas: str, phrases: tuple[str, ...]) -> None:
        entries = (line.split("\t") for line in lemmas.split("\n") if line)
        self.lemma_of = {form: lemma for lemma, *forms in entries for form in forms}
        self.phrases = Phrases(
            (tuple(map(self.lemma, phrase.split(" "))), as_token(phrase)) for phrase in phrases
        )

    def lemma(self, form: str) -> str:
        return self.lemma_of.get(form, form)

    def tokens(self, forms: Sequence[str]) -> Iterable[tuple[int, int, str]]:
        """Each token of an unbroken run of forms, after the places of its first and last form."""
        lemmas, first = list(map(self.lemma, forms)), 0
        while first < len(lemmas):
            size, token = self.phrases.opening(lemmas[first : first + self.phrases.longest])
            yield first, first + size - 1, token
            first += size


def as_token(phrase: str) -> str:
    return phrase.replace(" ", "_")


lexicon_of = lru_cache(maxsize=4)(Lexicon)
"""One for all the vectors of a sweep, since a list of lemmas may be long."""
