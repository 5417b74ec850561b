"""The course's steps on real text: the tasks of each, and the data that the browser draws.

`web/course/steps/real-data.js` describes the same data from the other side.
"""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.stats import rankdata

from embedlab.analysis.lesson import zeros
from embedlab.analysis.lesson.examples import example_neighbours, example_words, typical_margins
from embedlab.analysis.pipeline import Selection, counts_task, preview_task
from embedlab.analysis.scoring import PlantedText, RatedText, cosines_task
from embedlab.analysis.tuning.plan import SweepPlan
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.planted import TOP, why_too_small
from embedlab.evaluation.planted_scores import rank_change
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.methods.dirichlet import ANCHORS, Dirichlet
from embedlab.tasks.plan import Done, all_done
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors

Data = dict[str, Any]

MOST_DRAWN_PAIRS = 300


@dataclass(frozen=True, eq=False)
class Step(ABC):
    selection: Selection
    method: Dirichlet
    sets: tuple[Pairs, ...]

    @property
    def obstacle(self) -> str | None:
        """Why this text cannot have the step, if it cannot. It then has no tasks."""
        return None

    @abstractmethod
    def _tasks(self, done: Done) -> list[Task[Any]]: ...

    @abstractmethod
    def _data(self, done: Done) -> Data:
        """Called once all tasks have finished."""

    def tasks(self, done: Done) -> list[Task[Any]]:
        """All the work that is known so far. More may follow from its results."""
        return [] if self.obstacle else self._tasks(done)

    def data(self, done: Done) -> Data | None:
        """None until all its tasks have finished."""
        if self.obstacle:
            return {"problem": self.obstacle}
        return None if all_done(self.tasks(done), done) is None else self._data(done)

    def _vectors(self, smoothing: float) -> Task[Vectors]:
        """At a whole decade, a preview is a full solve, which the sweeps have made anyway."""
        return preview_task(self.selection.text, self.method.with_lambda(smoothing), kept=False)

    def _source(self, *settings: str) -> Data:
        """What produced the numbers: in short, and in full."""
        short = " · ".join([f"{self.selection.tokens:,} tokens", *settings])
        return {"source": short, "description": self.selection.description}

    @property
    def _trained_source(self) -> Data:
        return self._source(f"window {self.method.window}", f"{self.method.dim} dimensions")


class RealWords(Step):
    """How much of a row sum λ makes up, and some rare words' neighbours at each decade."""

    @cached_property
    def _all_tasks(self) -> list[Task[Any]]:
        counts = counts_task(self.selection.text, self.method)
        words = Task(example_words, counts, pool="quick")
        lists = [Task(example_neighbours, self._vectors(value), words) for value in ANCHORS]
        return [Task(typical_margins, counts, pool="quick"), words, *lists]

    def _tasks(self, done: Done) -> list[Task[Any]]:
        return self._all_tasks

    def _data(self, done: Done) -> Data:
        margins, words, *lists = all_done(self._all_tasks, done) or []
        return {
            **self._trained_source,
            "lambdas": ANCHORS,
            **asdict(margins),
            "words": [asdict(word) for word in words],
            "neighbours": [[list(map(asdict, near)) for near in step] for step in lists],
        }


class Ratings(Step):
    """Each test set's ρ at each decade, with the verdicts of the very sweep that Tune λ shows."""

    @property
    def obstacle(self) -> str | None:
        if self.sets:
            return None
        return (
            f"There are no ratings for this text's language, “{self.selection.language}”. The next "
            "step needs none."
        )

    @cached_property
    def _sweep(self) -> SweepPlan:
        test = RatedText(self.selection.text, self.sets)
        return SweepPlan.of(self.selection, self.method, LAMBDA_SETTING, None, test)

    @cached_property
    def _cosines(self) -> list[Task[Any]]:
        return [cosines_task(self._vectors(value), self.sets) for value in ANCHORS]

    def _tasks(self, done: Done) -> list[Task[Any]]:
        return [*self._sweep.tasks, *self._cosines]

    def _data(self, done: Done) -> Data:
        sweep, cosines = self._sweep.result(done), all_done(self._cosines, done) or ()
        sets = [
            _rated_set(sweep, pairs, np.array([step.sets[n] for step in cosines]))
            for n, pairs in enumerate(self.sets)
            if all(sweep.gain(value, pairs.name) for value in ANCHORS)
        ]
        if not sets:
            return {"problem": "This text has too few of the words that people have rated."}
        return {**self._trained_source, "lambdas": ANCHORS, "sets": sets}


