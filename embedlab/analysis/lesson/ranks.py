"""A test set's pairs as Spearman's ρ sees them: ranked by people, and ranked by cosine."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.intervals import Interval
from embedlab.evaluation.scores import Missing


@dataclass(frozen=True, eq=False)
class Ranks:
    """Rank 1 is the most alike. Ties share their mean rank."""

    names: tuple[str, ...]
    human: np.ndarray
    cosine: np.ndarray
    covered: np.ndarray

    @classmethod
    def of(cls, pairs: Pairs, cosines: np.ndarray, missing: Missing) -> "Ranks":
        covered = ~np.isnan(cosines)
        scored = np.flatnonzero(covered | (missing == "zero"))
        human, cosine = (
            pd.Series(values[scored]).rank(ascending=False).to_numpy()
            for values in (pairs.ratings, np.nan_to_num(cosines).round(9))
        )
        names = tuple(f"{pairs.firsts[n]} – {pairs.seconds[n]}" for n in scored)
        return cls(names, human, cosine, covered[scored])

    def worst(self, top: int) -> list[int]:
        """The pairs whose two ranks lie furthest apart, of those that have vectors."""
        order = np.argsort(-np.abs(self.human - self.cosine), kind="stable")
        return order[self.covered[order]][:top].tolist()

    def to_frame(self) -> pd.DataFrame:
        """The pairs that have vectors, worst first."""
        frame = pd.DataFrame(
            {"Pair": self.names, "Rank by people": self.human, "Rank by cosine": self.cosine}
        )
        return frame.iloc[self.worst(len(frame))]


def pairs_needed(pairs: int, interval: Interval, width: float) -> float:
    """About how many pairs would give an interval this wide: it narrows with their square root."""
    return pairs * ((interval.high - interval.low) / width) ** 2
