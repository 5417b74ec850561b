"""Plan a comparison of methods at several sizes, and gather as much of it as has arrived."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from embedlab.analysis.comparison.protocol import PAPER_VALUES, Tuning
from embedlab.analysis.comparison.standings import Comparison, Row, Standings
from embedlab.analysis.comparison.trials import (
    Probe,
    SharedScores,
    Timed,
    Trial,
    examine,
    probe,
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
from embedlab.tasks.plan import Done, Plan, all_done
from embedlab.tasks.task import Task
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
    probe: Task[Probe] | None

    def row(self, done: Done) -> Row | None:
        if (found := all_done([self.trial, self.scores], done)) is None:
            return None
        trial, scores = found
        probed = done(self.probe) if self.probe else None
        return Row(self.method, self.title, self.tokens, self.lambda_from, trial, scores, probed)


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
        for entries, shared in self._tables.values():
            tasks += [task for entry in entries for task in (entry.trial, entry.scores)]
            tasks += [shared, *(entry.probe for entry in entries if entry.probe)]
        return list({task.key: task for task in tasks}.values())

    def result(self, done: Done) -> Comparison | None:
        tables = []
        for size, (entries, sharing) in self._tables.items():
            if rows := tuple(row for entry in entries if (row := entry.row(done))):
                shared = done(sharing) if len(rows) == len(entries) else None
                tables.append(Standings(size, rows, shared.scores if shared else ()))
        comparison = Comparison(tuple(tables), tuple(self._notices()))
        return comparison.made_by(self.provenance) if tables else None

    def check(self) -> float:
        seconds = 0.0
        for size in reversed(self._sizes):
            frequencies = frequencies_in(size, self.selection.frequencies)
            for method in self._titles:
                trainings = 1.0 + self.planted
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
        sentences, sizes = [self.selection.description], ", ".join(map(format_size, self._sizes))
        for method, title in self._titles.items():
            tunings = [tuning for size in self._sizes if (tuning := self._tuning(method, size))]
            sentences += method.procedure(varied=[LAMBDA_SETTING] if tunings else [])
            sentences += [f"For {title} at {t.scored:,} tokens, λ was {t}." for t in tunings]
        sentences.append(f"Each method was trained on the first {sizes} tokens.")
        sentences += [f"The vectors in {name} were made elsewhere." for name, _ in self.imported]
        sentences += planting_procedure(0) if self.planted else []
        sentences += rating_procedure(self.sets, self.missing) if self.sets else []
        if self.analogies:
            questions = "The analogies of " + credited(self.analogies.name)
            sentences.append(questions + " were answered by 3CosAdd and 3CosMul.")
        return sentences

    @property
    def _sizes(self) -> list[int]:
        return sorted({min(size, self.selection.tokens) for size in self.sizes or [2**62]})

    @cached_property
    def _titles(self) -> dict[Method, str]:
        """Every method that gets a row."""
        titles = distinct_titles(self.methods)
        for method, title in list(titles.items()) if self.protocol else ():
            titles.setdefault(
                replace(method, **method.authors_settings), f"{title}, authors' counts"
            )
        return titles

    def _tuning(self, method: Method, size: int) -> Tuning | None:
        tuned = self.protocol and method.tuned_in_paper and method not in self.given
        return Tuning(size, self.selection.tokens) if tuned else None

    @cached_property
    def _tables(self) -> dict[int, tuple[list[_Entry], Task[SharedScores]]]:
        guests = [
            _Entry("imported", name, None, None, *self._scored(timed, local=True), None)
            for name, vectors in self.imported
            for timed in [Task(untimed, vectors, kept=False)]
        ]
        tables = {}
        for size in self._sizes:
            entries = [self._trained(method, size) for method in self._titles] + guests
            trials = tuple(entry.trial for entry in entries)
            tables[size] = entries, Task(shared_scores, trials, self.sets, pool="quick")
        return tables

    def _trained(self, method: Method, size: int) -> _Entry:
        text, origin = self.selection.text, None
        chosen: Method | Task[Method] = method
        if tuning := self._tuning(method, size):
            chosen, origin = tuning.task(text, method, self.sets, self.missing), str(tuning)
        elif method.added_count is not None:
            origin = "given" if method in self.given else "the default"
        start = slice_task(text, Slice.first(size) if size < self.selection.tokens else Slice())
        trial, scores = self._scored(Task(timed_fit, chosen, start, kept=size <= KEPT_UP_TO))
        probed = Task(probe, chosen, start) if self.planted else None
        return _Entry(method.name, self._titles[method], size, origin, trial, scores, probed)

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
        notices += dict.fromkeys(f"{m.title} {m.caveat}" for m in self.methods if m.caveat)
        return notices + [
            f"At {format_size(size)} tokens, the text that chose λ overlaps the text that is "
            f"scored by {format_size(tuning.overlap)} tokens, which flatters {title}."
            for size in self._sizes
            for method, title in self._titles.items()
            if (tuning := self._tuning(method, size)) and tuning.overlap
        ]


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
        title = method.title + (f" ({', '.join(differing)})" if differing else "")
        taken = title in titles.values()  # Values can differ beyond the digits that are shown.
        titles.setdefault(method, f"{title} #{len(titles) + 1}" if taken else title)
    return titles
