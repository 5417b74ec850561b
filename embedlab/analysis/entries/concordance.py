"""A concordance: every occurrence of a word, as the source spells it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from embedlab.analysis.entries.occurrences import NOTHING, REACH, Occurrences, find_occurrences
from embedlab.analysis.entries.table_files import save_table, table_bytes
from embedlab.analysis.neighbours.lookup import Lookup, WordFinder
from embedlab.analysis.pipeline import Selection
from embedlab.checks import as_choice, as_whole_number
from embedlab.corpus.corpus import Corpus, Line
from embedlab.result import Result
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, Plan
from embedlab.tasks.task import Task
from embedlab.vectors.spelling import without_accents
from embedlab.wording import counted

ORDERS = {"text": "Order of the text", "left": "The words before", "right": "The words after"}
WIDTH = 8
LONGEST_REACH = 100

SORTED_WORDS = 3
"""Lines are sorted by the nearest word, then by the next, up to so many."""

LINES_IN_NOTEBOOK = 20

COLUMNS = {
    "left": "The text before the word.",
    "word": "The word, as the source spells it.",
    "right": "The text after it.",
    "document": "The document that the line is from. Its fields follow, if it has any.",
}
_WHITE_SPACE = re.compile(r"\s+")


@dataclass(frozen=True, eq=False, repr=False)
class Concordance(Result):
    """A word's lines. The text of a line is fetched only when it is asked for.

    Attributes
    ----------
    word : str
        The word that was looked up, as the corpus spells it.
    count : int
        How often it is seen. With `near`, there may be fewer lines: `len()` gives their number.
    notices : tuple of str
        What was looked up, if that is not what was typed, or why a word was not found.

    Examples
    --------
    >>> found = embedlab.concordance("toy", "Oven", width=2)
    >>> line = found.lines()[0]
    >>> line.before, line.word, line.after
    ('in the ', 'oven', '. The cook')
    """

    lookup: Lookup
    count: int
    near: Lookup | None
    occurrences: Occurrences
    width: int
    reach: int

    def __len__(self) -> int:
        return len(self.occurrences)

    @property
    def word(self) -> str:
        """The word that was looked up."""
        return self.lookup.word

    @property
    def notices(self) -> tuple[str, ...]:
        """What you should know about the search, such as that the text lacks the word."""
        return tuple(each.note for each in (self.lookup, self.near) if each and each.note)

    @property
    def sentence(self) -> str:
        if not self.count:
            return f"“{self.word}” is not in the text."
        seen = f"“{self.word}” is seen {self.count:,}×"
        if self.near:
            seen += f", {len(self):,}× with “{self.near.word}” within {counted(self.reach, 'word')}"
        if not len(self):
            return f"{seen}."
        documents = len(np.unique(self.occurrences.documents))
        return f"{seen}, in {counted(documents, 'document')}."

    def lines(self, start: int = 0, stop: int | None = None) -> list[Line]:
        """Some of the lines, by default all.

        Parameters
        ----------
        start, stop : int
            The first line, counted from 0, and the one after the last, as in a slice.

        Returns
        -------
        list of Line
            Each has `before`, `word` and `after`, and its document's `title` and `fields`.

        Examples
        --------
        >>> [line.word for line in embedlab.concordance("toy", "the").lines(0, 2)]
        ['The', 'the']
        """
        return list(self._lines(range(len(self))[start:stop]))

    def _lines(self, numbers: range) -> Iterator[Line]:
        return (on_one_line(self.occurrences.line(number, self.width)) for number in numbers)

    def to_frame(self) -> pd.DataFrame:
        """A row for each line: `left`, `word`, `right`, `document`, and a column for each field."""
        fields = [field.name for field in self.occurrences.corpus.fields]
        rows = [
            (line.before, line.word, line.after, line.title, *map(dict(line.fields).get, fields))
            for line in self._lines(range(len(self)))
        ]
        field_columns = [f"{name} (field)" if name in COLUMNS else name for name in fields]
        return pd.DataFrame(rows, columns=[*COLUMNS, *field_columns])

    def to_json(self) -> dict[str, Any]:
        """The `word`, its `count` and all its `lines`."""
        lines = [line_to_json(line) for line in self._lines(range(len(self)))]
        return {"word": self.word, "count": self.count, "lines": lines}

    def to_bytes(self, suffix: str) -> bytes:
        """The content of the `.csv` or `.xlsx` file that `save` would write."""
        return table_bytes(self, suffix, COLUMNS, widths={"left": 60, "right": 60})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write all the lines.

        Parameters
        ----------
        path : str or path
            A `.csv` file, or an `.xlsx` file, whose second sheet says how it was made.

        Examples
        --------
        >>> embedlab.concordance("toy", "bread").save("bread.csv")
        """
        save_table(path, self.to_bytes, len(self))

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><td style="text-align: end">{escape(line.before)}</td>'
            f'<th style="text-align: center">{escape(line.word)}</th>'
            f'<td style="text-align: start">{escape(line.after)}</td></tr>'
            for line in self.lines(0, LINES_IN_NOTEBOOK)
        )
        about = " ".join([self.sentence, *self.notices])
        if len(self) > LINES_IN_NOTEBOOK:
            about += f" These are the first {LINES_IN_NOTEBOOK} lines."
        # The classes keep Jupyter from typesetting what stands between two dollar signs.
        table = f'<table class="tex2jax_ignore mathjax_ignore" dir="auto">{rows}</table>'
        return f"<p>{escape(about)}</p>{table}"


