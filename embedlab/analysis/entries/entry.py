"""An entry: what a corpus knows of one word."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from embedlab.analysis.entries.collocates import Collocate, collocates_by_row
from embedlab.analysis.entries.good_lines import good_lines
from embedlab.analysis.entries.occurrences import Occurrences, find_each
from embedlab.analysis.neighbours.lists import MOST_COMPARED, Filter, below_minimum
from embedlab.analysis.neighbours.lookup import Lookup, WordFinder
from embedlab.corpus.corpus import Corpus, Line
from embedlab.errors import InputError
from embedlab.message import joined
from embedlab.progress import Progress, silent
from embedlab.vectors.neighbours import TRUSTED_COUNT
from embedlab.vectors.stems import looks_alike
from embedlab.vectors.vectors import Vectors, top_rows
from embedlab.wording import counted, listed_with_and

TRUSTED_WORDS = Filter(TRUSTED_COUNT)

_WORDS_AT_ONCE = 64


@dataclass(frozen=True)
class Related:
    word: str
    count: int
    cosine: float


@dataclass(frozen=True)
class Entry:
    """What a corpus knows of one word.

    Attributes
    ----------
    word : str
        As the corpus spells it: in lower case, and as its lemma if there is a list of lemmas.
    count, passages : int
        How often it is seen, and in how many separate places.
    related : tuple
        The nearest words that are not spelled like it, each with `word`, `count` and `cosine`.
    spelled_alike : tuple
        The words that are as near as those but spelled like it, however rare they are.
    collocates : tuple
        Each with `word`, `count`, `together` and `log_dice`.
    lines : tuple of Line
        Whole sentences from different passages, where the text has such.
    note : str
        What was looked up, if that is not what was typed, or why something is missing.
    typed : tuple of str
        The words that were asked for and led to this entry.
    """

    word: str
    count: int
    passages: int
    related: tuple[Related, ...] = ()
    spelled_alike: tuple[Related, ...] = ()
    collocates: tuple[Collocate, ...] = ()
    lines: tuple[Line, ...] = ()
    note: str = ""
    typed: tuple[str, ...] = ()

    @property
    def sentence(self) -> str:
        """Its count, its first related words and its strongest collocates."""
        parts = [f"“{self.word}” is not in the text."]
        if self.count:
            parts = [
                f"“{self.word}” is seen {self.count:,}× in {counted(self.passages, 'passage')}."
            ]
        if self.related:
            parts.append(f"Its nearest words are {_first_three(self.related)}.")
        if strong := [collocate for collocate in self.collocates if collocate.is_strong]:
            parts.append(f"It goes with {_first_three(strong)}.")
        return " ".join(parts)


def _first_three(words: Sequence[Related | Collocate]) -> str:
    return listed_with_and([f"“{each.word}”" for each in words[:3]])


@dataclass(frozen=True)
class EntryOptions:
    top: int = 10
    """The most words in each of an entry's three lists."""
    lines: int = 3
    allowed: Filter = TRUSTED_WORDS
    """Which words may be listed as related."""
    sentences: tuple[str, ...] = ()
    """They give a vector to a word that the text lacks."""


@dataclass(frozen=True)
class Headwords:
    """Which words get an entry: these `words`, and those that are `seen` so often."""

    words: tuple[str, ...] = ()
    seen: Filter | None = None
    sample: int | None = None
    """How many to take of those that are seen so often, if not all."""
    sampled_first: tuple[str, ...] = ()
    """The words of an earlier list, so that more text does not bring another sample."""

    def in_corpus(self, corpus: Corpus) -> list[str]:
        if self.seen is None:
            return list(self.words)
        rows = np.flatnonzero(self.seen.passes(corpus.frequencies))
        band = [corpus.words[row] for row in rows]
        if self.sample is not None:
            earlier = set(self.sampled_first)

            def priority(word: str) -> tuple[bool, bool, int]:
                # A checksum is as good as a random number, and is the same in any text.
                return word not in earlier, any(map(str.isdigit, word)), zlib.crc32(word.encode())

            chosen = set(sorted(band, key=priority)[: self.sample])
            band = [word for word in band if word in chosen]
        return [*band, *self.words]


