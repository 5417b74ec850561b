"""The plan of a sweep: a quick pass over all values, then a full solve of those that matter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from embedlab.analysis.pipeline import Selection, is_between_anchors, preview_task, vectors_task
from embedlab.analysis.scoring import PlantedText, RatedText, cosines_task, on_shared_pairs
from embedlab.analysis.training import MethodPlan
from embedlab.analysis.tuning.sweep import Point, Sweep
from embedlab.errors import InputError
from embedlab.evaluation.planted import check_plantable
from embedlab.methods import setting_name
from embedlab.methods.base import Method
from embedlab.tasks.budget import check_fit
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done
from embedlab.tasks.task import Task

MOST_VALUES = 200

SMALL_TRAINING_BYTES = 7 * 10**8
"""If a training takes less memory than this, previews are made beside the solves."""


@dataclass(frozen=True, eq=False)
class SweepPlan(MethodPlan[Sweep]):
    """The method's own value of the setting is *chosen*. Only the follow-up depends on it."""

    setting: str
    test: RatedText | PlantedText
    first_pass: dict[float, Task[Point]]
    memo: dict[Any, Any] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        selection: Selection,
        method: Method,
        setting: str,
        values: Iterable[float] | None,
        test: RatedText | PlantedText,
    ) -> Self:
        setting = setting_name(type(method), setting)
        grid = sweep_values(method, setting, values)
        if isinstance(test, PlantedText):
            check_plantable(selection.frequencies)
        return cls(selection, method, setting, test, first_pass(method, setting, grid, test))

    @property
    def tasks(self) -> list[Task[Any]]:
        return list(self.first_pass.values())

    @property
    def at_once(self) -> int:
        small = check_fit(self.selection.frequencies, self.method).bytes < SMALL_TRAINING_BYTES
        return 2 if small and self._previews else 1

    def converged(self, value: float) -> Task[Point]:
        """The score of the very vectors that `train` gives."""
        if not self._is_previewed and value in self.first_pass:
            return self.first_pass[value]
        return self.test.scores(vectors_task(self.test.text, self.method.but(self.setting, value)))

    def follow_up(self, done: Done) -> list[Task[Any]]:
        """Nothing until there is a curve to show, which this would hold up."""
        sweep = self.so_far(done)
        if len(sweep.values) < min(2, len(self.first_pass)):
            return []
        if not sweep.whole and self.outline and sweep.chosen in self.outline.first_pass:
            return []  # An anchor's own solve will do until the curve is whole.
        return [self.converged(value) for value in self._worth_converging(sweep)]

    def share_done(self, done: Done) -> float:
        solves_will_follow = self._is_previewed and done(self.tasks[-1]) is None
        return 0.9 if solves_will_follow else 1.0

    def result(self, done: Done, also: Sequence[float] = ()) -> Sweep:
        """`also` names more values whose converged scores to take, if they are there."""
        sweep = self.so_far(done)
        values = [*self._worth_converging(sweep), *also]
        return sweep.with_converged({value: done(self.converged(value)) for value in values})

    def check(self) -> float:
        costliest, trainings = trainings_in(self.method, self.setting, list(self.first_pass))
        return check_fit(self.selection.frequencies, costliest).seconds * trainings

    @property
    def calls(self) -> list[Call]:
        values, rule = tuple(sorted(self.first_pass)), self.method.rules()[self.setting]
        options = {
            "setting": rule.alias or self.setting,
            "values": () if values == rule.grid else values,
        }
        return [Call("sweep", self.method, options | self.test.options)]

    @property
    def procedure(self) -> list[str]:
        rule, values = self.method.rules()[self.setting], sorted(self.first_pass)
        sentences = [
            self.selection.description,
            *self.method.procedure(varied=[self.setting]),
            f"We tried {len(values)} values of {rule.name} from {values[0]:g} to {values[-1]:g}, "
            f"and compared each with {rule.spell(rule.reference)} by a band that holds for all of "
            "them at once.",
        ]
        if self._previews:
            sentences.append(
                "Between whole decades, only the chosen and the best values were solved in full; "
                "the others are approximations from the solves on either side."
            )
        return sentences + self.test.procedure

    @cached_property
    def outline(self) -> Self | None:
        """The sweep of the anchors alone, which finishes long before the previews between them."""
        if not self._previews:
            return None
        solves = {
            value: task for value, task in self.first_pass.items() if value not in self._previews
        }
        return replace(self, first_pass=solves, memo={})

    def so_far(self, done: Done) -> Sweep:
        """As much of the first pass as has finished."""
        results = {value: done(self.first_pass[value]) for value in sorted(self.first_pass)}
        points = {value: point for value, point in results.items() if point}
        whole = len(points) == len(results)
        return Sweep(
            method=self.method,
            setting=self.setting,
            planted=isinstance(self.test, PlantedText),
            first_pass=points,
            converged={},
            between_anchors=self._previews,
            whole=whole,
            memo=self.memo if whole else {},
        )

    @property
    def _is_previewed(self) -> bool:
        return self.setting == self.method.previewed_setting

    @cached_property
    def _previews(self) -> frozenset[float]:
        if not self._is_previewed:
            return frozenset()
        anchors = self.method.rules()[self.setting].anchors
        return frozenset(value for value in self.first_pass if is_between_anchors(value, anchors))

    def _worth_converging(self, sweep: Sweep) -> list[float]:
        """The chosen value and, once it is known, the peak."""
        values = [sweep.chosen]
        if sweep.whole and sweep.curve() and sweep.peak != sweep.chosen:
            values.append(sweep.peak)
        return [value for value in values if value in self.first_pass]


