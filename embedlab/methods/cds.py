"""Context distribution smoothing (Levy, Goldberg and Dagan 2015)."""

from dataclasses import dataclass

import numpy as np

from embedlab.matrix.pmi import Cells, context_smoothed_pmi
from embedlab.message import Message
from embedlab.methods.families.factorised import SvdMethod
from embedlab.settings import setting
from embedlab.works import LEVY_2015


@dataclass(frozen=True, kw_only=True)
class Cds(SvdMethod):
    """SVD of PPMI, with the contexts' counts raised to the power `alpha`."""

    name = "cds"
    title = "Context-smoothed PPMI"
    summary = Message("an SVD of PPMI with context distribution smoothing (", LEVY_2015, ")")
    main_setting = "alpha"
    symmetric = False

    alpha: float = setting(
        0.75,
        "α",
        "The power of the context counts; 1 is off.",
        low=0.01,
        high=1,
        grid=(0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 1),
    )

    def pmi(self, cells: Cells) -> np.ndarray:
        return context_smoothed_pmi(cells, self.alpha)
