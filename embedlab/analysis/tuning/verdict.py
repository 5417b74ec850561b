"""Both measures of one setting, and what to do in the light of the two."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self

from embedlab.analysis.pipeline import PlantedText, RatedText, Selection
from embedlab.analysis.tuning.plan import SweepPlan
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.planted import why_too_small
from embedlab.evaluation.scores import Missing
from embedlab.methods.base import Method
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, Plan
from embedlab.tasks.task import Task


@dataclass(frozen=True, eq=False)
class Verdict:
    """Either sweep is None if the text does not allow it."""

    planted: Sweep | None
    ratings: Sweep | None
    final: bool
    """Whether every number in the sentences is there, and converged."""

    @property
    def sweeps(self) -> list[Sweep]:
        """Those with anything to say, the one that leads first."""
        return [sweep for sweep in (self.planted, self.ratings) if sweep and sweep.curve()]

    @property
    def advice(self) -> float | None:
        """The value to use, if any is better than the reference. Rare words come first."""
        return next((s.recommended for s in self.sweeps if s.recommendation.helps), None)

    @property
    def headline(self) -> str:
        if not self.sweeps:
            return "Nothing can be measured on this text."
        first, advice = self.sweeps[0], self.advice
        if advice is None:
            return f"{first.subject} does not help here by more than noise."
        use = first.rule.spell(advice)
        if first is self.planted and first.recommendation.helps:
            return f"{first.subject} helps rare words here: use {use}."
        return f"{first.subject} helps on human ratings here: use {use}."

    @property
    def disagreement(self) -> str | None:
        if len(self.sweeps) < 2 or self.advice is None:
            return None
        rare, common = (
            s.recommended if s.recommendation.helps else s.reference for s in self.sweeps
        )
        doubter = self.sweeps[1] if self.sweeps[0].recommendation.helps else self.sweeps[0]
        (low, high), gain = doubter.recommendation.plateau, doubter.gain(self.advice)
        harms = gain is not None and gain.verdict == "worse"
        if not harms and (low <= self.advice <= high or not doubter.recommendation.helps):
            return None
        spell = doubter.rule.spell
        return (
            f"The two measures disagree. For the neighbours of rare words, use {spell(rare)}. "
            f"For the similarity of common words, use {spell(common)}."
        )

    def finding(self, sweep: Sweep) -> tuple[str, str]:
        """What a measure says of the advised value, or else of its best: in short, and in full."""
        value = sweep.recommended if self.advice is None else self.advice
        gain, reference = sweep.gain(value), sweep.rule.spell(sweep.reference)
        if gain is None or value == sweep.reference:
            return f"{sweep.title}: no gain.", f"Nothing does better than {reference}."
        at = f"At {sweep.rule.spell(value)}" + (", the best," if self.advice is None else ",")
        return f"{sweep.title}: {gain.verdict}.", f"{at} {sweep.change(value)}."


@dataclass(frozen=True, eq=False)
class VerdictPlan(Plan[Verdict]):
    planted: SweepPlan | None
    ratings: SweepPlan | None

    @classmethod
    def of(
        cls,
        selection: Selection,
        method: Method,
        setting: str,
        values: Sequence[float] | None,
        sets: Sequence[Pairs],
        missing: Missing,
    ) -> Self:
        def plan(test: PlantedText | RatedText) -> SweepPlan:
            return SweepPlan.of(selection, method, setting, values, test)

        return cls(
            None if why_too_small(selection.frequencies) else plan(PlantedText(selection.text)),
            plan(RatedText(selection.text, tuple(sets), missing)) if sets else None,
        )

    def choosing(self, method: Method) -> Self:
        """The same sweeps with another chosen value, without naming their tasks again."""
        planted, ratings = (p and replace(p, method=method) for p in (self.planted, self.ratings))
        return replace(self, planted=planted, ratings=ratings)

    @property
    def plans(self) -> list[SweepPlan]:
        return [plan for plan in (self.ratings, self.planted) if plan]

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        """The start of one curve, so that there is soon something to see. Then they take turns."""
        lists = [plan.tasks for plan in self.plans] or [[]]
        turns = zip_longest(*lists[1:], lists[0][2:])
        return [*lists[0][:2], *(task for turn in turns for task in turn if task)]

    def follow_up(self, done: Done) -> list[Task[Any]]:
        own = [task for plan in self.plans for task in plan.follow_up(done)]
        return own + [plan.converged(value) for value in self._peaks(done) for plan in self.plans]

    def result(self, done: Done) -> Verdict:
        peaks = self._peaks(done)
        planted, ratings = (
            plan.result(done, peaks) if plan else None for plan in (self.planted, self.ratings)
        )
        sweeps = [sweep for sweep in (planted, ratings) if sweep]
        final = all(sweep.whole and set(peaks) <= set(sweep.converged) for sweep in sweeps)
        return Verdict(planted, ratings, final)

    def check(self) -> float:
        return sum(plan.check() for plan in self.plans)

    @property
    def calls(self) -> list[Call]:
        return [call for plan in reversed(self.plans) for call in plan.calls]

    @property
    def procedure(self) -> list[str]:
        return [sentence for plan in reversed(self.plans) for sentence in plan.procedure]

    def _peaks(self, done: Done) -> list[float]:
        """The values that the sentences may speak of, under either measure."""
        sweeps = [plan.so_far(done) for plan in self.plans]
        if not all(sweep.whole for sweep in sweeps):
            return []
        return list(dict.fromkeys(sweep.peak for sweep in reversed(sweeps) if sweep.curve()))
