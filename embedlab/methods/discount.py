"""Discounted PMI (Pantel and Lin 2002)."""

from dataclasses import dataclass

import numpy as np

from embedlab.matrix.pmi import Cells, discounted_pmi
from embedlab.methods.families.factorised import SvdMethod


@dataclass(frozen=True, kw_only=True)
class Discount(SvdMethod):
    """SVD of PPMI, with rare pairs and rare words discounted."""

    name = "discount"
    title = "Discounted PPMI"
    summary = "an SVD of discounted PPMI (Pantel and Lin 2002)"

    def pmi(self, cells: Cells) -> np.ndarray:
        return discounted_pmi(cells)
