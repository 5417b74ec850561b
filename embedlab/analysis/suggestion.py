"""Propose λ from the corpus alone, for a language or a field that has no ratings."""

from dataclasses import dataclass, replace

import numpy as np

from embedlab.analysis.tasks import Task
from embedlab.analysis.training import ANCHORS, Text, previewing
from embedlab.methods.dirichlet import Dirichlet
from embedlab.vectors.vectors import Vectors


@dataclass(frozen=True)
class Suggestion:
    smoothing: float
    values: tuple[float, ...]
    """The values of λ that were tried, in ascending order from 0."""
    criterion: tuple[float, ...]
    """What was measured at each of them."""
    name: str
    """What the criterion is, fit for an axis."""
    sentence: str


def suggesting(text: Text, method: Dirichlet) -> Task[Suggestion]:
    """The method's own λ plays no part."""
    anchors = (previewing(text, replace(method, smoothing=a), kept=False) for a in ANCHORS[:6])
    return Task(
        suggest, tuple(Task(wasted_dimensions, vectors) for vectors in anchors), lane="quick"
    )


@dataclass(frozen=True)
class Waste:
    dimensions: int


def wasted_dimensions(vectors: Vectors) -> Waste:
    squares = vectors.matrix**2
    return Waste(int(np.sum(squares.sum(axis=0) ** 2 < 300 * (squares**2).sum(axis=0))))


def suggest(wastes: tuple[Waste, ...]) -> Suggestion:
    curve = tuple(float(waste.dimensions) for waste in wastes)
    best = int(np.argmin(curve))
    sentence = (
        f"λ = {ANCHORS[best]:g} wastes the fewest dimensions on a few words: {curve[best]:g}."
    )
    return Suggestion(
        ANCHORS[best], ANCHORS[:6], curve, "Dimensions wasted on a few words", sentence
    )
