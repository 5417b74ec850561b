"""Pointwise mutual information, and three ways to curb its bias towards rare words.

Equation numbers are those of Jungmaier, Kassner and Roth (2020). Logarithms are natural. Each
formula takes any batch of cells: one cell of a textbook table, a word's row, or a whole corpus.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np


@dataclass(frozen=True, eq=False)
class Margins:
    """A table's row sums and column sums. The table need not be square."""

    words: np.ndarray
    contexts: np.ndarray

    @cached_property
    def total(self) -> float:
        return float(self.words.sum())


@dataclass(frozen=True, eq=False)
class Cells:
    """Some cells of a table of counts: their rows, their columns and f(w, c)."""

    words: np.ndarray
    contexts: np.ndarray
    counts: np.ndarray
    margins: Margins

    @classmethod
    def observed(cls, table: np.ndarray) -> "Cells":
        """The non-zero cells of a small, dense table."""
        table = np.asarray(table, float)
        words, contexts = np.nonzero(table)
        margins = Margins(table.sum(axis=1), table.sum(axis=0))
        return cls(words, contexts, table[words, contexts], margins)


Formula = Callable[[Cells], np.ndarray]


def probabilities(cells: Cells, smoothing: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """P(w, c), P(w) and P(c), as if λ had been added to every cell of the table."""
    margins = cells.margins
    rows, columns = len(margins.words), len(margins.contexts)
    total = margins.total + smoothing * rows * columns
    p_pair = (cells.counts + smoothing) / total  # (4)
    p_word = (margins.words[cells.words] + smoothing * columns) / total  # (5)
    p_context = (margins.contexts[cells.contexts] + smoothing * rows) / total  # (6)
    return p_pair, p_word, p_context


def dirichlet_pmi(cells: Cells, smoothing: float) -> np.ndarray:
    """PMI with Dirichlet smoothing. With λ = 0 it is plain PMI."""
    p_pair, p_word, p_context = probabilities(cells, smoothing)
    return np.log(p_pair / (p_word * p_context))  # (3)


def context_smoothed_pmi(cells: Cells, alpha: float) -> np.ndarray:
    """PMI with the context distribution raised to α, which lifts rare contexts (Levy et al.)."""
    p_pair, p_word, _ = probabilities(cells, 0)
    raised = cells.margins.contexts**alpha
    p_context = raised[cells.contexts] / raised.sum()  # (9)
    return np.log(p_pair / (p_word * p_context))  # (8)


def discounted_pmi(cells: Cells) -> np.ndarray:
    """PMI shrunk towards 0 where the pair or its rarer word is rare (Pantel and Lin)."""
    rarer = np.minimum(cells.margins.words[cells.words], cells.margins.contexts[cells.contexts])
    discount = cells.counts / (cells.counts + 1) * rarer / (rarer + 1)  # (10)
    return discount * dirichlet_pmi(cells, 0)


def ppmi_table(table: np.ndarray, formula: Formula) -> np.ndarray:
    """A small, dense table with its observed cells weighted and clipped at 0."""
    cells = Cells.observed(table)
    weights = np.zeros(np.shape(table))
    weights[cells.words, cells.contexts] = np.maximum(formula(cells), 0)  # (2)
    return weights
