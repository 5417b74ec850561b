"""The counts and the PPMI matrix, for someone who wants to see them."""

from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from embedlab.matrix.counts import Counts
from embedlab.methods.dirichlet import Dirichlet
from embedlab.result import Result

CORNER = 10


@dataclass(frozen=True, eq=False, repr=False)
class Cooccurrences(Result):
    """How often words stand near each other, as `count` gives it.

    Row and column i of `matrix` and of `ppmi()` belong to `words[i]`.

    Examples
    --------
    >>> counts = embedlab.count("toy", window=1)
    >>> hot, tea = counts.words.index("hot"), counts.words.index("tea")
    >>> int(counts.matrix[hot, tea])
    1
    """

    counts: Counts
    window: int

    @property
    def words(self) -> tuple[str, ...]:
        """The vocabulary, the most frequent word first."""
        return self.counts.words

    @property
    def matrix(self) -> csr_array:
        """How often each word stands within the window of each other word."""
        return self.counts.matrix

    def ppmi(self, smoothing: float = 0.0) -> csr_array:
        """Weigh the counts by positive pointwise mutual information.

        Parameters
        ----------
        smoothing : float, default 0
            λ, the count that is first added to every cell.

        Returns
        -------
        scipy.sparse.csr_array
            The PMI of each pair that was seen, where that is above 0. Logarithms are natural.

        Examples
        --------
        >>> counts = embedlab.count("toy")
        >>> bool(counts.ppmi(smoothing=0.1).max() < counts.ppmi().max())
        True
        """
        return Dirichlet(smoothing=smoothing).weigh(self.counts)

    @property
    def sentence(self) -> str:
        size = len(self.words)
        return (
            f"{size:,} × {size:,} words within {self.window} tokens of each other; "
            f"{self.matrix.nnz:,} cells ({self.matrix.nnz / size**2:.2%}) are not zero."
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for each cell that is not zero."""
        cells, words = self.matrix.tocoo(), pd.Index(self.words)
        word, context = (pd.Categorical.from_codes(codes, words) for codes in cells.coords)
        return pd.DataFrame({"Word": word, "Context": context, "Count": cells.data})

    def to_json(self) -> dict[str, Any]:
        return {"words": len(self.words), "cells": self.matrix.nnz, "window": self.window}

    def _repr_html_(self) -> str:
        words = list(self.words[:CORNER])
        corner = self.matrix[: len(words), : len(words)].toarray().astype(np.int64)
        return (
            f"<p>{escape(self.sentence)}</p>{pd.DataFrame(corner, words, words).to_html(border=0)}"
        )
