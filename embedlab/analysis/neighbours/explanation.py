"""Why two words are near: what their cosine is made of, and what they share in the text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from embedlab.analysis.neighbours.evidence import (
    Surroundings,
    as_one_line,
    is_one_passage,
    row_of,
    shares,
)
from embedlab.analysis.neighbours.lists import below_minimum
from embedlab.analysis.pipeline import counts_task, vectors_task
from embedlab.analysis.training import MethodPlan
from embedlab.corpus.corpus import Corpus, Line
from embedlab.errors import InputError, UnknownWord
from embedlab.matrix.counts import Counts
from embedlab.methods.base import Method
from embedlab.methods.baselines import weighting_of
from embedlab.methods.ppmi import Ppmi
from embedlab.result import Result
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, all_done
from embedlab.tasks.task import Task
from embedlab.vectors.shares import cosine_shares
from embedlab.vectors.stems import looks_alike
from embedlab.vectors.vectors import Vectors
from embedlab.wording import counted, listed_with_and

LINES = 3
"""Lines of text that an explanation gives for each word with each context."""

NOTICEABLE = 0.1
"""A cosine, or a part of one, that is smaller than this is not said to join two words."""

FAINT = 0.01
"""Below this cosine of two PPMI rows, their shared contexts are taken to be chance."""

CROWDED = 0.7
"""If a word has this cosine with half of all words, the reader is told that it means little."""


@dataclass(frozen=True)
class SharedContext:
    word: str
    share: float
    """This context's term in the cosine of the two PPMI rows."""
    lines: tuple[Line, ...]
    """Where it stands near the first word, then where it stands near the second."""


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Result):
    """Why two words are near. `embedlab.explain` returns it.

    Attributes
    ----------
    words : tuple of str
        The two words, as they were given.
    cosine : float
        The cosine of their vectors.
    typical_cosine : float
        The first word's median cosine with all other words.
    parts : dict
        How much of it comes from `contexts`, `adjacent words` and `spelling`, adding up to it.
        It is empty unless the method makes its vectors from several sources.
    ppmi_cosine : float
        The cosine of their PPMI rows, which measures what they share in the text.
    contexts : tuple
        The strongest shared contexts. Each has a `word`, its `share` of `ppmi_cosine`, and `lines`.
    all_contexts : pandas.DataFrame
        Every shared context, with its count and its share without and with smoothing.
    one_passage : bool
        Whether nearly all that they share comes from one passage in which both stand.
    spelled_alike : bool
        Whether they start alike or share a long run of letters.
    method : Method
        The method that made the vectors.

    Examples
    --------
    >>> why = embedlab.explain("toy", "tea", "coffee", embedlab.Blend(dim=20))
    >>> list(why.parts)
    ['contexts', 'adjacent words', 'spelling']
    >>> abs(sum(why.parts.values()) - why.cosine) < 0.001
    True
    """

    words: tuple[str, str]
    cosine: float
    typical_cosine: float
    parts: dict[str, float]
    ppmi_cosine: float
    contexts: tuple[SharedContext, ...]
    all_contexts: pd.DataFrame
    one_passage: bool
    spelled_alike: bool
    method: Method

    @property
    def sentence(self) -> str:
        """The cosine, what it is made of, and the contexts that count most."""
        first, second = self.words
        sentence = f"“{first}” and “{second}” have a cosine of {self.cosine:z.3f}"
        if self.parts:
            largest_first = sorted(self.parts.items(), key=lambda part: -part[1])
            parts = [f"{size:z.3f} from {source}" for source, size in largest_first]
            sentence += f": {listed_with_and(parts)}"
        elif self._is_compressed_ppmi:
            sentence += f", and of {self.ppmi_cosine:.3f} before the SVD"
        if not self.contexts or self.ppmi_cosine < FAINT or self._is_mostly_spelling:
            return f"{sentence}."
        strongest = ", ".join(f"“{context.word}”" for context in self.contexts[:3])
        return f"{sentence}. What they share most in the text: {strongest}."

    @property
    def background(self) -> str:
        """How the method arrives at a cosine, and what the contexts' shares have to do with it."""
        origin = self.method.cosine_origin
        number = int((self.all_contexts["Share"] > 0).sum())
        if not number:
            return origin
        shared = counted(number, "shared context")
        if self._is_compressed_ppmi:
            return f"{origin} Before the SVD, the cosine is the sum of the shares of {shared}."
        return (
            f"{origin} The cosine cannot be traced to single contexts, so the evidence comes "
            f"from the words' PPMI rows. These have a cosine of {self.ppmi_cosine:.3f}, from "
            f"{shared}."
        )

    @property
    def caveat(self) -> str | None:
        """A reason not to take the two words for alike in meaning, if there is one."""
        reasons = [reason for reason in (self._weak_evidence, self._weak_cosine) if reason]
        return " ".join(reasons) or None

    def to_frame(self) -> pd.DataFrame:
        """A row for each of `contexts`, with its share and one line of the text."""
        rows = []
        for context in self.contexts:
            example = as_one_line(context.lines[0]) if context.lines else ""
            rows.append((context.word, context.share, example))
        return pd.DataFrame(rows, columns=["Context", "Share", "Example"])

    def to_json(self) -> dict[str, Any]:
        """What `embedlab explain --json` prints."""
        return {
            "cosine": self.cosine,
            "parts": self.parts,
            "ppmi_cosine": self.ppmi_cosine,
            "one_passage": self.one_passage,
            "spelled_alike": self.spelled_alike,
            "contexts": [
                {"word": c.word, "share": c.share, "lines": list(map(as_one_line, c.lines))}
                for c in self.contexts
            ],
        }

    @property
    def _weak_cosine(self) -> str | None:
        typical = (
            f"“{self.words[0]}” has a cosine of about {self.typical_cosine:z.2f} or more with half "
            "of all words."
        )
        if self.typical_cosine >= CROWDED:
            return f"A high cosine means little here: {typical}"
        if self.cosine < self.typical_cosine + NOTICEABLE:
            return f"The two are hardly nearer than words picked at random: {typical}"
        return None

    @property
    def _weak_evidence(self) -> str | None:
        if self._is_mostly_spelling:
            if self.spelled_alike:
                cause = "They may be forms of one word, or merely look alike."
            else:
                cause = "Each takes much of its vector from other words that are spelled like it."
            return f"Spelling joins these words more than the text does. {cause}"
        largest_part = max(self.parts, key=self.parts.__getitem__, default=None)
        if self.spelled_alike and largest_part == "spelling":
            return "These words are spelled alike, and spelling is their cosine's largest part."
        if self.spelled_alike and self.method.uses_spelling and not self.parts:
            return (
                f"These words are spelled alike, and {self.method.title} makes vectors from "
                "spelling. They would be near even if the text used them differently."
            )
        if self.one_passage:
            return (
                "All or nearly all that these words share in the text comes from one passage in "
                "which both stand. That does not show that they are alike in meaning."
            )
        if self.ppmi_cosine < FAINT:
            if self._is_compressed_ppmi:
                cause = "the SVD, through other words that resemble both"
            elif self.method.uses_spelling:
                cause = "contexts that resemble each other, from spelling, or from chance"
            else:
                cause = "contexts that resemble each other, or from chance"
            amount = "almost no" if self.ppmi_cosine else "no"
            return f"These words share {amount} context. Any nearness comes from {cause}."
        return None

    @property
    def _is_compressed_ppmi(self) -> bool:
        """Whether nothing but the SVD lies between the PPMI rows and the vectors."""
        return self.method.compresses_ppmi and not (self.parts or self.method.uses_spelling)

    @property
    def _is_mostly_spelling(self) -> bool:
        return self.parts.get("spelling", 0) > max(self.cosine / 2, NOTICEABLE)


