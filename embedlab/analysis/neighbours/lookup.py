"""From what someone typed to the word that is looked up, with a note whenever the two differ."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from embedlab.corpus.corpus import Corpus
from embedlab.corpus.tokenize.tokenizer import Tokenizer
from embedlab.errors import InputError
from embedlab.message import Flag, Message
from embedlab.vectors.spelling import Spellings
from embedlab.vectors.vectors import Vectors
from embedlab.vectors.vocabulary import ABSENT, vocabulary_of
from embedlab.wording import listed_with_and

MOST_SUGGESTIONS = 5

# A comma between digits is part of a word, as in 1,3-butadiene.
_BETWEEN_ITEMS = re.compile(r"[\r\n\t;，；、،؛]|,(?!\d)|(?<!\d),")


@dataclass(frozen=True)
class Lookup:
    """What became of one typed word."""

    typed: str
    word: str
    """As the corpus spells it. Several tokens have spaces between them."""
    rows: tuple[int, ...]
    """The row of each of its tokens in the vocabulary. Empty if any of them is missing."""
    note: str = ""
    """What was looked up in place of the typed word, or why nothing could be."""
    suggestions: tuple[str, ...] = ()
    """Words of the text that may have been meant."""

    @property
    def row(self) -> int | None:
        """The word's row, if it is one word of the vocabulary."""
        return self.rows[0] if len(self.rows) == 1 else None

    @property
    def is_several_words(self) -> bool:
        return self.row is None and " " in self.word


class WordFinder:
    """Looks typed words up in a corpus, or in the vocabulary of some vectors."""

    def __init__(self, known: Corpus | Vectors) -> None:
        self._words = known.words
        self._tokenizer = known.tokenizer or Tokenizer()
        self._vocabulary = vocabulary_of(known.words, known.tokenizer)
        self._place = "the text" if isinstance(known, Corpus) else "the vocabulary"

    def look_up(self, typed: str) -> Lookup:
        if not isinstance(typed, str) or not typed.strip():
            raise InputError(f"Give a word to look up, such as “river”, not {typed!r:.60}.")
        typed = typed.strip()
        row = self._vocabulary.row(typed)
        if row != ABSENT:
            word = self._words[row]
            return Lookup(typed, word, (row,), self._counted_as(typed, word))
        word = self._tokenizer.normalise(typed)
        if word in self._tokenizer.stop_words:
            return Lookup(typed, word, (), f"“{typed}” is a stop word, so it was left out.")
        if " " in word:
            return self._several_words(typed, word)
        suggestions = self._near_spellings(word)
        note = f"“{typed}” is not in {self._place}."
        if suggestions:
            note += f" Near spellings: {', '.join(suggestions)}."
        return Lookup(typed, word, (), note, suggestions)

    def _counted_as(self, typed: str, word: str) -> str:
        """Names the lemma or the phrase. A change of letter case needs no note."""
        tokenizer = self._tokenizer
        forms = Tokenizer(tokenizer.kind, tokenizer.language).tokens(typed)
        if len(forms) == 1 and forms[0] != word and tokenizer.lexicon.lemma(forms[0]) == word:
            return f"“{typed}” is counted with the other forms of its lemma, “{word}”."
        if typed.casefold() != word.casefold():
            return f"“{typed}” is counted as “{word}”."
        return ""

    def _several_words(self, typed: str, word: str) -> Lookup:
        parts = word.split(" ")
        quoted = listed_with_and([f"“{part}”" for part in parts])
        note: str
        if " " in typed:
            note = Message(
                f"“{typed}” is read as {len(parts)} words, {quoted}. ",
                "To make it one word, join it as a phrase (",
                Flag("--phrases"),
                ").",
            )
        else:
            note = f"“{typed}” is split into {quoted}, in the text as well."
        kept = [part for part in parts if part not in self._tokenizer.stop_words]
        rows = self._vocabulary.rows(kept).tolist()
        # The rarest part comes first, since the others tend to be articles and the like.
        rarest_first = sorted(set(rows) - {ABSENT}, reverse=True)
        suggestions = tuple(self._words[row] for row in rarest_first)
        if ABSENT in rows:
            return Lookup(typed, word, (), note, suggestions)
        if len(rows) == 1:
            note = f"“{typed}” is looked up as “{kept[0]}”, since the rest of it is stop words."
            return Lookup(typed, kept[0], tuple(rows), note)
        return Lookup(typed, word, tuple(rows), note, suggestions)

    def _near_spellings(self, word: str) -> tuple[str, ...]:
        """The closest first, and of those the commonest. Accents make no difference."""
        forms, spellings = self._forms
        places, distances = spellings.near(word)
        closest = places[np.argsort(distances, kind="stable")[:MOST_SUGGESTIONS]]
        return tuple(forms[place] for place in closest)

    @cached_property
    def _forms(self) -> tuple[tuple[str, ...], Spellings]:
        """All that can be typed: the words, and the forms that are counted under them as lemmas."""
        lemma_of = self._tokenizer.lexicon.lemma_of
        if not lemma_of:
            return self._words, self._vocabulary.spellings
        lemmas = set(self._words)
        forms = (*self._words, *(form for form, lemma in lemma_of.items() if lemma in lemmas))
        return forms, Spellings(forms)


def look_up(known: Corpus | Vectors, typed: str) -> Lookup:
    return WordFinder(known).look_up(typed)


def why_no_vector(vectors: Vectors, lookup: Lookup) -> str:
    """For a word that has no vector: the lookup's note, with the minimum count if there is one."""
    if lookup.row is not None:
        return f"“{lookup.typed}” has no usable contexts, so it has no vector. Use more text."
    least = vectors.settings.get("min_count", 1)
    if isinstance(least, int) and least > 1 and not lookup.is_several_words:
        return (
            lookup.note
            + f" Words seen fewer than {least:,} times were left out (the minimum count)."
        )
    if lookup.suggestions or lookup.is_several_words:
        return lookup.note
    return lookup.note + " Try another word."


def split_words(text: str) -> list[str]:
    """The items of a pasted list, each once.

    They stand between line breaks, commas or semicolons, so an item may be a phrase. Only a list
    that has none of those is split at its spaces.
    """
    items = _BETWEEN_ITEMS.split(text.strip())
    if len(items) == 1:
        items = text.split()
    return list(dict.fromkeys(item.strip() for item in items if item.strip()))