def make_entries(
    corpus: Corpus,
    vectors: Vectors,
    headwords: Headwords,
    options: EntryOptions,
    progress: Progress = silent,
) -> tuple[Entry, ...]:
    """One entry for each word, in the order asked. Forms of one lemma share an entry."""
    finder = WordFinder(corpus)
    asked: dict[str, list[Lookup]] = {}
    for lookup in map(finder.look_up, dict.fromkeys(headwords.in_corpus(corpus))):
        asked.setdefault(lookup.word, []).append(lookup)
    lookups = [same[0] for same in asked.values()]
    places = find_each(corpus, [lookup.rows for lookup in lookups])

    entries: list[Entry] = []
    for lookup, occurrences, cosines in zip(
        lookups, places, _cosines(vectors, lookups), strict=True
    ):
        progress("Writing entries", len(entries) / len(lookups))
        notes = [each.note for each in asked[lookup.word]]
        if cosines is None:
            cosines, note = _without_own_vector(corpus, vectors, lookup, options.sentences)
            notes.append(note)
        entry = replace(
            entry_from_text(lookup, occurrences, options),
            note=joined(note for note in dict.fromkeys(notes) if note) or "",
            typed=tuple(each.typed for each in asked[lookup.word]),
        )
        if cosines is not None:
            related, alike = related_words(vectors, lookup.word, cosines, options)
            entry = replace(entry, related=related, spelled_alike=alike)
        entries.append(entry)
    return tuple(entries)


def entry_from_text(lookup: Lookup, occurrences: Occurrences, options: EntryOptions) -> Entry:
    """The part of an entry that needs no vectors."""
    collocates = collocates_by_row(occurrences, options.top)
    return Entry(
        lookup.word,
        len(occurrences),
        occurrences.passage_count,
        collocates=tuple(collocates.values()),
        lines=good_lines(occurrences, collocates, options.lines),
        note=lookup.note,
        typed=(lookup.typed,),
    )


def related_words(
    vectors: Vectors, word: str, cosines: np.ndarray, options: EntryOptions
) -> tuple[tuple[Related, ...], tuple[Related, ...]]:
    """The nearest words that are not spelled like the word, and those as near that are.

    The filter holds only for the first list: another form of a word is of interest however rare.
    """

    def listed(rows: Sequence[int]) -> tuple[Related, ...]:
        seen = vectors.seen
        return tuple(Related(vectors.words[r], int(seen[r]), float(cosines[r])) for r in rows)

    def nearest(among: np.ndarray, alike: bool) -> list[int]:
        found = []
        rows = np.flatnonzero(among)
        for row in rows[top_rows(cosines[rows], MOST_COMPARED)].tolist():
            if looks_alike(word, vectors.words[row]) == alike:
                found.append(row)
                if len(found) == options.top:
                    break
        return found

    related = nearest(options.allowed.passes(vectors.seen), alike=False)
    farthest = cosines[related[-1]] if len(related) == options.top else -np.inf
    return listed(related), listed(nearest(cosines >= farthest, alike=True))


def _cosines(vectors: Vectors, lookups: Sequence[Lookup]) -> Iterator[np.ndarray | None]:
    """Each word's cosine with every word, or None if it has no vector from the text.

    This is `Vectors.similarities` for many words at once, which is several times faster.
    """
    norms = np.where(vectors.usable, vectors.norms, 1).astype(np.float32)
    for start in range(0, len(lookups), _WORDS_AT_ONCE):
        batch = lookups[start : start + _WORDS_AT_ONCE]
        rows = vectors.rows([lookup.word for lookup in batch])
        table = (vectors.matrix[rows] / norms[rows, None]) @ vectors.matrix.T
        for row, dots in zip(rows, table, strict=True):
            if row < 0 or not vectors.usable[row]:
                yield None
                continue
            cosines = np.clip(dots / norms, -1, 1)
            cosines[~vectors.usable] = -np.inf
            cosines[row] = -np.inf
            yield cosines


def _without_own_vector(
    corpus: Corpus, vectors: Vectors, lookup: Lookup, sentences: tuple[str, ...]
) -> tuple[np.ndarray | None, str]:
    """The cosines that the user's sentences give, if any have the word, and what to say."""
    using_it = [each for each in sentences if lookup.word in corpus.tokenizer.tokens(each)]
    if using_it:
        try:
            cosines = vectors.similarities(lookup.word, using_it)
        except InputError as error:
            return None, str(error)
        return cosines, "Its related words come from your sentences."
    if lookup.row is None:
        return None, ""
    too_rare = below_minimum(corpus, lookup.word, vectors.settings.get("min_count", 1))
    return None, too_rare or f"“{lookup.word}” has no usable contexts, so it has no related words."
