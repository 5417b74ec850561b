"""The plan of a report: both sweeps, the maps of the anchors, and many words at every λ."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.map.result import Layout
from embedlab.analysis.neighbours.along_lambda import preview_tasks
from embedlab.analysis.pipeline import counts_task, vectors_task
from embedlab.analysis.report.lists import Ranking, contexts, first_lines, rankings, vocabulary
from embedlab.analysis.report.result import SmoothingStudy
from embedlab.analysis.training import MethodPlan
from embedlab.analysis.tuning.verdict import Verdict, VerdictPlan
from embedlab.errors import InputError
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.scores import Missing
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.methods.baselines import weighting_of
from embedlab.methods.dirichlet import ANCHORS, LAMBDAS
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, all_done
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors

MOST_NAMED = 500


@dataclass(frozen=True, eq=False)
class ReportPlan(MethodPlan[SmoothingStudy]):
    sets: tuple[Pairs, ...] = ()
    missing: Missing = "zero"
    words: tuple[str, ...] = ()
    lines: bool = False

    def __post_init__(self) -> None:
        if not self.method.has_lambda():
            raise InputError(
                f"A report follows λ, and {self.method.title} has none. Choose dirichlet, subword "
                "or blend."
            )
        if len(self.words) > MOST_NAMED or not all(isinstance(word, str) for word in self.words):
            raise InputError(f"Name up to {MOST_NAMED} words, as in words=['river', 'lake'].")

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        return [*self._verdict.tasks, *self._layouts.values(), *self._contexts, *self._about_words]

    def follow_up(self, done: Done) -> list[Task[Any]]:
        verdict = self._verdict.result(done)
        tasks = self._verdict.follow_up(done)
        if verdict.final:  # Only then is it known which values of λ were solved in full.
            return [*tasks, *self._neighbours(verdict)]
        return tasks

    def share_done(self, done: Done) -> float:
        if self._verdict.result(done).final:
            return 1.0
        return 0.7 if done(self.tasks[-1]) else 0.65

    def result(self, done: Done) -> SmoothingStudy | None:
        verdict = self._verdict.result(done)
        if not verdict.final:
            return None
        neighbours = all_done(self._neighbours(verdict), done)
        strongest = all_done(self._contexts, done)
        layouts = all_done(list(self._layouts.values()), done)
        about_words = all_done(self._about_words, done)
        if not (neighbours and strongest and layouts and about_words):
            return None
        return SmoothingStudy(
            subject=f"This page shows {self.method.title} on {self.selection.tokens:,} tokens.",
            verdict=verdict,
            chosen=self._chosen,
            vocabulary=about_words[0],
            layouts=dict(zip(self._layouts, layouts, strict=True)),
            neighbours=tuple(neighbours),
            contexts=tuple(strongest),
            previews=frozenset({*LAMBDAS} - {*ANCHORS, *self._converged(verdict)}),
            lines=about_words[1] if self.lines else None,
            named=self.words,
        ).made_by(self.provenance)

    def check(self) -> float:
        return self._verdict.check() + super().check() * (0.6 * len(LAMBDAS)) + 15

    @property
    def calls(self) -> list[Call]:
        options = {
            "words": self.words,
            "lines": self.lines or None,
            "pairs": tuple(pairs.name for pairs in self.sets),
            "missing": self.missing if self.sets else None,
        }
        return [Call("report", self.method, options, flags=("-o", "report.html"))]

    @property
    def procedure(self) -> list[str]:
        start = [self.selection.description, *self.method.procedure(varied=[LAMBDA_SETTING])]
        return [*start, *self._verdict.procedure, self._map.procedure[-1]]

    @property
    def _chosen(self) -> float:
        """The step at which the page opens: the method's own λ, or the nearest."""
        own = self.method.added_count or 0
        return min(LAMBDAS, key=lambda value: abs(value**0.1 - own**0.1))

    @cached_property
    def _verdict(self) -> VerdictPlan:
        method = self.method.with_lambda(self._chosen)
        return VerdictPlan.of(self.selection, method, LAMBDA_SETTING, None, self.sets, self.missing)

    @property
    def _map(self) -> MapPlan:
        return MapPlan(self.selection, self.method.with_lambda(self._chosen), self.words)

    @cached_property
    def _layouts(self) -> dict[float, Task[Layout]]:
        return self._map.anchors() | {self._chosen: self._map.layout}

    @cached_property
    def _contexts(self) -> list[Task[Ranking]]:
        weighting = weighting_of(self.method)
        counts = counts_task(self.selection.text, weighting)
        methods = [weighting.with_lambda(value) for value in LAMBDAS]
        return [Task(contexts, counts, method, self._layouts[0]) for method in methods]

    @cached_property
    def _about_words(self) -> list[Task[Any]]:
        """The vocabulary and, if they are wanted, the lines of the text."""
        layout = self._layouts[0]
        tasks: list[Task[Any]] = [Task(vocabulary, self._solved(0), layout, self.words)]
        if self.lines:
            # Lines are stored only for files. Two corpora in memory that have the same tokens
            # have one digest, though their source texts may differ.
            text = self.selection.text
            tasks.append(Task(first_lines, text, layout, kept=isinstance(text, Task)))
        return tasks

    def _converged(self, verdict: Verdict) -> Sequence[float]:
        return [self._chosen, *(value for sweep in verdict.sweeps for value in sweep.converged)]

    def _neighbours(self, verdict: Verdict) -> list[Task[Any]]:
        vectors = preview_tasks(self.selection.text, self.method, kept=False)
        vectors |= {value: self._solved(value) for value in self._converged(verdict)}
        return [Task(rankings, each, self._layouts[0]) for each in vectors.values()]

    def _solved(self, value: float) -> Task[Vectors]:
        return vectors_task(self.selection.text, self.method.with_lambda(value))
