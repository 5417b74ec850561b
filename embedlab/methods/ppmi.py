"""The baseline that every smoothing is measured against."""

from dataclasses import dataclass

import numpy as np

from embedlab.matrix.pmi import Cells, dirichlet_pmi
from embedlab.message import Message
from embedlab.methods.families.factorised import SvdMethod
from embedlab.works import LEVY_2015


@dataclass(frozen=True, kw_only=True)
class Ppmi(SvdMethod):
    """SVD of PPMI, with no smoothing."""

    name = "ppmi"
    title = "Plain PPMI"
    summary = Message("an SVD of unsmoothed PPMI (", LEVY_2015, ")")

    def pmi(self, cells: Cells) -> np.ndarray:
        return dirichlet_pmi(cells, smoothing=0)
