"""Plan a comparison of methods at several sizes, and gather as much of it as has arrived."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from embedlab.analysis.budget import check_fit, estimate
from embedlab.analysis.protocol import PAPER_VALUES, Tuning
from embedlab.analysis.standings import Comparison, Row, Standings
from embedlab.analysis.sweep import trainings_in
from embedlab.analysis.tasks import Task
from embedlab.analysis.training import Text, sliced
from embedlab.analysis.trials import (
    SharedScores,
    Timed,
    Trial,
    examine,
    shared_scores,
    timed_fit,
    trial_scores,
    untimed,
)
from embedlab.corpus.corpus import Corpus
from embedlab.corpus.slices import Slice, format_size
from embedlab.evaluation.analogy_files import Analogies
from embedlab.evaluation.pairs import Pairs
from embedlab.evaluation.scores import Missing, Scores
from embedlab.methods.base import Method
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.subword import Subword
from embedlab.vectors.vectors import Vectors

KEPT_UP_TO = 4_000_000
"""Vectors from up to this many tokens are stored, so that a new test set needs no training."""


@dataclass(frozen=True)
class _Entry:
    method: str
    title: str
    tokens: int | None
    lambda_from: str | None
    trial: Task[Trial]
    scores: Task[Scores]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """`methods` on the first `sizes` tokens of a `text` that has `total` tokens.

    `imported` names other people's vectors, which stand in every size's table. `given` names the
    methods whose λ the user chose. Unless it is one, with `tuned` the Dirichlet method takes its λ
    by the paper's protocol.
    """

    text: Text
    total: int
    methods: tuple[Method, ...]
    sizes: tuple[int, ...]
    sets: tuple[Pairs, ...]
    missing: Missing = "zero"
    analogies: Analogies | None = None
    imported: tuple[tuple[str, Task[Vectors]], ...] = ()
    tuned: bool = False
    given: frozenset[str] = frozenset()

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        """Everything that `gather` can use, the smallest size first."""
        tasks: list[Task[Any]] = []
        for entries, shared in self._tables.values():
            tasks += [task for entry in entries for task in (entry.trial, entry.scores)]
            tasks.append(shared)
        return list({task.key: task for task in tasks}.values())

    @property
    def actual_sizes(self) -> list[int]:
        return sorted({min(size, self.total) for size in self.sizes})

    def gather(self, results: Sequence[Any]) -> Comparison:
        """`results` are those of `tasks`, with None for any that has not arrived."""
        done = {task.key: result for task, result in zip(self.tasks, results, strict=True)}
        tables = []
        for size, (entries, sharing) in self._tables.items():
            rows = tuple(row for entry in entries if (row := _row(entry, done)))
            shared = done[sharing.key] if len(rows) == len(entries) else None
            if rows:
                tables.append(Standings(size, rows, shared.scores if shared else ()))
        return Comparison(tuple(tables), tuple(self._notices()))

    def check_fit(self, corpus: Corpus) -> None:
        """Refuse now what would run out of memory later. `corpus` is the text, once it is read."""
        largest = corpus.first(self.actual_sizes[-1])
        for method in self.methods:
            check_fit(largest, method)

    def seconds(self, corpus: Corpus) -> float:
        """Roughly how long it all takes on this machine."""
        seconds = 0.0
        for size in self.actual_sizes:
            frequencies = corpus.first(size).frequencies
            for method in self.methods:
                _, sweep = trainings_in(method, "smoothing", PAPER_VALUES)
                trainings = 1 + sweep if self._tuning(method, size) else 1
                seconds += estimate(frequencies, method).seconds * trainings
        return seconds

    def _tuning(self, method: Method, size: int) -> Tuning | None:
        if self.tuned and method.name == Dirichlet.name and method.name not in self.given:
            return Tuning(size, self.total)
        return None

    @cached_property
    def _tables(self) -> dict[int, tuple[list[_Entry], Task[SharedScores]]]:
        guests = [
            self._entry("imported", name, None, None, Task(untimed, vectors, kept=False))
            for name, vectors in self.imported
        ]
        tables = {}
        for size in self.actual_sizes:
            entries = [self._trained(method, size) for method in self.methods] + guests
            trials = tuple(entry.trial for entry in entries)
            tables[size] = entries, Task(shared_scores, trials, self.sets, lane="quick")
        return tables

    def _trained(self, method: Method, size: int) -> _Entry:
        chosen: Method | Task[Dirichlet] = method
        origin = None
        if isinstance(method, Dirichlet):
            origin = "given" if method.name in self.given else "the default"
            if tuning := self._tuning(method, size):
                chosen, origin = (
                    tuning.task(self.text, method, self.sets, self.missing),
                    str(tuning),
                )
        start = sliced(self.text, Slice.first(size) if size < self.total else Slice())
        timed = Task(timed_fit, chosen, start, kept=size <= KEPT_UP_TO)
        return self._entry(method.name, method.title, size, origin, timed)

    def _entry(
        self, method: str, title: str, tokens: int | None, origin: str | None, timed: Task[Timed]
    ) -> _Entry:
        trial = Task(examine, timed, self.sets, self.analogies, local=tokens is None)
        scores = Task(trial_scores, trial, self.sets, self.missing, lane="quick")
        return _Entry(method, title, tokens, origin, trial, scores)

    def _notices(self) -> list[str]:
        notices = [
            f"The corpus has only {self.total:,} tokens, so all of it stands in for "
            f"{format_size(size)}."
            for size in self.sizes
            if size > self.total
        ]
        if any(isinstance(method, Subword) for method in self.methods):
            notices.append(
                f"{Subword.title} is from neither paper. Its defaults, such as a wider window and "
                "more dimensions, were chosen on half the pairs of the English sets, while the "
                "others keep their authors' settings. docs/beyond-the-papers.md has its held-out "
                "scores."
            )
        tunings = (self._tuning(m, size) for size in self.actual_sizes for m in self.methods)
        return notices + [
            f"At {format_size(tuning.scored)} tokens, the text that chose λ overlaps the text that "
            f"is scored by {format_size(tuning.overlap)} tokens, which flatters {Dirichlet.title}."
            for tuning in tunings
            if tuning and tuning.overlap
        ]


def _row(entry: _Entry, done: Mapping[str, Any]) -> Row | None:
    trial, scores = done[entry.trial.key], done[entry.scores.key]
    if trial is None or scores is None:
        return None
    return Row(entry.method, entry.title, entry.tokens, entry.lambda_from, trial, scores)
