"""A word's use on each side: who uses it, what goes with it, and lines that show it."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from embedlab.analysis.contrast.sides import Sides
from embedlab.analysis.entries.collocates import Collocate, collocates_by_row
from embedlab.analysis.entries.concordance import on_one_line
from embedlab.analysis.entries.occurrences import NOTHING, Occurrences, find_occurrences
from embedlab.corpus.corpus import Corpus, Line, select_documents
from embedlab.corpus.fields.fields import NONE, find_field

COLLOCATES = 10
LINES = 4
LINE_WIDTH = 10


class Uses(NamedTuple):
    """How often one speaker, author or document has the word."""

    name: str
    seen: int


@dataclass(frozen=True)
class Usage:
    """One word on one side.

    Attributes
    ----------
    seen : int
        How often the word is seen.
    units : int
        In how many documents, or other units that were shuffled.
    by_unit : tuple of (str, int)
        Each speaker, author or document with its uses, the most first.
    collocates : tuple of Collocate
        As in an entry that is made from this side alone.
    contexts : tuple of (str, int, int)
        The same words, each with its meetings on this side and on the other.
    lines : tuple of Line
        A few that have those words, each from another unit.

    Examples
    --------
    >>> early, late = embedlab.contrast("toy:harbour", by="year", words="net").words[0].usages
    >>> early.seen, early.units, early.by_unit[0]
    (16, 14, Uses(name='1951', seen=3))
    """

    seen: int
    units: int
    by_unit: tuple[Uses, ...]
    collocates: tuple[Collocate, ...]
    contexts: tuple[tuple[str, int, int], ...]
    lines: tuple[Line, ...]

    @property
    def main_user(self) -> Uses | None:
        """The unit that has over half of the uses, if one has."""
        most = self.by_unit[0]
        return most if 2 * most.seen > self.seen else None


class UsageFinder:
    """Holds each side as a corpus of its own, so that logDice weighs a word by its count there."""

    def __init__(self, corpus: Corpus, sides: Sides) -> None:
        self._sides = sides
        self._texts = [
            select_documents(corpus, sides.documents(side), sides.names[side]) for side in (0, 1)
        ]

    def units(self, word: str) -> list[int]:
        """On each side, the number of units that have the word."""
        return [len(np.unique(self._units(self._find(word, side), side))) for side in (0, 1)]

    def usages(self, word: str) -> tuple[Usage, Usage]:
        """The word must be on both sides."""
        first, second = self._find(word, 0), self._find(word, 1)
        return self._usage(first, second, 0), self._usage(second, first, 1)

    def _find(self, word: str, side: int) -> Occurrences:
        text = self._texts[side]
        return find_occurrences(text, (text.words.index(word),) if word in text.words else ())

    def _units(self, found: Occurrences, side: int) -> np.ndarray:
        return self._sides.units[self._sides.documents(side)][found.documents]

    def _usage(self, found: Occurrences, other_side: Occurrences, side: int) -> Usage:
        collocates = collocates_by_row(found, COLLOCATES)
        elsewhere = _meetings(other_side)
        units = self._units(found, side)
        # The lines with most collocates, but only the best one of each unit.
        best_first = np.argsort(-np.isin(found.nearby(), [*collocates]).sum(axis=1), kind="stable")
        _, first_of_each_unit = np.unique(units[best_first], return_index=True)
        shown = best_first[np.sort(first_of_each_unit)[:LINES]]
        return Usage(
            seen=len(found),
            units=len(first_of_each_unit),
            by_unit=self._by_unit(found),
            collocates=tuple(collocates.values()),
            contexts=tuple((c.word, c.together, elsewhere[c.word]) for c in collocates.values()),
            lines=tuple(on_one_line(found.line(number, LINE_WIDTH)) for number in shown),
        )

    def _by_unit(self, found: Occurrences) -> tuple[Uses, ...]:
        """A document that has no value stands for itself."""
        corpus, name = found.corpus, self._sides.uses_by
        field = find_field(corpus.fields, name) if name else None
        uses: Counter[str] = Counter()
        for document, seen in Counter(found.documents.tolist()).items():
            if field and field.codes[document] != NONE:
                uses[field.values[field.codes[document]]] += seen
            else:
                uses[corpus.titles[document]] += seen
        return tuple(Uses(*pair) for pair in uses.most_common())


def _meetings(found: Occurrences) -> Counter[str]:
    nearby = found.nearby()
    rows, counts = np.unique(nearby[nearby != NOTHING], return_counts=True)
    words = (found.corpus.words[row] for row in rows.tolist())
    return Counter(dict(zip(words, counts.tolist(), strict=True)))
