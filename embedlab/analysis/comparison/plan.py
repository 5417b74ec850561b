"""Plan a comparison of methods at several sizes, and gather as much of it as has arrived."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from embedlab.analysis.comparison.protocol import PAPER_VALUES, Tuning
from embedlab.analysis.comparison.result import Comparison, Ranking, Row
from embedlab.analysis.comparison.trials import (
    PlantedTrial,
    SharedScores,
    Timed,
    Trial,
    examine,
    planted_trial,
    shared_scores,
    timed_fit,
    trial_scores,
    untimed,
)
from embedlab.analysis.pipeline import Selection, slice_task
from embedlab.analysis.tuning.plan import trainings_in
from embedlab.corpus.sizes import format_size
from embedlab.corpus.slices import Slice
from embedlab.errors import InputError
from embedlab.evaluation.datasets.analogy_files import Analogies
from embedlab.evaluation.datasets.catalogue import credited
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.datasets.sets import rating_procedure
from embedlab.evaluation.planted import check_plantable, planting_procedure
from embedlab.evaluation.scores import Missing, Scores, check_missing
from embedlab.methods.base import LAMBDA_SETTING, Method
from embedlab.tasks.budget import check_fit, frequencies_in
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, Plan
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors

KEPT_UP_TO = 4_000_000
"""Vectors from up to this many tokens are stored, so that a new test set needs no training."""


@dataclass(frozen=True)
class _RowPlan:
    """The tasks behind one row."""

    method: str
    title: str
    tokens: int | None
    lambda_from: str | None
    trial: Task[Trial]
    scores: Task[Scores]
    planted: Task[PlantedTrial] | None

    def row(self, done: Done) -> Row | None:
        trial, scores = done(self.trial), done(self.scores)
        if trial is None or scores is None:
            return None
        planted = done(self.planted) if self.planted else None
        return Row(self.method, self.title, self.tokens, self.lambda_from, trial, scores, planted)


@dataclass(frozen=True, eq=False, kw_only=True)
class ComparePlan(Plan[Comparison]):
    """`methods` on the first `sizes` tokens of a text, by default on all of them.

    `imported` names other people's vectors, which stand in every size's table. Under the paper's
    `protocol` its own method tunes λ on the end of the text, unless it is among those whose λ was
    `given`.
    """

    selection: Selection
    methods: tuple[Method, ...]
    sizes: tuple[int, ...] = ()
    sets: tuple[Pairs, ...]
    missing: Missing = "zero"
    analogies: Analogies | None = None
    imported: tuple[tuple[str, Task[Vectors]], ...] = ()
    protocol: bool = False
    given: frozenset[Method] = frozenset()
    planted: bool = True

    def __post_init__(self) -> None:
        check_missing(self.missing)
        if not self.methods:
            raise InputError("Give at least one method, as in compare(corpus, ['ppmi', 'cds']).")
        if not self.sets:
            check_plantable(self.selection.frequencies)

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        """The smallest size first, and at each size the ratings before the planted words."""
        tasks: list[Task[Any]] = []
        for rows, shared in self._tables.values():
            tasks += [task for row in rows for task in (row.trial, row.scores)]
            tasks += [shared, *(row.planted for row in rows if row.planted)]
        return list({task.key: task for task in tasks}.values())

    def result(self, done: Done) -> Comparison | None:
        tables = []
        for size, (planned, shared_task) in self._tables.items():
            arrived = [each.row(done) for each in planned]
            rows = tuple(row for row in arrived if row)
            shared = done(shared_task) if len(rows) == len(planned) else None
            if rows:
                tables.append(Ranking(size, rows, shared.scores if shared else ()))
        if not tables:
            return None
        return Comparison(tuple(tables), tuple(self._notices())).made_by(self.provenance)

    def check(self) -> float:
        seconds = 0.0
        for size in reversed(self._sizes):
            frequencies = frequencies_in(size, self.selection.frequencies)
            for method in self._titles:
                trainings = 2.0 if self.planted else 1.0
                if self._tuning(method, size):
                    trainings += trainings_in(method, LAMBDA_SETTING, PAPER_VALUES)[1]
                seconds += check_fit(frequencies, method).seconds * trainings
        return seconds

    @property
    def calls(self) -> list[Call]:
        options = {
            "sizes": self.sizes,
            "pairs": tuple(pairs.name for pairs in self.sets),
            "missing": self.missing,
            "protocol": "paper" if self.protocol else None,
            "analogies": self.analogies.name if self.analogies else None,
            "vectors": tuple(name for name, _ in self.imported),
            "planted": None if self.planted else False,
        }
        return [Call("compare", self.methods, options, flags=("-o", "report.html"))]

    @property
    def procedure(self) -> list[str]:
        sentences = [self.selection.description]
        for method, title in self._titles.items():
            tunings = self._tunings(method)
            sentences += method.procedure(varied=[LAMBDA_SETTING] if tunings else [])
            for tuning in tunings:
                sentences.append(f"For {title} at {tuning.scored:,} tokens, λ was {tuning}.")
        sizes = ", ".join(format_size(size) for size in self._sizes)
        sentences.append(f"Each method was trained on the first {sizes} tokens.")
        sentences += [f"The vectors in {name} were made elsewhere." for name, _ in self.imported]
        if self.planted:
            sentences += planting_procedure(0)
        if self.planted and len(self._sizes) > 1:
            sentences.append(
                "All sizes had the planted words and the candidates of the smallest that allows "
                "the test, and each drew the occurrences from its own text."
            )
        if self.sets:
            sentences += rating_procedure(self.sets, self.missing)
        if self.analogies:
            questions = "The analogies of " + credited(self.analogies.name)
            sentences.append(questions + " were answered by 3CosAdd and 3CosMul.")
        return sentences

    @property
    def _sizes(self) -> list[int]:
        total = self.selection.tokens
        return sorted({min(size, total) for size in self.sizes or [total]})

    @cached_property
    def _titles(self) -> dict[Method, str]:
        """Every method that gets a row."""
        titles = distinct_titles(self.methods)
        if self.protocol:
            for method, title in list(titles.items()):
                as_its_authors = replace(method, **method.authors_settings)
                titles.setdefault(as_its_authors, f"{title}, authors' counts")
        return titles

    def _tuning(self, method: Method, size: int) -> Tuning | None:
        tuned = self.protocol and method.tuned_in_paper and method not in self.given
        return Tuning(size, self.selection.tokens) if tuned else None

    def _tunings(self, method: Method) -> list[Tuning]:
        """One for each size, or none if the method's λ is not to be chosen."""
        tunings = [self._tuning(method, size) for size in self._sizes]
        return [tuning for tuning in tunings if tuning]

    @cached_property
    def _tables(self) -> dict[int, tuple[list[_RowPlan], Task[SharedScores]]]:
        """For each size, its rows and the task that scores them on the pairs that all cover."""
        imported = [self._imported(name, vectors) for name, vectors in self.imported]
        tables = {}
        for size in self._sizes:
            rows = [self._trained(method, size) for method in self._titles] + imported
            trials = tuple(row.trial for row in rows)
            tables[size] = rows, Task(shared_scores, trials, self.sets, pool="quick")
        return tables

    def _imported(self, name: str, vectors: Task[Vectors]) -> _RowPlan:
        trial, scores = self._scored(Task(untimed, vectors, kept=False), local=True)
        return _RowPlan("imported", name, None, None, trial, scores, None)

    def _trained(self, method: Method, size: int) -> _RowPlan:
        text, tuning = self.selection.text, self._tuning(method, size)
        chosen: Method | Task[Method] = method
        lambda_from = None
        if tuning:
            chosen = tuning.task(text, method, self.sets, self.missing)
            lambda_from = str(tuning)
        elif method.has_lambda():
            lambda_from = "given" if method in self.given else "the default"
        start = slice_task(text, Slice.first(size) if size < self.selection.tokens else Slice())
        trial, scores = self._scored(Task(timed_fit, chosen, start, kept=size <= KEPT_UP_TO))
        planted = None
        if self.planted:
            smaller = tuple(other for other in self._sizes if other < size)
            planted = Task(planted_trial, chosen, start, smaller)
        title = self._titles[method]
        return _RowPlan(method.name, title, size, lambda_from, trial, scores, planted)

    def _scored(self, timed: Task[Timed], local: bool = False) -> tuple[Task[Trial], Task[Scores]]:
        trial = Task(examine, timed, self.sets, self.analogies, local=local)
        return trial, Task(trial_scores, trial, self.sets, self.missing, pool="quick")

    def _notices(self) -> list[str]:
        total = self.selection.tokens
        notices = [
            f"The corpus has only {total:,} tokens, so all of it stands in for {format_size(size)}."
            for size in self.sizes
            if size > total
        ]
        caveats = [f"{method.title} {method.caveat}" for method in self.methods if method.caveat]
        notices += dict.fromkeys(caveats)
        for method, title in self._titles.items():
            notices += [
                f"At {format_size(tuning.scored)} tokens, the text that chose λ overlaps the text "
                f"that is scored by {format_size(tuning.overlap)} tokens, which flatters {title}."
                for tuning in self._tunings(method)
                if tuning.overlap
            ]
        return notices


def distinct_titles(methods: Sequence[Method]) -> dict[Method, str]:
    """Each method's title, with the settings that tell it from any namesake."""
    titles: dict[Method, str] = {}
    for method in methods:
        namesakes = [other for other in methods if other.title == method.title]
        differing = [
            rule.spell(getattr(method, name))
            for name, rule in method.rules().items()
            if len({getattr(other, name, None) for other in namesakes}) > 1
        ]
        title = f"{method.title} ({', '.join(differing)})" if differing else method.title
        taken = title in titles.values()  # Values can differ beyond the digits that are shown.
        titles.setdefault(method, f"{title} #{len(titles) + 1}" if taken else title)
    return titles
