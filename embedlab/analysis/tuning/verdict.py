"""Both measures of one setting, and what to do in the light of the two."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, Self

from embedlab.analysis.pipeline import Selection
from embedlab.analysis.scoring import PlantedText, RatedText
from embedlab.analysis.tuning.plan import SweepPlan
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.planted import why_too_small
from embedlab.evaluation.scores import Missing
from embedlab.methods.base import Method
from embedlab.result import Result
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, Plan
from embedlab.tasks.task import Task

if TYPE_CHECKING:
    import pandas as pd

_IN_PLAIN_WORDS = {"better": "better", "worse": "worse", "within noise": "no clear change"}


@dataclass(frozen=True, eq=False, repr=False)
class Verdict(Result):
    """A sweep on planted words and one on ratings. Either is None if the text does not allow it."""

    planted: Sweep | None
    ratings: Sweep | None
    final: bool
    """Whether every number in the sentences is there, and converged."""

    @property
    def sweeps(self) -> list[Sweep]:
        """Those with anything to say. Rare words come first."""
        return [sweep for sweep in (self.planted, self.ratings) if sweep and sweep.curve()]

    @property
    def deciding(self) -> Sweep | None:
        """The first sweep in which some value helps by more than noise."""
        return next((sweep for sweep in self.sweeps if sweep.recommendation.helps), None)

    @property
    def advice(self) -> float | None:
        """The value to use, if any is better than the reference."""
        return self.deciding.recommended if self.deciding else None

    @property
    def headline(self) -> str:
        """Whether the setting helps, and which value to use."""
        if not self.sweeps:
            return "Nothing can be measured on this text."
        sweep = self.deciding
        if sweep is None:
            return f"{self.sweeps[0].subject} does not help here by more than noise."
        what = "rare words" if sweep.planted else "on human ratings"
        use = sweep.rule.spell(sweep.recommended)
        return f"{sweep.subject} helps {what} here: use {use}."

    @property
    def sentence(self) -> str:
        sweep = self.deciding
        if sweep and sweep.has_plateau:
            return f"{self.headline} {sweep.plateau_sentence}"
        return self.headline

    @property
    def disagreement(self) -> str | None:
        """Which value serves which purpose, if the other measure speaks against the advice."""
        if len(self.sweeps) < 2 or self.advice is None:
            return None
        planted, ratings = self.sweeps
        other = ratings if self.deciding is planted else planted
        gain = other.gain(self.advice)
        low, high = other.recommendation.plateau
        does_harm = gain is not None and gain.verdict == "worse"
        wants_another = other.recommendation.helps and not low <= self.advice <= high
        if not (does_harm or wants_another):
            return None
        return (
            f"The two measures disagree. For the neighbours of rare words, use {_best(planted)}. "
            f"For the similarity of common words, use {_best(ratings)}."
        )

    def value_in_question(self, sweep: Sweep) -> float | None:
        """The advised value, or else the sweep's best. None if that is just the reference."""
        value = sweep.recommended if self.advice is None else self.advice
        return None if value == sweep.reference or sweep.gain(value) is None else value

    def finding(self, sweep: Sweep, name: str = "") -> tuple[str, str]:
        """What one measure says: in a few words, and in figures, which are those of `name`."""
        value = self.value_in_question(sweep)
        gain = None if value is None else sweep.gain(value)
        if value is None or gain is None:
            reference = sweep.rule.spell(sweep.reference)
            return f"{sweep.title}: no gain.", f"Nothing does better than {reference}."
        sentences = [sweep.summary(value, name), sweep.explanation(value)]
        if name not in ("", sweep.main):
            sentences.append(f"The verdict goes by the {sweep.main.lower()}, which is less noisy.")
        lead = f"{sweep.title}: {_IN_PLAIN_WORDS[gain.verdict]}."
        return lead, " ".join(sentence for sentence in sentences if sentence)

    def evidence(self, sweep: Sweep) -> str:
        """The figures behind a finding, with their interval."""
        value = self.value_in_question(sweep)
        if value is None:
            return sweep.sentence
        start, end = sweep.rule.spell(sweep.reference), sweep.rule.spell(value)
        return f"From {start} to {end}, {sweep.change(value)}."

    def to_frame(self) -> "pd.DataFrame":
        """Every point of the curves."""
        import pandas as pd

        frames = [sweep.to_frame().assign(Measure=sweep.title) for sweep in self.sweeps]
        return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()

    def to_json(self) -> dict[str, Any]:
        sweeps = [sweep.to_json() for sweep in self.sweeps]
        return {"verdict": self.sentence, "advice": self.advice, "sweeps": sweeps}


