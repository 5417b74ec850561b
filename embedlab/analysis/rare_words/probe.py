"""The planted-word test on one method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import TYPE_CHECKING, Any

from embedlab.analysis.pipeline import vectors_task
from embedlab.analysis.scoring import PlantedText
from embedlab.analysis.training import MethodPlan
from embedlab.errors import InputError
from embedlab.evaluation.planted import check_plantable
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class ProbePlan(MethodPlan[PlantedScores]):
    """Words at scattered places, and then in bursts. With `consecutive`, in bursts alone."""

    seed: int = 0
    consecutive: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise InputError(f"The seed must be a whole number from 0 up, not {self.seed!r}.")
        check_plantable(self.selection.frequencies)

    @property
    def test(self) -> PlantedText:
        return PlantedText(self.selection.text, int(self.seed), bool(self.consecutive))

    @property
    def vectors(self) -> Task[Vectors]:
        return vectors_task(self.test.text, self.method)

    @property
    def scores(self) -> Task[PlantedScores]:
        return self.test.scores(self.vectors)

    @property
    def burst_scores(self) -> Task[PlantedScores]:
        """No case is shown from these vectors, so they need not be stored."""
        test = replace(self.test, consecutive=True)
        return test.scores(vectors_task(test.text, self.method, kept=False))

    @property
    def tasks(self) -> list[Task[Any]]:
        return [self.scores] if self.consecutive else [self.scores, self.burst_scores]

    def result(self, done: Done) -> PlantedScores | None:
        scores = done(self.scores)
        if scores is None or self.consecutive:
            return scores
        return replace(scores, in_bursts=done(self.burst_scores))

    def check(self) -> float:
        return super().check() * len(self.tasks)

    @property
    def calls(self) -> list[Call]:
        options = {"seed": self.seed or None, "consecutive": self.consecutive or None}
        return [Call("probe", self.method, options)]

    @property
    def procedure(self) -> list[str]:
        sentences = [*super().procedure, *self.test.procedure]
        if not self.consecutive:
            sentences.append("For words in bursts, it was repeated with consecutive occurrences.")
        return sentences


def before_and_after(before: PlantedScores, after: PlantedScores, names: tuple[str, str]) -> str:
    """Two methods on one planting. It claims no difference: a sweep's interval decides that."""
    old_name, new_name = names
    old, new = f"{before.found:.0%}", f"{after.found:.0%}"
    baseline = "Without smoothing" if old_name == "λ = 0" else f"With {old_name}"
    start = (
        f"We made {before.planted:,} common words rare on purpose. {baseline}, their meaning is "
        f"still found for {old} of them."
    )
    if new_name == old_name:
        return start
    if new == old:
        return f"{start} With {new_name}, that share is about the same."
    change = "rises" if after.found > before.found else "falls"
    return f"{start} With {new_name}, that share {change} to {new}."


def with_bursts(scattered: PlantedScores, in_bursts: PlantedScores, name: str) -> str:
    return (
        f"With {name}, the meaning is found for {in_bursts.found:.0%} of the words that come in "
        f"bursts, and for {scattered.found:.0%} of those that are scattered."
    )


def found_table(scores: Sequence[tuple[str, PlantedScores]]) -> "pd.DataFrame":
    """The tables of several named methods, one under another."""
    import pandas as pd

    frames = [own.to_frame() for _, own in scores]
    names = [name for name, _ in scores]
    return pd.concat(frames, keys=names, names=["Vectors"]).reset_index(level=0)
