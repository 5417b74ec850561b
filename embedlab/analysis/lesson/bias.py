"""PMI's bias towards rare words, and how much of a margin λ makes up."""

from dataclasses import dataclass

import numpy as np

from embedlab.analysis.lesson.table import CountTable, Place
from embedlab.matrix.counts import Counts
from embedlab.tasks.task import Task


def with_newcomer(table: CountTable, word: str, context: int, sightings: int) -> CountTable:
    """The table with a last row for a word that prefers no context.

    It is first seen beside `context`. Later sightings follow the contexts' own frequencies, as
    closely as whole numbers can.
    """
    row = np.zeros(len(table.contexts))
    if sightings:
        due = (sightings - 1) * table.counts.sum(axis=0) / table.counts.sum()
        row = np.floor(due)
        row[np.argsort(row - due, kind="stable")[: sightings - 1 - int(row.sum())]] += 1
        row[context] += 1
    return CountTable((*table.words, word), table.contexts, np.vstack([table.counts, row]))


def rarest_contexts(table: CountTable) -> list[int]:
    """The columns from the rarest up, with those that are empty last."""
    sums = table.counts.sum(axis=0)
    return np.argsort(np.where(sums > 0, sums, np.inf), kind="stable").tolist()


def ranking(table: CountTable) -> list[Place]:
    """The cells of positive weight, from the highest down."""
    weights = table.ppmi().round(9)
    places = [(row, column) for row, column in np.argwhere(weights > 0).tolist()]
    return sorted(places, key=lambda place: -weights[place])


@dataclass(frozen=True)
class Margin:
    """A word's row sum, in a table with this many columns."""

    label: str
    observed: float
    columns: int

    def made_up(self, smoothing: float) -> float:
        """The share of the smoothed row sum that comes from λ."""
        added = smoothing * self.columns
        return added / (self.observed + added)

    @property
    def halfway(self) -> float:
        """The λ at which that share is a half."""
        return self.observed / self.columns


@dataclass(frozen=True)
class CorpusMargins:
    rare: Margin
    frequent: Margin


def rarest_word(table: CountTable) -> int:
    """The row with the smallest sum that is not empty."""
    sums = table.counts.sum(axis=1)
    return int(np.where(sums > 0, sums, np.inf).argmin())


def rarest_margin(table: CountTable) -> Margin:
    observed = table.counts[rarest_word(table)].sum()
    return Margin("rarest word of the small table", observed, len(table.contexts))


def margins_task(counts: Task[Counts]) -> Task[CorpusMargins]:
    return Task(corpus_margins, counts, pool="quick")


def corpus_margins(counts: Counts) -> CorpusMargins:
    """The usual row sum of the rarest words, and of those seen nearest to 100 times."""
    usable = counts.totals > 0
    seen, totals = counts.frequencies[usable], counts.totals[usable]

    def margin(times: int) -> Margin:
        label = "word seen once" if times == 1 else f"word seen {times:,} times"
        return Margin(label, float(np.median(totals[seen == times])), len(counts.words))

    return CorpusMargins(margin(int(seen.min())), margin(int(seen[np.abs(seen - 100).argmin()])))
