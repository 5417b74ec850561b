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

if TYPE_CHECKING:
    import pandas as pd

ALL, AMONG_SOURCES = "All planted words", "Among sources"
SEEN = {times: f"Seen {({1: 'once', 2: 'twice'}).get(times, f'{times} times')}" for times in TIMES}

MEANING = (
    "A planted word is a frequent word that we made rare: a few of its occurrences stay, and all "
    "the others get a new name. Those are its source, which means the same. The word is "
    f"found if the source is among its {TOP} nearest words. Its rank is the source's place in that "
    "list, so lower is better. “Among sources” ranks it only against other frequent words, where a "
    "mere taste for frequent neighbours gains nothing. Real rare words come in bursts, so these "
    "figures are a best case."
)


@dataclass(frozen=True, eq=False, repr=False)
class Recovery:
    """The ranks of some planted words' sources. `seen` is how often each word was, if all alike."""

    ranks: np.ndarray
    seen: int | None = None

    @property
    def rank(self) -> float:
        """The typical rank: the geometric mean."""
        return as_rank(self.closeness.value)

    @property
    def found(self) -> float:
        """The share of sources that are in their planted word's top ten."""
        return self.success.value

    @cached_property
    def closeness(self) -> Estimate:
        """The mean of −ln rank, so that more is better, as it is for ρ."""
        return _mean(-np.log(self.ranks))

    @cached_property
    def success(self) -> Estimate:
        return _mean(self.ranks <= TOP)

    def to_json(self) -> dict[str, Any]:
        rank, found = self.closeness.interval, self.success.interval
        return {
            "rank": self.rank,
            "found": self.found,
            "rank_interval": [as_rank(rank.high), as_rank(rank.low)],
            "found_interval": [found.low, found.high],
        }

    def __repr__(self) -> str:
        return f"<Recovery: rank {self.rank:.0f}, found {self.found:.1%}>"


@dataclass(frozen=True, eq=False, repr=False)
class PlantedScores(SourceRanks, Result):
    """One set of vectors in the planted-word test."""

    @cached_property
    def groups(self) -> dict[str, Recovery]:
        """The words by how often they were seen, then all of them, then the control."""
        by_count = {SEEN[n]: Recovery(self.ranks[self.seen == n], n) for n in TIMES}
        return by_count | {ALL: Recovery(self.ranks), AMONG_SOURCES: Recovery(self.source_ranks)}

    @property
    def planted(self) -> int:
        return len(self.seen)

    @property
    def rank(self) -> float:
        return self.groups[ALL].rank

    @property
    def found(self) -> float:
        return self.groups[ALL].found

    @property
    def among_sources(self) -> Recovery:
        return self.groups[AMONG_SOURCES]

    @property
    def by_count(self) -> tuple[Recovery, ...]:
        return tuple(self.groups[name] for name in SEEN.values())

    @property
    def main(self) -> Estimate:
        """What curves and verdicts go by. It is several times as sensitive as `found`."""
        return self.groups[ALL].closeness

    @property
    def estimates(self) -> dict[str, Estimate]:
        return {name: group.closeness for name, group in self.groups.items()}

    @property
    def figures(self) -> dict[str, float | None]:
        """One row of a sweep's table."""
        control = {"Rank among sources": self.among_sources.rank}
        by_count = {f"Found, {name.lower()}": self.groups[name].found for name in SEEN.values()}
        return {"Rank": self.rank, **control, "Found": self.found, **by_count}

    @property
    def sentence(self) -> str:
        found, (once, *_, often) = self.groups[ALL].success.interval, self.by_count
        return (
            f"Of {self.planted:,} planted words, {found.value:.0%} ({found.low:.0%} to "
            f"{found.high:.0%}) have their source among their {TOP} nearest words: "
            f"{once.found:.0%} of those seen once, and {often.found:.0%} of those seen "
            f"{often.seen} times. The source's typical rank is {self.rank:.0f}, and "
            f"{self.among_sources.rank:.0f} among the possible sources alone."
        )

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        rows = []
        for name, group in self.groups.items():
            rank, worst, best = map(as_rank, group.closeness.interval)
            rows.append((name, len(group.ranks), *group.success.interval, rank, best, worst))
        figures = [f"{name}{end}" for name in ("Found", "Rank") for end in ("", " low", " high")]
        return pd.DataFrame(rows, columns=["Planted words", "Number", *figures])

    def to_json(self) -> dict[str, Any]:
        return {
            "planted": self.planted,
            **self.groups[ALL].to_json(),
            "among_sources": self.among_sources.to_json(),
            "by_count": [{"seen": group.seen, **group.to_json()} for group in self.by_count],
        }


def as_rank(closeness: float) -> float:
    return math.exp(-closeness)


def rank_change(gain: Interval) -> Interval:
    """A gain in closeness as the share by which the rank changes: −0.2 is a fifth nearer."""
    return Interval(*(as_rank(end) - 1 for end in (gain.value, gain.high, gain.low)))


def _mean(values: np.ndarray) -> Estimate:
    return Estimate(float(values.mean()), _weights(len(values)) @ values.astype(np.float32))


@lru_cache(maxsize=8)
def _weights(words: int) -> np.ndarray:
    """Each word's share (a column) of each resample (a row). All vectors meet the same ones."""
    drawn = np.random.default_rng(0).multinomial(words, np.full(words, 1 / words), RESAMPLES)
    return (drawn / words).astype(np.float32)
