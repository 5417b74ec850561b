"""The baseline that every smoothing is measured against."""

from dataclasses import dataclass

import numpy as np

from embedlab.matrix.pmi import Cells, dirichlet_pmi
from embedlab.message import Message
from embedlab.methods.families.factorised import SvdMethod
from embedlab.works import LEVY_2015


@dataclass(frozen=True, kw_only=True)
class Ppmi(SvdMethod):
    """The SVD of positive PMI with no smoothing, which the other methods are measured against.

    PMI is ln(P(word, context) / (P(word) P(context))): how much more often two words meet than they
    would by chance. Negative values become 0.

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
    >>> vectors = embedlab.train("toy", embedlab.Ppmi(dim=20))
    >>> vectors.neighbours("tea")[0].word
    'coffee'
    """

    name = "ppmi"
    title = "Plain PPMI"
    in_brief = "Measures PMI on the counts as they are, with no smoothing."
    summary = Message("an SVD of unsmoothed PPMI (", LEVY_2015, ")")

    def pmi(self, cells: Cells) -> np.ndarray:
        return dirichlet_pmi(cells, smoothing=0)
