"""Score one setting, usually λ, at many values."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from embedlab.analysis.recommendation import Recommendation, recommend
from embedlab.analysis.scoring import scoring
from embedlab.analysis.tasks import Task
from embedlab.analysis.training import ANCHORS, Text, previewing, training
from embedlab.errors import InputError
from embedlab.evaluation.pairs import Pairs
from embedlab.evaluation.scores import Missing, Scores
from embedlab.methods.base import Method
from embedlab.settings import Rule

MOST_VALUES = 200


@dataclass(frozen=True, eq=False)
class Sweep:
    """The scores of `method` with `setting` at each of `values`, which ascend."""

    method: Method
    setting: str
    values: tuple[float, ...]
    scores: tuple[Scores, ...]

    @property
    def rule(self) -> Rule:
        return self.method.rules()[self.setting]

    @property
    def reference(self) -> float:
        """The value that the others are measured against: λ = 0, or another setting's default."""
        return 0.0 if self.setting == "smoothing" else self.rule.default

    def at(self, value: float) -> Scores | None:
        return self.scores[self.values.index(value)] if value in self.values else None

    @cached_property
    def recommendation(self) -> Recommendation:
        points = zip(self.values, self.scores, strict=True)
        curve = {value: scores.weighted for value, scores in points if scores.weighted}
        if not curve:
            raise InputError(
                "No test set has enough pairs whose words are both in this text, so nothing can "
                "be scored. Use more text, or ratings in its language."
            )
        return recommend(curve, self.reference, self.rule.logarithmic)

    @property
    def recommended(self) -> float:
        return self.recommendation.value

    def verdict(self) -> str:
        """One sentence: does the setting help here?"""
        name, best = self.rule.label, self.recommendation
        chosen, reference = f"{name} = {best.value:.3g}", f"{name} = {self.reference:g}"
        subject = "Smoothing" if self.setting == "smoothing" else "This setting"
        if best.gain is None:
            return f"The scores peak near {chosen}; without {reference}, no gain can be measured."
        if best.value == self.reference:
            return f"{subject} does not help here: no other value does better than {reference}."
        gain = f"a change in ρ of {best.gain} over {reference}, on pairs held out from the choice"
        if best.helps:
            return f"{subject} helps here: {chosen} brings {gain}."
        return f"{subject} helps no more than noise here: the peak, {chosen}, brings {gain}."


def sweep_values(method: Method, setting: str, values: Iterable[float] | None) -> tuple[float, ...]:
    """The checked values in ascending order; by default the setting's own grid."""
    rule = method.rules()[setting]
    if rule.choices:
        raise InputError(f"{rule.label} is not a number, so it cannot be swept.")
    checked = sorted({rule.check(value) for value in (rule.grid if values is None else values)})
    if not 1 <= len(checked) <= MOST_VALUES:
        raise InputError(f"A sweep takes 1 to {MOST_VALUES} values, not {len(checked):,}.")
    return tuple(checked)


def trainings_in(method: Method, setting: str, values: Sequence[float]) -> tuple[Method, float]:
    """The costliest method of a sweep, and about how many trainings the whole sweep is worth."""
    if setting == "smoothing":  # An anchor starts warm, and a value between two is a preview.
        return method, 0.9 * len(ANCHORS) + 0.2 * len(values)
    costliest = min(values) if setting == "min_count" else max(values)
    return method.but(setting, costliest), len(values)


def sweeping(
    text: Text,
    method: Method,
    setting: str,
    values: Sequence[float],
    sets: Sequence[Pairs],
    missing: Missing,
) -> dict[float, Task[Scores]]:
    """A task for each value, in the order to run them: the decades first, to outline the curve."""
    make = previewing if setting == "smoothing" else training

    def task(value: float) -> Task[Scores]:
        vectors = make(text, method.but(setting, value), kept=False)
        return scoring(vectors, sets, missing)

    return {value: task(value) for value in sorted(values, key=lambda v: v not in ANCHORS)}


def gathered(method: Method, setting: str, scores: dict[float, Scores]) -> Sweep:
    values = tuple(sorted(scores))
    return Sweep(method, setting, values, tuple(scores[value] for value in values))