def _best(sweep: Sweep) -> str:
    value = sweep.recommended if sweep.recommendation.helps else sweep.reference
    return sweep.rule.spell(value)


@dataclass(frozen=True, eq=False)
class VerdictPlan(Plan[Verdict]):
    """The two sweeps, then a full solve of each one's peak, and of the advice under both."""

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
        planted = replace(self.planted, method=method) if self.planted else None
        ratings = replace(self.ratings, method=method) if self.ratings else None
        return replace(self, planted=planted, ratings=ratings)

    @property
    def plans(self) -> list[SweepPlan]:
        return [plan for plan in (self.ratings, self.planted) if plan]

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        """The anchors of both sweeps, which give a provisional verdict, and then the previews.

        The ratings start, since their first two points are the quickest to show. Then planted
        words go ahead, since they decide the advice.
        """
        start = self.ratings.tasks[:2] if self.ratings else []
        plans = self.plans[::-1]
        anchors = [task for plan in plans if plan.outline for task in plan.outline.tasks]
        if anchors:
            rest = [task for plan in plans for task in plan.tasks]
        else:  # Every value is a whole training, so let both curves grow together.
            turns = zip_longest(*(plan.tasks for plan in plans))
            rest = [task for turn in turns for task in turn if task]
        return list(dict.fromkeys([*start, *anchors, *rest]))

    @property
    def at_once(self) -> int:
        return min((plan.at_once for plan in self.plans), default=1)

    def follow_up(self, done: Done) -> list[Task[Any]]:
        own = [task for plan in self.plans for task in plan.follow_up(done)]
        return own + [plan.converged(value) for value in self._advised(done) for plan in self.plans]

    def result(self, done: Done) -> Verdict:
        advised = self._advised(done)
        verdict = self._so_far(done, advised)
        sweeps = [sweep for sweep in (verdict.planted, verdict.ratings) if sweep]
        if not all(sweep.whole for sweep in sweeps):
            return verdict
        final = all({sweep.peak, *advised} <= set(sweep.converged) for sweep in verdict.sweeps)
        return replace(verdict, final=final)

    def provisional(self, done: Done) -> Verdict | None:
        """The verdict from the anchors alone, once those that decide its headline are there."""
        planted, ratings = (
            plan.outline.so_far(done) if plan and plan.outline else None
            for plan in (self.planted, self.ratings)
        )
        outlines = [sweep for sweep in (planted, ratings) if sweep]
        if outlines and all(sweep.whole for sweep in outlines):
            return Verdict(planted, ratings, final=False)
        if planted and planted.whole and planted.recommendation.helps:
            return Verdict(planted, None, final=False)
        return None

    def check(self) -> float:
        return sum(plan.check() for plan in self.plans)

    @property
    def calls(self) -> list[Call]:
        return [call for plan in reversed(self.plans) for call in plan.calls]

    @property
    def procedure(self) -> list[str]:
        return [sentence for plan in reversed(self.plans) for sentence in plan.procedure]

    def _so_far(self, done: Done, also: Sequence[float] = ()) -> Verdict:
        planted = self.planted.result(done, also) if self.planted else None
        ratings = self.ratings.result(done, also) if self.ratings else None
        return Verdict(planted, ratings, final=False)

    def _advised(self, done: Done) -> list[float]:
        """The advised value, once there is one. Both measures are asked about it."""
        if not all(plan.so_far(done).whole for plan in self.plans):
            return []
        advice = self._so_far(done).advice
        return [] if advice is None else [advice]
