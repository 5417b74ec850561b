"""The tasks that lead from a text to vectors."""

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from embedlab.corpus.corpus import Corpus, without_copies
from embedlab.corpus.fields.fields import Field
from embedlab.corpus.procedure import corpus_procedure
from embedlab.corpus.slices import Slice
from embedlab.corpus.source import Source
from embedlab.matrix.counts import Counts, count
from embedlab.matrix.preview import preview_spectrum
from embedlab.matrix.svd import Spectrum
from embedlab.methods.base import CountMethod, Method
from embedlab.methods.families.factorised import SvdMethod
from embedlab.progress import Progress
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors, load

Text: TypeAlias = Corpus | Task[Corpus]
"""A corpus, or the task that will read it."""


@dataclass(frozen=True, eq=False)
class Selection:
    """A text as plans take it, with enough known about it to check a request."""

    text: Text
    frequencies: np.ndarray
    borders: np.ndarray
    language: str
    description: str
    fields: tuple[Field, ...] = ()
    is_copy: np.ndarray | None = None
    """For each document, whether it repeats an earlier one. None if none does."""

    @classmethod
    def of(cls, corpus: Corpus, text: Text | None = None) -> "Selection":
        """With a task as its `text`, the corpus need not stay in memory, or be sent to a worker."""
        is_copy = corpus.is_copy if corpus.report.copies and corpus.is_copy.any() else None
        return cls(
            text=corpus if text is None else text,
            frequencies=corpus.frequencies,
            borders=corpus.borders,
            language=corpus.tokenizer.language,
            description=corpus_procedure(corpus),
            fields=corpus.fields,
            is_copy=is_copy,
        )

    def without_copies(self) -> "Selection":
        """The text for what claims significance. Its `frequencies` stay, as an upper bound."""
        if self.is_copy is None:
            return self
        kept = ~self.is_copy
        return replace(
            self,
            text=Task(without_copies, self.text, kept=False),
            borders=np.append(0, self.document_sizes[kept].cumsum()),
            fields=tuple(field.of(kept) for field in self.fields),
            is_copy=None,
        )

    @property
    def tokens(self) -> int:
        return int(self.frequencies.sum())

    @property
    def document_sizes(self) -> np.ndarray:
        return np.diff(self.borders)


def corpus_task(source: Source, stop_after: int | None = None) -> Task[Corpus]:
    return Task(read, source, stop_after, local=True)


def slice_task(text: Text, part: Slice) -> Text:
    return text if part == Slice() else Task(cut, text, part, kept=False)


def counts_task(text: Text, method: CountMethod) -> Task[Counts]:
    return Task(count, text, method.counting)


def vectors_task(text: Text, method: Method, *, kept: bool = True) -> Task[Vectors]:
    """The converged vectors: what `embedlab train` and every export give."""
    if len(_anchors_up_to(method)) == 1:
        return _from_anchors(text, method, kept)  # The first anchor is that very solve.
    material = counts_task(text, method) if isinstance(method, CountMethod) else text
    return Task(fit, method, material, kept=kept)


def preview_task(text: Text, method: Method, *, kept: bool = True) -> Task[Vectors]:
    """Nearly the same vectors in a fraction of the time, once the anchors beside it are solved."""
    if _anchors_up_to(method):
        return _from_anchors(text, method, kept)
    return vectors_task(text, method, kept=kept)


def is_between_anchors(value: float, anchors: tuple[float, ...]) -> bool:
    """Whether `preview_task` gives an approximation at this value, and not a solve."""
    return value < anchors[-1] and value not in anchors


def _anchors_up_to(method: Method) -> tuple[float, ...]:
    """Up to the first that is not below the method's value. None serve a value past the last."""
    name = method.previewed_setting
    if name is None:
        return ()
    anchors, value = method.rules()[name].anchors, getattr(method, name)
    if value > anchors[-1]:
        return ()
    return anchors[: np.searchsorted(anchors, value) + 1]


def _from_anchors(text: Text, method: Method, kept: bool) -> Task[Vectors]:
    """Each anchor starts from the one before, so no result depends on what was asked for first."""
    assert isinstance(method, SvdMethod) and method.previewed_setting
    counts, matrix = counts_task(text, method), method.weighting(power=0)
    solves: list[Task[Spectrum]] = []
    for anchor in _anchors_up_to(method):
        start = solves[-1] if solves else None
        solves.append(Task(solve, matrix.but(method.previewed_setting, anchor), counts, start))
    spectrum = solves[-1]
    if _anchors_up_to(method)[-1] != getattr(method, method.previewed_setting):
        spectrum = Task(interpolate, matrix, counts, *solves[-2:], kept=False)
    return Task(embed, method, counts, spectrum, kept=kept, pool="quick")


@dataclass(frozen=True)
class VectorFile:
    path: str
    digest: str
    """Of the file's bytes; or the id of its upload, which never changes."""
    uploads: tuple[str, ...] = ()


def import_task(file: VectorFile) -> Task[Vectors]:
    """Other people's vectors, so that a large text file is parsed only once."""
    return Task(imported, file, local=True)


def read(source: Source, stop_after: int | None, progress: Progress) -> Corpus:
    return source.read(progress, stop_after)


def cut(corpus: Corpus, part: Slice) -> Corpus:
    return part.apply(corpus)


def fit(method: Method, material: Counts | Corpus, progress: Progress) -> Vectors:
    return method.fit(material, progress)


def solve(
    method: SvdMethod, counts: Counts, start: Spectrum | None, progress: Progress
) -> Spectrum:
    return method.solve(counts, start, progress)


def interpolate(
    method: SvdMethod, counts: Counts, below: Spectrum, above: Spectrum, progress: Progress
) -> Spectrum:
    matrix = method.weigh(counts.in_single_precision())
    return preview_spectrum(matrix, method.svd_dim, below, above, progress)


def embed(method: SvdMethod, counts: Counts, spectrum: Spectrum) -> Vectors:
    return method.embed(counts, spectrum)


def imported(file: VectorFile, progress: Progress) -> Vectors:
    return load(file.path, progress)
