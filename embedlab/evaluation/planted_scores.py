"""How well vectors did in the planted-word test, and how sure we can be of it."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from embedlab.evaluation.intervals import Estimate, Interval
from embedlab.evaluation.planted import TIMES, TOP, SourceRanks
from embedlab.evaluation.spearman import RESAMPLES
from embedlab.result import Result
from embedlab.wording import times

if TYPE_CHECKING:
    import pandas as pd

ALL = "All planted words"
AMONG_SOURCES = "Among sources"
IN_BURSTS = "In bursts"
SEEN = {seen: f"Seen {times(seen)}" for seen in TIMES}

MEANING = (
    "A planted word is a frequent word that we made rare: a few of its occurrences stay, and all "
    "the others get a new name. Those are its source, which means the same. The word is found if "
    f"the source is among its {TOP} nearest words. Its rank is the source's place in that list, so "
    "lower is better. “Among sources” ranks it only against other frequent words, so a method "
    "gains nothing by merely preferring frequent neighbours."
)
BURSTS = (
    "A planted word's places are scattered over the text, which is the best case. “In bursts” they "
    "follow each other, as those of a real rare word often do."
)


@dataclass(frozen=True, eq=False, repr=False)
class PlantedGroup:
    """How some of the planted words did, such as those seen once.

    Attributes
    ----------
    ranks : numpy.ndarray
        For each word, its source's place among its neighbours, from 1.
    seen : int or None
        How often each word was seen, if all were seen equally often.
    without_vector : int
        How many of the words got no vector. They count as not found, and get the rank that a
        random guess would.

    Examples
    --------
    >>> text = embedlab.read_corpus("sample", stop_after=30_000).first(30_000)
    >>> once, *_, ten_times = embedlab.probe(text, embedlab.Dirichlet(dim=20)).by_count
    >>> once.seen, ten_times.seen, ten_times.found > once.found
    (1, 10, True)
    """

    ranks: np.ndarray
    seen: int | None = None
    without_vector: int = 0

    @property
    def rank(self) -> float:
        """The typical rank: the geometric mean."""
        return as_rank(self.closeness.value)

    @property
    def rank_interval(self) -> Interval | None:
        """The typical rank with its 95% interval, or None if no word has a vector to rank by."""
        if self.without_vector == len(self.ranks):
            return None
        closeness = self.closeness.interval
        return Interval(self.rank, as_rank(closeness.high), as_rank(closeness.low))

    @property
    def shown_rank(self) -> float | None:
        """The typical rank, or None if no word has a vector to rank by."""
        return self.rank if self.without_vector < len(self.ranks) else None

    @property
    def found(self) -> float:
        """The share of the words that have their source among their ten nearest."""
        return self.found_interval.value

    @property
    def found_interval(self) -> Interval:
        """That share with its 95% interval."""
        return self.found_estimate.interval

    @cached_property
    def found_estimate(self) -> Estimate:
        """That share in each resample, for comparing it with another."""
        return _mean(self.ranks <= TOP)

    @cached_property
    def closeness(self) -> Estimate:
        """The mean of −ln rank, so that more is better, as it is for ρ."""
        return _mean(-np.log(self.ranks))

    def to_json(self) -> dict[str, Any]:
        """The rank and the share found, each with its interval."""
        rank, found = self.rank_interval, self.found_interval
        return {
            "rank": self.shown_rank,
            "found": self.found,
            "rank_interval": [rank.low, rank.high] if rank else None,
            "found_interval": [found.low, found.high],
        }

    def __repr__(self) -> str:
        rank = "no vectors" if self.shown_rank is None else f"rank {self.rank:.0f}"
        return f"<PlantedGroup: found {self.found:.1%}, {rank}>"


@dataclass(frozen=True, eq=False, repr=False)
class PlantedScores(SourceRanks, Result):
    """One method in the planted-word test. `embedlab.probe` gives these.

    Attributes
    ----------
    in_bursts : PlantedScores or None
        The same test with each word's places one after another, if that was run as well.

    Examples
    --------
    >>> text = embedlab.read_corpus("sample", stop_after=30_000).first(30_000)
    >>> scores = embedlab.probe(text, embedlab.Dirichlet(dim=20))
    >>> 0 < scores.in_bursts.found < scores.found < scores.among_sources.found
    True
    """

    in_bursts: "PlantedScores | None" = None

    @cached_property
    def groups(self) -> dict[str, PlantedGroup]:
        """The words by how often they were seen, then all of them, then all among sources."""
        groups = {}
        for seen, name in SEEN.items():
            lacking = int(np.count_nonzero(self.seen[self.without_vector] == seen))
            groups[name] = PlantedGroup(self.ranks[self.seen == seen], seen, lacking)
        groups[ALL] = PlantedGroup(self.ranks, None, len(self.without_vector))
        groups[AMONG_SOURCES] = PlantedGroup(self.source_ranks, None, len(self.without_vector))
        return groups

    @property
    def planted(self) -> int:
        """The number of planted words."""
        return len(self.seen)

    @property
    def rank(self) -> float:
        """The typical place of a source among its planted word's neighbours. 1 is best."""
        return self.groups[ALL].rank

    @property
    def found(self) -> float:
        """The share of the planted words that have their source among their ten nearest."""
        return self.groups[ALL].found

    @property
    def among_sources(self) -> PlantedGroup:
        """The same figures when only the words that could have been sources compete."""
        return self.groups[AMONG_SOURCES]

    @property
    def by_count(self) -> tuple[PlantedGroup, ...]:
        """The words seen once, twice, 5 times and 10 times."""
        return tuple(self.groups[name] for name in SEEN.values())

    @property
    def main(self) -> Estimate:
        """What curves and verdicts go by: the rank, which is more sensitive than `found`."""
        return self.groups[ALL].closeness

    @property
    def estimates(self) -> dict[str, Estimate]:
        """Each group's closeness, by the group's name."""
        return {name: group.closeness for name, group in self.groups.items()}

    @property
    def figures(self) -> dict[str, float | None]:
        """One row of a sweep's table."""
        figures = {
            "Rank": self.groups[ALL].shown_rank,
            "Rank among sources": self.among_sources.shown_rank,
            "Found": self.found,
        }
        for name in SEEN.values():
            figures[f"Found, {name.lower()}"] = self.groups[name].found
        return figures

    @property
    def notices(self) -> tuple[str, ...]:
        """What a reader of the figures must know."""
        if not len(self.without_vector):
            return ()
        return (
            f"{len(self.without_vector):,} of the {self.planted:,} planted words got no vector, as "
            "happens below the minimum count. They count as not found, and get the rank that a "
            "random guess would.",
        )

    @property
    def sentence(self) -> str:
        """The finding, in plain words."""
        if self.groups[ALL].shown_rank is None:
            return f"None of the {self.planted:,} planted words got a vector, so none is found."
        found = self.groups[ALL].found_interval
        once, *_, often = self.by_count
        sentences = [
            f"Of {self.planted:,} planted words, {found.value:.0%} ({found.low:.0%} to "
            f"{found.high:.0%}) have their source among their {TOP} nearest words: "
            f"{once.found:.0%} of those seen once, and {often.found:.0%} of those seen "
            f"{often.seen} times."
        ]
        if self.in_bursts:
            sentences.append(f"When they come in bursts, {self.in_bursts.found:.0%} do.")
        sentences.append(
            f"The source's typical rank is {self.rank:.0f}, and {self.among_sources.rank:.0f} "
            "among the possible sources alone."
        )
        return " ".join(sentences)

    @property
    def rows(self) -> dict[str, PlantedGroup]:
        """The groups, and all the words in bursts if they were tested so."""
        if self.in_bursts is None:
            return self.groups
        return self.groups | {IN_BURSTS: self.in_bursts.groups[ALL]}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each group: the share found and the typical rank, with their intervals."""
        import pandas as pd

        no_rank = (np.nan, np.nan, np.nan)
        rows = [
            (name, len(group.ranks), *group.found_interval, *(group.rank_interval or no_rank))
            for name, group in self.rows.items()
        ]
        figures = ["Found", "Found low", "Found high", "Rank", "Rank low", "Rank high"]
        return pd.DataFrame(rows, columns=["Planted words", "Number", *figures])

    def to_json(self) -> dict[str, Any]:
        """What `embedlab probe --json` prints."""
        figures = {
            "planted": self.planted,
            **self.groups[ALL].to_json(),
            "among_sources": self.among_sources.to_json(),
            "by_count": [{"seen": group.seen, **group.to_json()} for group in self.by_count],
        }
        if self.in_bursts:
            figures["in_bursts"] = self.in_bursts.to_json()
        return figures


def as_rank(closeness: float) -> float:
    """The typical rank that a closeness stands for."""
    return math.exp(-closeness)


def rank_change(gain: Interval) -> Interval:
    """A gain in closeness as the share by which the rank changes: −0.2 is a fifth nearer."""
    return Interval(as_rank(gain.value) - 1, as_rank(gain.high) - 1, as_rank(gain.low) - 1)


def _mean(values: np.ndarray) -> Estimate:
    return Estimate(float(values.mean()), _weights(len(values)) @ values.astype(np.float32))


@lru_cache(maxsize=8)
def _weights(words: int) -> np.ndarray:
    """Each word's share (a column) of each resample (a row). All vectors meet the same ones."""
    drawn = np.random.default_rng(0).multinomial(words, np.full(words, 1 / words), RESAMPLES)
    return (drawn / words).astype(np.float32)
