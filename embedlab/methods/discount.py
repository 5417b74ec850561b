"""Discounted PMI (Pantel and Lin 2002)."""

from dataclasses import dataclass

import numpy as np

from embedlab.matrix.pmi import Cells, discounted_pmi
from embedlab.message import Message
from embedlab.methods.families.factorised import SvdMethod
from embedlab.works import PANTEL_2002


@dataclass(frozen=True, kw_only=True)
class Discount(SvdMethod):
    """The SVD of PPMI, with rare pairs and rare words discounted.

    PMI is multiplied by n / (n + 1) twice: once with the pair's count as n, and once with the row
    sum of its rarer word (Pantel and Lin 2002).

    Parameters
    ----------
    window : int, default 5
        Context words on each side, up to 50. A window never crosses a document's border.
    dim : int, default 100
        The length of a vector, up to 1,000. A tiny vocabulary gets fewer, with a notice.
    min_count : int, default 1
        Rarer words are taken out of the text, and get no vector.
    shift : float, default 0
        Subtracted from PMI before it is clipped at 0. ln k mimics SGNS with k negative samples.
    power : float, default 0
        The vectors are U × Σ to this power, from 0 to 1. At 0 all dimensions weigh the same.
    window_weight : {"flat", "linear", "harmonic"}, default "flat"
        How counts fall off with distance: not at all, as in word2vec, or as in GloVe.
    subsample : float, default 0
        Thin out the words that make up more than this share of the text. 0 is off.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Discount(dim=20))
    >>> vectors.neighbours("tea")[0].word
    'coffee'
    """

    name = "discount"
    title = "Discounted PPMI"
    in_brief = "Shrinks the PMI of rare pairs and rare words."
    summary = Message("an SVD of discounted PPMI (", PANTEL_2002, ")")

    def pmi(self, cells: Cells) -> np.ndarray:
        return discounted_pmi(cells)
