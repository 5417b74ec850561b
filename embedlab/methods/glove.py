"""The objective of GloVe (Pennington, Socher and Manning 2014), on PU-learning's solver.

This is not the GloVe tool, which counts by 1 / distance, has no penalty and descends by AdaGrad.
"""

from dataclasses import dataclass

import numpy as np

from embedlab.matrix.counts import Counts
from embedlab.matrix.descent import WeightedCells
from embedlab.message import Message
from embedlab.methods.families.weighted import WeightedMethod, confidence, cutoff_setting
from embedlab.works import PENNINGTON_2014


@dataclass(frozen=True, kw_only=True)
class Glove(WeightedMethod):
    """Fits the log count of every observed cell, and ignores the zeros."""

    name = "glove"
    title = "GloVe objective"
    summary = Message("the objective of GloVe (", PENNINGTON_2014, "), by coordinate descent")

    cutoff: float = cutoff_setting(100.0)

    @property
    def zero_weight(self) -> float:
        return 0.0

    def table(self, counts: Counts) -> WeightedCells:
        weights = confidence(counts.values, self.cutoff)
        return WeightedCells(counts.indptr, counts.contexts, np.log(counts.values), weights)
