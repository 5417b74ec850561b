"""The dimensions that an SVD spends on a handful of words.

A few rare words that occur only with each other form a block of very high PMI, and the SVD may give
that block a whole dimension, which then says nothing about any other word.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors

FEW_WORDS = 300
"""A dimension that is spread over fewer words than this is wasted."""

WORDS_SHOWN = 8


@dataclass(frozen=True, eq=False)
class Dimensions:
    spread: np.ndarray
    """1 / Σu⁴ for each unit column u: n, if n words share it equally."""
    threshold: float
    leaders: tuple[tuple[str, ...], ...]
    """The words with the largest entries in each wasted dimension."""

    @property
    def wasted(self) -> np.ndarray:
        return np.flatnonzero(self.spread < self.threshold)

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            {
                "Dimension": self.wasted + 1,
                "Spread over words": self.spread[self.wasted].round().astype(int),
                "Its words": [", ".join(words) for words in self.leaders],
            }
        )


def dimensions_task(vectors: Task[Vectors]) -> Task[Dimensions]:
    return Task(dimensions, vectors, pool="quick")


def dimensions(vectors: Vectors) -> Dimensions:
    squares = vectors.matrix**2
    sum_of_squares = squares.sum(axis=0, dtype=float)
    sum_of_fourths = np.einsum("wd,wd->d", squares, squares, dtype=float)
    spread = np.zeros_like(sum_of_squares)
    np.divide(sum_of_squares**2, sum_of_fourths, out=spread, where=sum_of_fourths > 0)
    threshold = min(FEW_WORDS, len(vectors) / 20)  # In a tiny vocabulary, 300 words are not few.
    wasted = squares.T[spread < threshold]
    return Dimensions(spread, threshold, tuple(_heaviest(vectors, column) for column in wasted))


def _heaviest(vectors: Vectors, column: np.ndarray) -> tuple[str, ...]:
    """The words with the largest entries in a column, the largest first."""
    rows = np.argpartition(-column, min(WORDS_SHOWN, len(column) - 1))[:WORDS_SHOWN]
    rows = rows[np.argsort(-column[rows])]
    return tuple(vectors.words[row] for row in rows if column[row])
