"""Every headword's neighbours among the headwords, each with its support."""

import io
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from embedlab.analysis.neighbours.lists import NEAREST, nearest_rows
from embedlab.analysis.neighbours.stability import resampled_vectors, units
from embedlab.analysis.pipeline import vectors_task
from embedlab.analysis.training import MethodPlan
from embedlab.checks import as_path
from embedlab.errors import InputError
from embedlab.result import Result
from embedlab.settings import Rule
from embedlab.storage.atomic import atomic_write
from embedlab.tabular.writers import as_csv, check_rows, write_workbook
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, all_done
from embedlab.tasks.task import Task
from embedlab.vectors.data import row_dots
from embedlab.vectors.stems import looks_alike
from embedlab.vectors.vectors import Vectors
from embedlab.wording import counted

SOLID = 0.8
"""The support from which a pair is called solid."""

COLUMNS = {
    "word": "A headword.",
    "count": "How often it is seen in the text.",
    "rank": "The neighbour's place in its list; 1 is the nearest.",
    "neighbour": "Another headword.",
    "neighbour_count": "How often the neighbour is seen.",
    "cosine": "1 if the two are used alike, near 0 if they are unrelated.",
    "support": "The share of resamples of the text in which the neighbour stays among the nearest, "
    "by its contexts alone. Near 1, the pair does not hang on a few passages or on spelling; it "
    "may still be no synonym.",
    "spelled_alike": "Whether the two start alike or share a long run of letters. They may be "
    "forms of one word, or merely look alike.",
}
_RULES = {
    "headword_count": Rule(5, "The headword count", "", low=1, high=10**9),
    "top": Rule(10, "The number of neighbours", "", low=1, high=100),
    "resamples": Rule(10, "The number of resamples", "", low=1, high=200),
}


@dataclass(frozen=True, eq=False)
class Entries:
    """Row i of `nearest` lists the neighbours of `words[i]`, by their places in `words`."""

    words: tuple[str, ...]
    counts: np.ndarray
    nearest: np.ndarray
    cosines: np.ndarray
    spelled_alike: np.ndarray