def _rated_set(sweep: Sweep, pairs: Pairs, cosines: np.ndarray) -> Data:
    """`cosines` has a row for each decade. The chart ranks an even sample of the covered pairs."""
    covered = np.flatnonzero(~np.isnan(cosines).any(axis=0))
    drawn = covered[:: max(1, int(np.ceil(len(covered) / MOST_DRAWN_PAIRS)))]
    steps = []
    for value, own in zip(ANCHORS, cosines, strict=True):
        gain = sweep.gain(value, pairs.name)
        assert gain is not None
        rho = asdict(sweep.at(value).estimates[pairs.name].interval)
        steps.append({"rho": rho, "verdict": gain.verdict, "cosine": _ranks(own[drawn])})
    return {
        "name": pairs.name,
        "pairs": len(pairs.ratings),
        "covered": len(covered),
        "human": _ranks(pairs.ratings[drawn]),
        "steps": steps,
    }


def _ranks(values: np.ndarray) -> list[float]:
    """Rank 1 is the highest. Ties share their mean rank."""
    return rankdata(-values.astype(float).round(9)).tolist()


class PlantedTest(Step):
    """The very sweep of planted words that Tune λ and the report show."""

    @property
    def obstacle(self) -> str | None:
        return why_too_small(self.selection.frequencies)

    @cached_property
    def _sweep(self) -> SweepPlan:
        test = PlantedText(self.selection.text)
        return SweepPlan.of(self.selection, self.method, LAMBDA_SETTING, None, test)

    def _tasks(self, done: Done) -> list[Task[Any]]:
        return [*self._sweep.tasks, *self._sweep.follow_up(done)]

    def _data(self, done: Done) -> Data:
        sweep = self._sweep.result(done)
        if sweep.recommendation.helps:
            advice = f"The best here is {sweep.rule.spell(sweep.recommended)}."
        else:
            advice = "On this text, no λ beats λ = 0 by more than noise."
        return {
            **self._trained_source,
            "planted": sweep.at(0).planted,
            "top": TOP,
            "best": sweep.recommended,
            "advice": advice,
            "points": [_planted_point(sweep, value) for value in sweep.values],
        }


def _planted_point(sweep: Sweep, value: float) -> Data:
    """The verdict goes by the whole sweep's band, so trying every λ cannot turn luck into gain."""
    gain = sweep.gain(value)
    assert gain is not None
    changes = asdict(rank_change(gain))
    return {
        "lambda": value,
        "rank": {end: sweep.at(0).rank * (1 + change) for end, change in changes.items()},
        "found": sweep.at(value).found,
        "verdict": gain.verdict,
        "preview": value in sweep.previews,
    }


class Zeros(Step):
    """Which zeros of the text's first half its second half fills."""

    @property
    def obstacle(self) -> str | None:
        return zeros.why_too_short(self.selection.tokens)

    def _tasks(self, done: Done) -> list[Task[Any]]:
        return [Task(zeros.halves, self.selection.text)]

    def _data(self, done: Done) -> Data:
        [halves] = all_done(self._tasks(done), done) or []
        corners = [
            {**vars(corner), "early": corner.early.tolist(), "late": corner.late.tolist()}
            for corner in halves.corners
        ]
        return {**self._source("window 5"), "tokens": halves.tokens, "corners": corners}


class PuLearning(Zeros):
    """What PU-learning predicts for those zeros, at each weight that it may give them."""

    def _tasks(self, done: Done) -> list[Task[Any]]:
        return [Task(zeros.fit_zeros, self.selection.text, rho) for rho in zeros.RHOS.values()]

    def _data(self, done: Done) -> Data:
        fits = all_done(self._tasks(done), done) or []
        if not all(fits[0].cells):
            return {"problem": "This text has too few zeros to compare. It takes a longer one."}
        described = [
            {
                **vars(fit),
                "label": label,
                "rho": rho,
                "histograms": fit.histograms.round(4).tolist(),
            }
            for (label, rho), fit in zip(zeros.RHOS.items(), fits, strict=True)
        ]
        source = self._source(
            f"the {fits[0].size:,} most frequent words",
            f"up to {zeros.FITTED_DIMENSIONS} dimensions",
        )
        return {**source, "edges": zeros.EDGES.round(3).tolist(), "fits": described}


STEPS: dict[str, type[Step]] = {
    "real": RealWords,
    "ratings": Ratings,
    "test": PlantedTest,
    "zeros": Zeros,
    "pu": PuLearning,
}
"""Under the `step` of a link."""