def sweep_values(method: Method, setting: str, values: Iterable[float] | None) -> tuple[float, ...]:
    """The checked values in ascending order; by default the setting's own grid."""
    rule = method.rules()[setting]
    if rule.choices:
        raise InputError(f"{rule.label} is not a number, so it cannot be swept.")
    if not isinstance(values, Iterable | None) or isinstance(values, str):
        raise InputError("Give the values as a list, as in values=[0, 1e-4, 1e-3].")
    wanted = rule.grid if values is None else values
    checked = sorted({rule.check(value) for value in wanted})
    if not 1 <= len(checked) <= MOST_VALUES:
        raise InputError(f"A sweep takes 1 to {MOST_VALUES} values, not {len(checked):,}.")
    return tuple(checked)


def first_pass(
    method: Method, setting: str, values: Sequence[float], test: RatedText | PlantedText
) -> dict[float, Task[Point]]:
    """A task for each value, in the order to run them: the anchors first, to outline the curve."""
    make = preview_task if setting == method.previewed_setting else vectors_task
    anchors = method.rules()[setting].anchors
    vectors = {
        value: make(test.text, method.but(setting, value), kept=False)
        for value in sorted(values, key=lambda value: value not in anchors)
    }
    if setting == "min_count" and isinstance(test, RatedText) and test.missing == "skip":
        # Each value has its own vocabulary, and a score on easier pairs would pass for a gain.
        cosines = {value: cosines_task(task, test.sets) for value, task in vectors.items()}
        return {
            value: Task(on_shared_pairs, own, tuple(cosines.values()), test.sets, pool="quick")
            for value, own in cosines.items()
        }
    return {value: test.scores(task) for value, task in vectors.items()}


def trainings_in(method: Method, setting: str, values: Sequence[float]) -> tuple[Method, float]:
    """The costliest method of a sweep, and about how many trainings the whole sweep is worth."""
    if setting == method.previewed_setting:  # An anchor starts warm, and a preview is cheap.
        return method, 2 + 0.9 * len(method.rules()[setting].anchors) + 0.2 * len(values)
    costliest = min(values) if setting == "min_count" else max(values)
    return method.but(setting, costliest), len(values)
