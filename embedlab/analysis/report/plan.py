"""The plan of a report: both sweeps, the maps of the anchors, and many words at every λ."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from embedlab.analysis.map.layout import Layout, hosts_of
from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.neighbours.along_lambda import preview_tasks
from embedlab.analysis.pipeline import counts_task, vectors_task
from embedlab.analysis.report.lists import Ranking, contexts, first_lines, rankings
from embedlab.analysis.training import MethodPlan
from embedlab.analysis.tuning.verdict import Verdict, VerdictPlan
from embedlab.errors import InputError
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.scores import Missing
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.methods.baselines import weighting_of
from embedlab.methods.dirichlet import ANCHORS, LAMBDAS
from embedlab.result import Result
from embedlab.storage.atomic import atomic_write
from embedlab.storage.outputs import check_page_name
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, all_done
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors

MOST_NAMED = 500


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Every word that may be listed, and where it would lie on the map."""

    words: tuple[str, ...]
    seen: np.ndarray
    hosts: np.ndarray
    weights: np.ndarray
    named: np.ndarray
    """The row of each word that the user named; -1 if it has none."""


@dataclass(frozen=True, eq=False, repr=False)
class SmoothingReport(Result):
    """Each of the tuples has an entry for each step of λ."""

    subject: str
    verdict: Verdict
    chosen: float
    vocabulary: Vocabulary
    layouts: dict[float, Layout]
    neighbours: tuple[tuple[Ranking, Ranking], ...]
    contexts: tuple[Ranking, ...]
    previews: frozenset[float]
    lines: tuple[tuple[str, ...], ...] | None
    """For each of `words`."""
    named: tuple[str, ...]

    @property
    def words(self) -> tuple[str, ...]:
        """Those that can be looked up."""
        return self.layouts[0].words

    @property
    def own_words(self) -> dict[str, str | None]:
        """Each named word as the map spells it, or None if it has no vector."""
        forms = (self.vocabulary.words[row] if row >= 0 else None for row in self.vocabulary.named)
        return {n: f if f in self.words else None for n, f in zip(self.named, forms, strict=True)}

    @property
    def notices(self) -> tuple[str, ...]:
        absent = ", ".join(word for word, form in self.own_words.items() if form is None)
        return (f"These words have no vector, and are left out: {absent}.",) * bool(absent)

    @property
    def sentence(self) -> str:
        return self.verdict.headline

    def to_frame(self) -> pd.DataFrame:
        """Every point of the curves."""
        frames = [sweep.to_frame().assign(Measure=sweep.title) for sweep in self.verdict.sweeps]
        return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()

    def to_json(self) -> dict[str, Any]:
        return {"verdict": self.sentence, "lambda": self.verdict.advice, "words": len(self.words)}

    def to_html(self) -> str:
        """One page that needs no server and no network."""
        from embedlab.web.smoothing_report import html_page

        return html_page(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        check_page_name(Path(path))
        page = self.to_html().encode("utf-8", "replace")
        with atomic_write(Path(path)) as file:
            file.write(page)


@dataclass(frozen=True, eq=False)
class ReportPlan(MethodPlan[SmoothingReport]):
    sets: tuple[Pairs, ...] = ()
    missing: Missing = "zero"
    words: tuple[str, ...] = ()
    lines: bool = False

    def __post_init__(self) -> None:
        if self.method.added_count is None:
            raise InputError(
                f"A report follows λ, and {self.method.title} has none. Choose dirichlet, subword "
                "or blend."
            )
        if len(self.words) > MOST_NAMED or not all(isinstance(word, str) for word in self.words):
            raise InputError(f"Name up to {MOST_NAMED} words, as in words=['river', 'lake'].")

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        return [*self._verdict.tasks, *self._layouts.values(), *self._contexts, *self._extras]

    def follow_up(self, done: Done) -> list[Task[Any]]:
        verdict = self._verdict.result(done)
        return self._verdict.follow_up(done) + (self._neighbours(verdict) if verdict.final else [])

    def share_done(self, done: Done) -> float:
        return 1.0 if self._verdict.result(done).final else 0.7 if done(self.tasks[-1]) else 0.65

    def result(self, done: Done) -> SmoothingReport | None:
        verdict = self._verdict.result(done)
        groups = (
            self._neighbours(verdict),
            self._contexts,
            [*self._layouts.values()],
            self._extras,
        )
        found = [each for tasks in groups if (each := all_done(tasks, done))]
        if not verdict.final or len(found) < len(groups):
            return None
        neighbours, strongest, layouts, (vocabulary, *lines) = found
        return SmoothingReport(
            subject=f"This page shows {self.method.title} on {self.selection.tokens:,} tokens.",
            verdict=verdict,
            chosen=self._chosen,
            vocabulary=vocabulary,
            layouts=dict(zip(self._layouts, layouts, strict=True)),
            neighbours=tuple(neighbours),
            contexts=tuple(strongest),
            previews=frozenset({*LAMBDAS} - {*ANCHORS, *self._converged(verdict)}),
            lines=lines[0] if lines else None,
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
        return MapPlan(self.selection, self.method, self.words)

    @cached_property
    def _layouts(self) -> dict[float, Task[Layout]]:
        return self._map.anchors() | {
            self._chosen: self._map.layouts(self._solved(self._chosen))[1]
        }

    @cached_property
    def _contexts(self) -> list[Task[Ranking]]:
        weighting = weighting_of(self.method)
        counts = counts_task(self.selection.text, weighting)
        each = (weighting.with_lambda(value) for value in LAMBDAS)
        return [Task(contexts, counts, method, self._layouts[0]) for method in each]

    @cached_property
    def _extras(self) -> list[Task[Any]]:
        first = self._layouts[0]
        # Two corpora with the same tokens have one digest but lines of their own, unlike two files.
        text = self.selection.text
        lines = Task(first_lines, text, first, kept=isinstance(text, Task))
        return [Task(vocabulary, self._solved(0), first, self.words), *[lines] * self.lines]

    def _converged(self, verdict: Verdict) -> Sequence[float]:
        return [self._chosen, *(value for sweep in verdict.sweeps for value in sweep.converged)]

    def _neighbours(self, verdict: Verdict) -> list[Task[Any]]:
        vectors = preview_tasks(self.selection.text, self.method, kept=False)
        vectors |= {value: self._solved(value) for value in self._converged(verdict)}
        return [Task(rankings, each, self._layouts[0]) for each in vectors.values()]

    def _solved(self, value: float) -> Task[Vectors]:
        return vectors_task(self.selection.text, self.method.with_lambda(value))


def vocabulary(vectors: Vectors, layout: Layout, named: tuple[str, ...]) -> Vocabulary:
    hosts, weights = hosts_of(layout, vectors, vectors.words)
    return Vocabulary(vectors.words, vectors.seen, hosts, weights, vectors.rows(named))
