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
    """The SVD of PPMI with context distribution smoothing.

    The contexts' counts are raised to a power below 1. That makes rare contexts likelier, and so
    lowers their PMI (Levy, Goldberg and Dagan 2015).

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
    alpha : float, default 0.75
        The power of the contexts' counts. With 1 there is no smoothing.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Cds(alpha=0.75, dim=20))
    >>> vectors.neighbours("tea")[0].word
    'coffee'
    """

    name = "cds"
    title = "Context-smoothed PPMI"
    in_brief = "Treats rare contexts as a little more common than they are."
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
