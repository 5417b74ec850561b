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
    """The SVD of PPMI, with a small count λ added to every cell. This is the default method.

    PMI gives its highest weights to chance meetings of rare words. Adding λ to every count lowers
    those weights and hardly changes the ones of frequent words (Jungmaier, Kassner and Roth 2020).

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
    smoothing : float, default 0.0001
        λ, the count that is added to every cell. It is so small because every row and column
        gains λ times the number of words. Choose it with `sweep` or `suggest`.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(smoothing=0.01, dim=20))
    >>> vectors.neighbours("tea")[0].word
    'coffee'
    """

    name = "dirichlet"
    title = "Dirichlet PPMI"
    in_brief = "Adds a tiny count, λ, to every pair of words before it measures their PMI."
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
