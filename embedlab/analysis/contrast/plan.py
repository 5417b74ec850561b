"""The plan of a contrast: train once, then test every word."""

from dataclasses import dataclass
from typing import Any

from embedlab.analysis.contrast.distances import Distances, measure_distances
from embedlab.analysis.contrast.result import Contrast, contrast_of
from embedlab.analysis.contrast.shuffles import LEVEL, SHUFFLES
from embedlab.analysis.contrast.sides import LEAST_UNITS, Sides
from embedlab.analysis.pipeline import counts_task, vectors_task
from embedlab.analysis.training import MethodPlan
from embedlab.errors import InputError
from embedlab.message import Message
from embedlab.methods.baselines import weighting_of
from embedlab.tasks.call import Call
from embedlab.tasks.task import Task
from embedlab.works import KHODAK_2018, WESTFALL_1993


@dataclass(frozen=True, eq=False)
class ContrastPlan(MethodPlan[Contrast]):
    sides: Sides
    words: tuple[str, ...] = ()

    trainings = 3

    def __post_init__(self) -> None:
        if not all(isinstance(word, str) for word in self.words):
            raise InputError('Name words as strings, as in words=["war", "peace"].')

    @property
    def distances(self) -> Task[Distances]:
        text, method = self.selection.text, self.method
        counts, vectors = counts_task(text, weighting_of(method)), vectors_task(text, method)
        return Task(measure_distances, text, counts, vectors, self.sides, method.window)

    @property
    def tasks(self) -> list[Task[Any]]:
        inputs = (self.selection.text, self.distances, self.sides, self.method.window, self.words)
        return [Task(contrast_of, *inputs, kept=False)]  # Lines are never stored: see ExplainPlan.

    @property
    def calls(self) -> list[Call]:
        sides = self.sides
        options = {"by": sides.field, "groups": sides.names, "unit": sides.unit}
        return [Call("contrast", self.method, options | {"words": self.words})]

    @property
    def procedure(self) -> list[str]:
        sides, (first, second) = self.sides, self.sides.sizes
        return [
            *super().procedure,
            f"By “{sides.field}”, we contrasted {sides}, which have {first:,} and {second:,} "
            f"{sides.noun}. In each of those, a word's vector was the weighted mean of its "
            + Message("contexts' vectors (after ", KHODAK_2018, ")."),
            f"For each word in at least {LEAST_UNITS} on each side, the studentised distance "
            "between the sides' means, less the drift of the whole text, was standardised by "
            f"{SHUFFLES} permutations of the labels (seed 0), and tested against the largest value "
            + Message("of any word (", WESTFALL_1993, f"), at a family-wise level of {LEVEL}."),
        ]
