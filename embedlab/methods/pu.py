"""PU-learning (Jiang, Yu, Hsieh and Chang 2018): a zero is a weak negative, not a missing value.

Where the authors' slides and their code differ, this follows the code.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from embedlab.errors import InputError
from embedlab.matrix.counts import Counting, Counts
from embedlab.matrix.descent import WeightedCells
from embedlab.matrix.pmi import context_smoothed_pmi
from embedlab.matrix.weighting import weigh
from embedlab.message import Message
from embedlab.methods.families.factorised import SvdMethod
from embedlab.methods.families.weighted import WeightedMethod, confidence, cutoff_setting
from embedlab.settings import setting
from embedlab.works import JIANG_2018

AUTHORS_COUNTING: dict[str, Any] = {"window_weight": "linear", "subsample": 1e-5}
"""How the authors count: `linear` is the average of their dynamic window.

The defaults count as the other methods do, so that a comparison shows the method and not its input.
"""


@dataclass(frozen=True, kw_only=True)
class Pu(WeightedMethod):
    """PU-learning: a weighted fit of the whole PPMI matrix, zeros included.

    In a small text, a zero may only mean that two words have had no chance to meet. So the positive
    cells are fitted closely, and the zeros with a small weight (Jiang, Yu, Hsieh and Chang 2018).
    The authors count with `window_weight="linear"` and `subsample=1e-5`.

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
    rho : float, default 0.0625
        The weight of a cell with no positive PMI. This is the authors' ρ, not Spearman's.
    cutoff : float, default 10
        An observed cell weighs (count / cutoff)^0.75, and at most 1.
    window_weight : {"flat", "linear", "harmonic"}, default "flat"
        How counts fall off with distance: not at all, as in word2vec, or as in GloVe.
    subsample : float, default 0
        Thin out the words that make up more than this share of the text. 0 is off.

    Examples
    --------
    >>> embedlab.train("toy", embedlab.Pu(rho=0.03, dim=20))
    <Vectors: 189 words, 20 dimensions>
    """

    name = "pu"
    title = "PU-learning"
    in_brief = "Fits the PPMI values, and trusts it less if two words never met."
    summary = Message("PU-learning (", JIANG_2018, ")")
    main_setting = "rho"
    authors_settings = AUTHORS_COUNTING

    rho: float = setting(
        0.0625,
        "Weight of zeros",
        "ρ in the PU paper: how far to trust that a zero is a true zero.",
        low=0,
        high=1,
        grid=(0, *(2.0**power for power in range(-10, 1))),
        logarithmic=True,
    )
    cutoff: float = cutoff_setting(10.0)
    window_weight: str = SvdMethod.with_default("window_weight", "flat")
    subsample: float = SvdMethod.with_default("subsample", 0.0)

    @property
    def counting(self) -> Counting:
        return Counting(self.window, self.min_count, self.window_weight, self.subsample)

    @property
    def zero_weight(self) -> float:
        return self.rho

    def table(self, counts: Counts) -> WeightedCells:
        pmi = weigh(counts, partial(context_smoothed_pmi, alpha=0.75))
        positive = np.flatnonzero(pmi > 0)
        if not len(positive):
            raise InputError(
                "No pair of words has a positive PMI, so there is nothing to factorise. "
                "Use more varied text."
            )
        return WeightedCells(
            np.searchsorted(positive, counts.indptr).astype(np.int32),
            counts.contexts[positive],
            pmi[positive],
            confidence(counts.values[positive], self.cutoff),
        )