@dataclass(frozen=True, eq=False)
class ConcordancePlan(Plan[Concordance]):
    selection: Selection
    word: str
    near: str | None = None
    width: int = WIDTH
    sort: str = "text"
    reach: int = REACH

    def __post_init__(self) -> None:
        as_choice("sort", self.sort, list(ORDERS))
        object.__setattr__(self, "width", as_whole_number("width", self.width, 0, 1000))
        object.__setattr__(self, "reach", as_whole_number("reach", self.reach, 1, LONGEST_REACH))

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        # Never stored, since it takes no longer to make than to read.
        return [Task(concordance, self.selection.text, *self._arguments, kept=False)]

    def result(self, done: Done) -> Concordance | None:
        return done(self.tasks[0])

    def result_in(self, corpus: Corpus) -> Concordance:
        """For a page, which has the corpus at hand and need not wait for a worker."""
        return concordance(corpus, *self._arguments).made_by(self.provenance)

    @property
    def _arguments(self) -> tuple[str, str | None, int, str, int]:
        return self.word, self.near, self.width, self.sort, self.reach

    def check(self) -> float:
        return 0.0

    @property
    def calls(self) -> list[Call]:
        options = {"word": self.word, "near": self.near}
        for name in ("reach", "width", "sort"):
            if getattr(self, name) != getattr(ConcordancePlan, name):
                options[name] = getattr(self, name)
        return [Call("concordance", None, options)]

    @property
    def procedure(self) -> list[str]:
        near = f" within {counted(self.reach, 'token')} of “{self.near}”" if self.near else ""
        return [
            self.selection.description,
            f"The concordance lists every occurrence of “{self.word}”{near}, with up to "
            f"{counted(self.width, 'token')} on each side.",
        ]


def concordance(
    corpus: Corpus, word: str, near: str | None, width: int, sort: str, reach: int
) -> Concordance:
    finder = WordFinder(corpus)
    lookup = finder.look_up(word)
    found = find_occurrences(corpus, lookup.rows)
    count, other = len(found), None
    if near is not None:
        other = finder.look_up(near)
        found = _near(found, other.rows, reach)
    if sort != "text":
        found = _sorted(found, -1 if sort == "left" else 1)
    return Concordance(lookup, count, other, found, width, reach)


def _near(found: Occurrences, rows: tuple[int, ...], reach: int) -> Occurrences:
    """Those that have these words, in a row and wholly within reach, on one side or the other."""
    if not rows:
        return found.select(slice(0))
    is_near = np.zeros(len(found), bool)
    last_start = reach - len(rows) + 1
    for start in [*range(-reach, 1 - len(rows)), *range(1, last_start + 1)]:
        matches = [found.beside(start + n) == row for n, row in enumerate(rows)]
        is_near |= np.all(matches, axis=0)
    return found.select(is_near)


def _sorted(found: Occurrences, direction: int) -> Occurrences:
    """Alphabetically by the words on one side. The edge of a document comes first."""
    words = found.corpus.words
    beside = np.array([found.beside(direction * step) for step in range(1, SORTED_WORDS + 1)])
    rows = np.flatnonzero(np.bincount(beside[beside != NOTHING]))
    present = [words[row] for row in rows.tolist()]
    # Accents only break ties, so that “ħobż” stands among the words with h and not after z.
    keys = [
        f"{plain} {word}" for plain, word in zip(without_accents(present), present, strict=True)
    ]
    alphabetical = sorted(range(len(rows)), key=keys.__getitem__)
    ranks = np.zeros(len(words) + 1, np.int64)  # The extra place at the end is that of NOTHING.
    ranks[rows[alphabetical]] = np.arange(1, len(rows) + 1)
    # The ranks are the digits of one number, which sorts faster than three columns do.
    place_values = float(len(rows) + 1) ** np.arange(SORTED_WORDS)[::-1]
    return found.select(np.argsort(place_values @ ranks[beside], kind="stable"))


def on_one_line(line: Line) -> Line:
    """With a single space for each line break or run of spaces."""
    before, word, after = (
        _WHITE_SPACE.sub(" ", part) for part in (line.before, line.word, line.after)
    )
    return replace(line, before=before, word=word, after=after)


def as_fragment(line: Line) -> Line:
    return replace(line, before=f"… {line.before}", after=f"{line.after} …")


def line_to_json(line: Line) -> dict[str, Any]:
    return {
        "left": line.before,
        "word": line.word,
        "right": line.after,
        "document": line.title,
        "fields": dict(line.fields),
    }