@dataclass(frozen=True, eq=False)
class ExplainPlan(MethodPlan[Explanation]):
    """Its result is never stored. It is quick to make, and it quotes the source text, which may
    differ between two corpora that have the same tokens and therefore the same key.
    """

    words: tuple[str, str]
    top: int = 10

    def __post_init__(self) -> None:
        if not all(isinstance(word, str) for word in self.words):
            raise InputError('Name two words, as in explain(corpus, "river", "lake").')

    @cached_property
    def tasks(self) -> list[Task[Any]]:
        """The counts, the vectors and, unless it is in memory already, the corpus."""
        text = self.selection.text
        tasks = [counts_task(text, weighting_of(self.method)), vectors_task(text, self.method)]
        return [*tasks, text] if isinstance(text, Task) else tasks

    def result(self, done: Done) -> Explanation | None:
        found = all_done(self.tasks, done)
        if found is None:
            return None
        counts, vectors = found[:2]
        text = self.selection.text
        corpus = found[2] if isinstance(text, Task) else text
        return explanation(corpus, counts, vectors, self.method, self.words, self.top)

    @property
    def calls(self) -> list[Call]:
        return [Call("explain", self.method, {"top": self.top}, self.words)]


def explanation(
    corpus: Corpus,
    counts: Counts,
    vectors: Vectors,
    method: Method,
    pair: tuple[str, str],
    top: int,
) -> Explanation:
    for word in pair:
        too_rare = below_minimum(corpus, word, method.min_count)
        if too_rare:
            raise UnknownWord(too_rare)
    cosine = vectors.cosine(*pair)
    rows = [row_of(counts, word) for word in pair]
    weighting = weighting_of(method)
    terms = shares(counts, weighting, *rows)
    unsmoothed_terms = shares(counts, Ppmi.like(weighting), *rows)

    first, second = (Surroundings(corpus, row, method.window, len(counts.words)) for row in rows)
    contexts = []
    for context in list(terms)[:top]:
        lines = (*first.lines(context, LINES), *second.lines(context, LINES))
        contexts.append(SharedContext(counts.words[context], terms[context], lines))
    return Explanation(
        words=pair,
        cosine=cosine,
        typical_cosine=_typical_cosine(vectors, pair[0]),
        parts=cosine_shares(vectors, *rows),
        ppmi_cosine=float(sum(terms.values())),
        contexts=tuple(contexts),
        all_contexts=_context_table(counts, unsmoothed_terms, terms),
        one_passage=is_one_passage(first, second, terms, method.window),
        spelled_alike=looks_alike(*(counts.words[row] for row in rows)),
        method=method,
    )


def _typical_cosine(vectors: Vectors, word: str) -> float:
    cosines = vectors.similarities(word)
    others = cosines[np.isfinite(cosines)]
    return float(np.median(others)) if len(others) else 0.0


def _context_table(
    counts: Counts, unsmoothed: dict[int, float], smoothed: dict[int, float]
) -> pd.DataFrame:
    """The contexts with the largest shares come first, and last those that smoothing removed."""
    contexts = list(smoothed | unsmoothed)
    return pd.DataFrame(
        {
            "Context": [counts.words[context] for context in contexts],
            "Seen": counts.frequencies[contexts],
            "No smoothing": [unsmoothed.get(context, 0.0) for context in contexts],
            "Share": [smoothed.get(context, 0.0) for context in contexts],
        }
    )
