"""Propose λ without ratings, for a language or a field that has none.

The proposal is a constant, since no criterion that was tried chose clearly better
(`docs/beyond-the-papers.md`). The criterion is still measured: it shows what λ does to this text.
"""

from dataclasses import dataclass

import numpy as np

from embedlab.analysis.dimensions import Dimensions, inspecting
from embedlab.analysis.tasks import Task
from embedlab.analysis.training import ANCHORS, Text, previewing
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.relatives import like

CONSTANT = 1e-3

TRIED = ANCHORS[:-1]
"""Zero and the decades up to 0.1. A sweep solves the same ones, so neither repeats the other."""


@dataclass(frozen=True)
class Suggestion:
    smoothing: float
    values: tuple[float, ...]
    """The values of λ that were tried, in ascending order from 0."""
    criterion: tuple[float, ...]
    """At each value, the geometric mean of how many words a dimension is spread over.

    Too little smoothing spends dimensions on a few rare words, too much on a few frequent ones.
    """
    name: str = "Words that share a typical dimension"

    @property
    def peak(self) -> float:
        """The λ that the criterion itself would choose."""
        return self.values[int(np.argmax(self.criterion))]

    @property
    def sentence(self) -> str:
        spread = dict(zip(self.values, self.criterion, strict=True))
        opening = (
            f"Try λ = {self.smoothing:g}, a constant that no criterion without ratings has clearly "
            "beaten: here a typical dimension is then shared by "
            f"{spread[self.smoothing]:,.0f} words, against {spread[0]:,.0f} without smoothing"
        )
        if round(spread[self.peak]) == round(spread[self.smoothing]) or self.peak == 0:
            return f"{opening}."
        return f"{opening} and {spread[self.peak]:,.0f} at the peak, λ = {self.peak:g}."


def suggesting(text: Text, method: Dirichlet) -> Task[Suggestion]:
    """Only the method's matrix counts: its own λ and any step after the SVD play no part."""
    anchors = (like(method, Dirichlet, smoothing=value, power=0) for value in TRIED)
    spreads = tuple(inspecting(previewing(text, anchor, kept=False)) for anchor in anchors)
    return Task(suggestion, spreads, lane="quick")


def suggestion(anchors: tuple[Dimensions, ...]) -> Suggestion:
    # A dimension that no usable word has a part in counts as spent on one word.
    typical = (np.exp(np.log(anchor.spread.clip(min=1)).mean()) for anchor in anchors)
    return Suggestion(CONSTANT, TRIED, tuple(map(float, typical)))
