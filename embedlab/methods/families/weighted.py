"""The methods that fit a table by weighted least squares."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from embedlab.matrix.counts import Counts
from embedlab.matrix.descent import WeightedCells, factorise
from embedlab.methods.base import CountMethod
from embedlab.methods.families.small import fewer_dimensions, isolated
from embedlab.progress import Progress, silent
from embedlab.settings import setting
from embedlab.vectors.vectors import Vectors


def cutoff_setting(default: float) -> Any:
    """The setting of `confidence`, for which each method has its own default."""
    return setting(
        default,
        "Cut-off",
        "A cell weighs (count / cut-off)^0.75, and at most 1.",
        low=1,
        high=10**6,
        grid=(1, 3, 10, 30, 100, 300),
        logarithmic=True,
    )


def confidence(counts: np.ndarray, cutoff: float) -> np.ndarray:
    """GloVe's weighting function: a rare pair's count is a poor estimate, and weighs less."""
    return np.minimum(counts / np.float32(cutoff), 1) ** np.float32(0.75)


@dataclass(frozen=True, kw_only=True)
class WeightedMethod(CountMethod):
    """Counts → targets and weights → word and context vectors → their mean."""

    cosine_origin = "The vectors are fitted to a table of how often words stand near each other."

    penalty: float = setting(
        2.0**-11,
        "Penalty",
        "On a vector's squared length, for each of its cells.",
        low=1e-9,
        high=1,
        grid=tuple(2.0**power for power in range(-15, -2, 2)),
        logarithmic=True,
    )
    passes: int = setting(
        15, "Passes", "Rounds of coordinate descent.", low=1, high=1000, grid=(3, 5, 10, 15, 30)
    )

    @abstractmethod
    def table(self, counts: Counts) -> WeightedCells:
        """The cells that have a target and a weight of their own."""

    @property
    @abstractmethod
    def zero_weight(self) -> float:
        """The weight of every other cell, whose target is 0."""

    def fit(self, counts: Counts, progress: Progress = silent) -> Vectors:
        table, size = self.table(counts), len(counts.words)
        dim = min(self.dim, size)
        words, contexts = factorise(
            table, dim, self.zero_weight, self.penalty, self.passes, progress
        )
        matrix = (words[:, :dim] + contexts[:, :dim]) / 2
        listed_cells = table.lengths + np.bincount(table.columns, minlength=size)
        matrix[(listed_cells == 0) | isolated(counts.groups)] = 0
        notices = counts.notices + fewer_dimensions(size, dim, self.dim)
        if not table.targets.any():
            notices += (f"No pair of words occurs twice, so the {self.title} gives no vectors.",)
        return Vectors(
            words=counts.words,
            matrix=matrix,
            frequencies=counts.frequencies,
            tokenizer=counts.tokenizer,
            settings=self.record(),
            notices=notices,
        )

    def cost(self, tokens: int, types: int, cells: int) -> tuple[float, float]:
        seconds = self.passes * self.dim * (5e-10 * cells + 4e-10 * types * self.dim)
        return 28 * cells + 24 * types * self.dim, seconds
