"""Why two words are near: the contexts that they share, and the lines of text behind those."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from embedlab.analysis.neighbours.lists import below_minimum
from embedlab.analysis.pipeline import counts_task, vectors_task
from embedlab.analysis.training import MethodPlan
from embedlab.corpus.corpus import Corpus, Line
from embedlab.errors import InputError, UnknownWord
from embedlab.matrix.counts import Counts
from embedlab.matrix.weighting import cells_of
from embedlab.methods.baselines import weighting_of
from embedlab.methods.families.factorised import SvdMethod
from embedlab.result import Result
from embedlab.tasks.call import Call
from embedlab.tasks.task import Task
from embedlab.vectors.vectors import Vectors

LINES = 3
"""Lines of text that an explanation gives for each word with each context."""

NEARLY_ALL = 0.9
"""Of a cosine. Not all of it, since almost any two words also share a "the" somewhere."""


@dataclass(frozen=True)
class SharedContext:
    word: str
    share: float
    """This context's term in the cosine of the two PPMI rows."""
    lines: tuple[Line, ...]
    """Where it stands near the first word, then where it stands near the second."""


@dataclass(frozen=True, repr=False)
class Explanation(Result):
    words: tuple[str, str]
    cosine: float
    """Of the two vectors."""
    ppmi_cosine: float
    """Of the two PPMI rows, before the SVD. All shared contexts' shares add up to it."""
    contexts: tuple[SharedContext, ...]
    one_passage: bool

    @property
    def caveat(self) -> str | None:
        if self.one_passage:
            return (
                "All or nearly all that these words share comes from one passage in which both "
                "stand. That makes them neighbours in the text, not alike in meaning."
            )
        if self.ppmi_cosine == 0:
            return (
                "These words share no context at all. "
                "Only the SVD joins them, through other words that resemble both."
            )
        return None

    @property
    def sentence(self) -> str:
        first, second = self.words
        shared = ", ".join(f"“{context.word}”" for context in self.contexts[:3])
        return (
            f"“{first}” and “{second}” have a cosine of {self.cosine:.3f}, and of "
            f"{self.ppmi_cosine:.3f} before the SVD."
        ) + (f" The contexts that join them most: {shared}." if shared else "")

    def to_frame(self) -> pd.DataFrame:
        rows = [
            (c.word, c.share, as_one_line(c.lines[0]) if c.lines else "") for c in self.contexts
        ]
        return pd.DataFrame(rows, columns=["Context", "Share", "Example"])

    def to_json(self) -> dict[str, Any]:
        return {
            "cosine": self.cosine,
            "ppmi_cosine": self.ppmi_cosine,
            "one_passage": self.one_passage,
            "contexts": [
                {"word": c.word, "share": c.share, "lines": list(map(as_one_line, c.lines))}
                for c in self.contexts
            ],
        }


@dataclass(frozen=True, eq=False)
class ExplainPlan(MethodPlan[Explanation]):
    words: tuple[str, str]
    top: int = 10

    def __post_init__(self) -> None:
        if not all(isinstance(word, str) for word in self.words):
            raise InputError('Name two words, as in explain(corpus, "river", "lake").')

    @property
    def tasks(self) -> list[Task[Any]]:
        text, weighting = self.selection.text, weighting_of(self.method)
        vectors = vectors_task(text, self.method)
        inputs = (text, counts_task(text, weighting), vectors, weighting, self.words, self.top)
        # Never stored: two corpora with the same tokens have one digest, but lines of their own.
        return [Task(explanation, *inputs, kept=False)]

    @property
    def calls(self) -> list[Call]:
        return [Call("explain", self.method, {"top": self.top}, self.words)]


def as_one_line(line: Line) -> str:
    return " ".join(f"{line.before}{line.word}{line.after}".split())


def row_of(counts: Counts, word: str) -> int:
    try:
        return counts.words.index(counts.tokenizer.normalise(word))
    except ValueError:
        raise UnknownWord(f"“{word}” is not in this text, so it has no contexts.") from None


