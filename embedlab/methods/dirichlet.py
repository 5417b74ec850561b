"""The method of Jungmaier, Kassner and Roth (2020)."""

from dataclasses import dataclass

import numpy as np

from embedlab.matrix.pmi import Cells, dirichlet_pmi
from embedlab.message import Message
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.methods.families.factorised import SvdMethod
from embedlab.settings import setting
from embedlab.works import JUNGMAIER_2020

LAMBDAS = (0.0, *(10.0 ** (step / 7) for step in range(-42, 1)))
"""Zero, and the paper's 43 values from 1e-6 to 1: seven to a decade."""

ANCHORS = (0.0, *LAMBDAS[1::7])
"""Zero and the whole decades."""


@dataclass(frozen=True, kw_only=True)
class Dirichlet(SvdMethod):
    """SVD of PPMI, with a pseudo-count λ (`smoothing`) added to every cell."""

    name = "dirichlet"
    title = "Dirichlet PPMI"
    summary = Message("an SVD of Dirichlet-smoothed PPMI (", JUNGMAIER_2020, ")")
    main_setting = "smoothing"
    tuned_in_paper = True

    smoothing: float = setting(
        1e-4,
        "λ",
        "The count added to every cell.",
        low=0,
        high=10**6,
        grid=LAMBDAS,
        logarithmic=True,
        alias="lambda",
        subject="Smoothing",
        off=0.0,
        anchors=ANCHORS,
    )

    def pmi(self, cells: Cells) -> np.ndarray:
        return dirichlet_pmi(cells, self.smoothing)


LAMBDA_RULE = Dirichlet.rules()[LAMBDA_SETTING]
"""The range, the grid and the label of λ."""
