"""Discounted PMI (Pantel and Lin 2002)."""

from dataclasses import dataclass

import numpy as np

from embedlab.matrix.pmi import Cells, discounted_pmi
from embedlab.message import Message
from embedlab.methods.families.factorised import SvdMethod
from embedlab.works import PANTEL_2002


@dataclass(frozen=True, kw_only=True)
class Discount(SvdMethod):
    """SVD of PPMI, with rare pairs and rare words discounted."""

    name = "discount"
    title = "Discounted PPMI"
    summary = Message("an SVD of discounted PPMI (", PANTEL_2002, ")")

    def pmi(self, cells: Cells) -> np.ndarray:
        return discounted_pmi(cells)
