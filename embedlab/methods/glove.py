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
    """GloVe's objective: fit the log count of every observed cell, and ignore the zeros.

    It runs on PU-learning's solver and on the same counts as the other methods, so its scores are
    not those of the GloVe tool (Pennington, Socher and Manning 2014).

    Parameters
    ----------
    window : int, default 5
        Context words on each side, up to 50. A window never crosses a document's border.
    dim : int, default 100
        The length of a vector, up to 1,000. A tiny vocabulary gets fewer, with a notice.
    min_count : int, default 1
        Rarer words are taken out of the text, and get no vector.
    penalty : float, default 2**-11
        The penalty on a vector's squared length, for each of its cells.
    passes : int, default 15
        The rounds of coordinate descent.
    cutoff : float, default 100
        An observed cell weighs (count / cutoff)^0.75, and at most 1.

    Examples
    --------
    >>> embedlab.train("toy", embedlab.Glove(cutoff=10, dim=20))
    <Vectors: 189 words, 20 dimensions>
    """

    name = "glove"
    title = "GloVe objective"
    in_brief = "Fits the counts of the pairs that met, and ignores the others."
    summary = Message("the objective of GloVe (", PENNINGTON_2014, "), by coordinate descent")

    cutoff: float = cutoff_setting(100.0)

    @property
    def zero_weight(self) -> float:
        return 0.0

    def table(self, counts: Counts) -> WeightedCells:
        weights = confidence(counts.values, self.cutoff)
        return WeightedCells(counts.indptr, counts.contexts, np.log(counts.values), weights)