def shares(counts: Counts, method: SvdMethod, first: int, second: int) -> dict[int, float]:
    """Each shared context's term in the cosine of two PPMI rows, largest first."""

    def unit_row(row: int) -> tuple[np.ndarray, np.ndarray]:
        cells = cells_of(counts, row, row + 1)
        weights = method.shifted_pmi(cells)
        positive = weights > 0
        return cells.contexts[positive], weights[positive] / np.linalg.norm(weights[positive])

    (a_contexts, a), (b_contexts, b) = unit_row(first), unit_row(second)
    shared, in_a, in_b = np.intersect1d(a_contexts, b_contexts, True, return_indices=True)
    terms = a[in_a] * b[in_b]
    order = np.argsort(-terms, kind="stable")
    return dict(zip(shared[order].tolist(), terms[order].tolist(), strict=True))


class Surroundings:
    """Every occurrence of one word, with the contexts that it was counted with."""

    def __init__(self, corpus: Corpus, row: int, window: int, vocabulary: int) -> None:
        self.corpus = corpus
        self.positions = np.flatnonzero(corpus.ids == row)
        # Words under the minimum count were taken out before the windows were laid.
        kept = np.flatnonzero(corpus.ids < vocabulary) if vocabulary < len(corpus.words) else None
        steps = np.concatenate([np.arange(-window, 0), np.arange(1, window + 1)])
        if kept is None:
            near = self.positions[:, None] + steps
        else:
            places = np.searchsorted(kept, self.positions)[:, None] + steps
            near = np.where(
                (places >= 0) & (places < len(kept)), kept.take(places, mode="clip"), -1
            )
        document = corpus.borders.searchsorted(self.positions, "right")[:, None]
        inside = (near >= corpus.borders[document - 1]) & (near < corpus.borders[document])
        self.near = near
        self.contexts = np.where(inside, corpus.ids.take(near, mode="clip"), -1)

    def with_any(self, contexts: list[int]) -> np.ndarray:
        """The positions at which the word has one of these contexts."""
        return self.positions[np.isin(self.contexts, contexts).any(axis=1)]

    def outside(self, start: int, stop: int) -> np.ndarray:
        """For each occurrence, whether it lies outside this stretch of the text."""
        return (self.positions < start) | (self.positions >= stop)

    def lines(self, context: int, most: int) -> list[Line]:
        """The source text around the word where it has this context, wide enough to show both."""
        hits = self.contexts == context
        lines = []
        for n in np.flatnonzero(hits.any(axis=1))[:most]:
            position = int(self.positions[n])
            reach = int(abs(self.near[n, hits[n]] - position).min())
            lines.append(self.corpus.context(position, max(8, reach + 3)))
        return lines


def is_one_passage(
    first: Surroundings, second: Surroundings, shared: dict[int, float], window: int
) -> bool:
    """Whether two words owe their `shares` to one stretch of text in which both stand."""
    sparse, dense = sorted((first, second), key=lambda word: len(word.positions))
    if sparse.positions[0] == dense.positions[0] or not shared:
        return False
    centre = sparse.with_any([max(shared, key=shared.__getitem__)])[0]
    places = sparse.positions[abs(sparse.positions - centre) <= 6 * window]
    borders = first.corpus.borders
    document = borders.searchsorted(centre, "right")
    # Two occurrences up to two windows apart see some of the same tokens.
    start = max(places[0] - 2 * window, borders[document - 1])
    stop = min(places[-1] + 2 * window + 1, borders[document])
    if dense.outside(start, stop).all():
        return False
    elsewhere = np.concatenate(
        [word.contexts[word.outside(start, stop)] for word in (sparse, dense)]
    )
    only_here = np.isin(list(shared), elsewhere, invert=True)
    return bool(np.average(only_here, weights=list(shared.values())) >= NEARLY_ALL)


def explanation(
    corpus: Corpus,
    counts: Counts,
    vectors: Vectors,
    method: SvdMethod,
    pair: tuple[str, str],
    top: int,
) -> Explanation:
    for word in pair:
        if too_rare := below_minimum(corpus, word, method.min_count):
            raise UnknownWord(too_rare)
    cosine = vectors.cosine(*pair)
    rows = [row_of(counts, word) for word in pair]
    terms = shares(counts, method, *rows)
    first, second = (Surroundings(corpus, row, method.window, len(counts.words)) for row in rows)
    contexts = tuple(
        SharedContext(counts.words[c], share, (*first.lines(c, LINES), *second.lines(c, LINES)))
        for c, share in list(terms.items())[:top]
    )
    lone = is_one_passage(first, second, terms, method.window)
    return Explanation(pair, cosine, float(sum(terms.values())), contexts, lone)