@dataclass(frozen=True, eq=False, repr=False)
class Thesaurus(Result):
    """Every headword's neighbours, each with its support. `embedlab.thesaurus` returns it.

    Examples
    --------
    >>> found = embedlab.thesaurus("toy", embedlab.Dirichlet(dim=10), resamples=2)
    >>> list(found.to_frame())
    ['word', 'count', 'rank', 'neighbour', 'neighbour_count', 'cosine', 'support', 'spelled_alike']
    >>> found.save("thesaurus.xlsx")
    """

    entries: Entries
    support: np.ndarray
    """Of the same shape as `entries.nearest`."""
    resamples: int
    uses_spelling: bool = False
    """Whether spelling helped to choose the neighbours. It never adds to their support."""

    @property
    def sentence(self) -> str:
        """How many of the pairs are solid, and how many are spelled alike."""
        solid = self.support >= SOLID
        without = ", with spelling left out" if self.uses_spelling else ""
        return (
            f"Of the {solid.size:,} pairs of {len(solid):,} headwords, {solid.sum():,} "
            f"({solid.mean():.0%}) are solid: they stay in at least {SOLID:.0%} of "
            f"{counted(self.resamples, 'resample')} of the text{without}. "
            f"{solid.any(axis=1).mean():.0%} of the headwords have a solid neighbour. "
            f"{self.entries.spelled_alike.mean():.0%} of the pairs are spelled alike."
        )

    def to_frame(self) -> pd.DataFrame:
        """List the pairs.

        Returns
        -------
        pandas.DataFrame
            A row for each pair, the commonest headword first.
        """
        entries = self.entries
        words = np.array(entries.words, object)
        heads, places = np.indices(self.support.shape)
        columns: dict[str, Any] = {
            "word": words[heads],
            "count": entries.counts[heads],
            "rank": places + 1,
            "neighbour": words[entries.nearest],
            "neighbour_count": entries.counts[entries.nearest],
            "cosine": entries.cosines.round(4),
            "support": self.support,
            "spelled_alike": entries.spelled_alike,
        }
        return pd.DataFrame({name: values.ravel() for name, values in columns.items()})

    def by_support(self) -> pd.DataFrame:
        """The table of `to_frame`, with the solid pairs first."""
        order = ["support", "cosine"]
        return self.to_frame().sort_values(order, ascending=False, ignore_index=True)

    def to_json(self) -> dict[str, Any]:
        """How many headwords, pairs, solid pairs, look-alike pairs and resamples there are."""
        return {
            "headwords": len(self.support),
            "pairs": self.support.size,
            "solid": int((self.support >= SOLID).sum()),
            "resamples": self.resamples,
            "spelled_alike": int(self.entries.spelled_alike.sum()),
        }

    def to_bytes(self, suffix: str) -> bytes:
        """The contents of the file that `save` writes for this suffix, `.csv` or `.xlsx`."""
        if suffix.lower() == ".csv":
            return as_csv(self.to_frame())
        cited = self.cite()
        about = [("Result", self.sentence), ("Method", cited.paragraph), *COLUMNS.items()]
        file = io.BytesIO()
        write_workbook(file, "Thesaurus", self.to_frame(), [*about, ("BibTeX", cited.bibtex)])
        return file.getvalue()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the table to a file.

        Parameters
        ----------
        path : str or path
            A name that ends in `.csv`, or in `.xlsx` for a workbook whose second sheet says how
            the table was made.

        Examples
        --------
        >>> thesaurus = embedlab.thesaurus("toy", embedlab.Dirichlet(dim=20), resamples=2)
        >>> thesaurus.save("thesaurus.csv")
        """
        path = as_path("path", path)
        check_file(path, self.support.size)
        data = self.to_bytes(path.suffix)
        with atomic_write(path) as file:
            file.write(data)


def check_file(path: Path, pairs: int = 0) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"A thesaurus is a table, so end “{path.name}” in .csv or .xlsx.")
    if path.suffix.lower() == ".xlsx":
        check_rows(pairs)


@dataclass(frozen=True, eq=False)
class ThesaurusPlan(MethodPlan[Thesaurus]):
    headword_count: int = 5
    top: int = 10
    resamples: int = 10

    def __post_init__(self) -> None:
        for name, rule in _RULES.items():
            object.__setattr__(self, name, rule.check(getattr(self, name)))
        _check_headwords(self.headwords, self._least, self.top)

    @property
    def headwords(self) -> int:
        return int((self.selection.frequencies >= self._least).sum())

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        text = self.selection.text
        first = Task(entries, vectors_task(text, self.method), self._least, self.top)
        again = resampled_vectors(text, self.method, self.resamples, kept=False)
        return [first, *(Task(stays, first, vectors, self._among) for vectors in again)]

    def result(self, done: Done) -> Thesaurus | None:
        found = all_done(self.tasks, done)
        if found is None:
            return None
        first, *in_resamples = found
        support = np.mean(in_resamples, axis=0)
        thesaurus = Thesaurus(first, support, self.resamples, self.method.uses_spelling)
        return thesaurus.made_by(self.provenance)

    def check(self) -> float:
        searching = self.headwords**2 * (2e-9 + 3e-11 * self.method.dim)
        return (super().check() + searching) * (1 + self.resamples)

    @property
    def calls(self) -> list[Call]:
        options = {name: getattr(self, name) for name in _RULES}
        return [Call("thesaurus", self.method, options, flags=("-o", "thesaurus.xlsx"))]

    @property
    def procedure(self) -> list[str]:
        trained = "trained anew"
        if self.method.uses_spelling:
            trained += f" without spelling, as {self.method.without_spelling().title} with "
            trained += ", ".join(self.method.without_spelling().describe())
        return [
            *super().procedure,
            f"The headwords are the words seen {self._least} times or more, each with its "
            f"{self.top} nearest headwords by cosine.",
            f"A pair's support is the share of {self.resamples} resamples in which the neighbour "
            f"stays among the {self._among} nearest. Each resample draws from the text's "
            f"{units(self.selection)} with replacement (seeds 0 to {self.resamples - 1}), "
            f"and is {trained}.",
        ]

    @property
    def _least(self) -> int:
        return max(self.headword_count, self.method.min_count)

    @property
    def _among(self) -> int:
        """A shorter list leaves each pair's support as it is."""
        return max(self.top, NEAREST)


def entries(vectors: Vectors, least: int, top: int) -> Entries:
    """The `top` neighbours of each word that is seen `least` times or more, among those words."""
    rows = np.flatnonzero(vectors.usable & (vectors.seen >= least))
    _check_headwords(len(rows), least, top)
    words = tuple(vectors.words[row] for row in rows)
    heads = Vectors(words, vectors.matrix[rows])
    nearest = nearest_rows(heads, np.arange(len(rows)), top)
    dots = np.column_stack([row_dots(heads.matrix, heads.matrix[each]) for each in nearest.T])
    cosines = np.clip(dots / heads.norms[:, None] / heads.norms[nearest], -1, 1)
    alike = np.zeros(nearest.shape, bool)
    for head, word in enumerate(words):
        alike[head] = [looks_alike(word, words[other]) for other in nearest[head]]
    return Entries(words, vectors.seen[rows], nearest, cosines, alike)


def stays(original: Entries, vectors: Vectors, among: int) -> np.ndarray:
    """For each pair, whether these vectors too have the neighbour `among` the nearest headwords."""
    rows = vectors.rows(original.words)
    matrix = vectors.matrix[rows]
    matrix[rows < 0] = 0  # The resample lacks these headwords.
    heads = Vectors(original.words, matrix)
    present = np.flatnonzero(heads.usable)
    kept = np.zeros(original.nearest.shape, bool)
    if len(present) > 1:
        nearest = nearest_rows(heads, present, among)
        for place, neighbours in enumerate(original.nearest[present].T):
            kept[present, place] = (nearest == neighbours[:, None]).any(axis=1)
    return kept


def _check_headwords(have: int, least: int, top: int) -> None:
    """With no more rivals than places in the list, every pair would seem solid."""
    needed = max(top, NEAREST) + 2
    if have < needed:
        raise InputError(
            f"A thesaurus needs {needed} headwords, and this text has {have} with a vector that "
            f"are seen {least:,} times or more. Use more text, or a lower headword count."
        )
