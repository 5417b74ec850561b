"""How a word's neighbours differ between two sets of vectors, or along λ."""

import copy
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from embedlab.corpus.corpus import Corpus
from embedlab.errors import EmbedlabError, UnknownWord
from embedlab.tasks.task import Task
from embedlab.vectors.stems import looks_alike
from embedlab.vectors.vectors import Vectors, top_rows

NEAREST = 10
MOST_BROWSED = 2000


@dataclass(frozen=True)
class Filter:
    """Which words may be neighbours."""

    least: int = 1
    most: int | None = None
    hide_stem: bool = False

    def too_rare(self, seen: np.ndarray) -> np.ndarray:
        """Other people's vectors have words that are seen 0 times here, and 1 means no limit."""
        return (seen < self.least) & (self.least > 1)

    def __str__(self) -> str:
        if self.most is not None:
            span = f"{self.least:,} to " * (self.least < self.most)
            words = f"words seen {span}{self.most:,}×"
        else:
            words = f"words seen {self.least:,}× or more" if self.least > 1 else "all words"
        return words + " that do not share its stem" * self.hide_stem


@dataclass(frozen=True)
class Query:
    word: str
    top: int
    allowed: Filter
    sentences: tuple[str, ...] = ()
    """Pasted, for a word that the vocabulary lacks."""


def similarities(vectors: Vectors, query: Query) -> np.ndarray:
    """The cosine of each word that is allowed, and -inf for the rest."""
    word, allowed = query.word, query.allowed
    cosines = vectors.similarities(word, query.sentences or None)
    if vectors.frequencies is not None:
        most = np.inf if allowed.most is None else allowed.most
        cosines[allowed.too_rare(vectors.frequencies) | (vectors.frequencies > most)] = -np.inf
    if allowed.hide_stem:  # Only the nearest can reach a table, so only they are looked at.
        row = vectors.row(word)
        form = word if row is None else vectors.words[row]
        kin = [near for near in top_rows(cosines, 1000) if looks_alike(form, vectors.words[near])]
        cosines[kin] = -np.inf
    return cosines


def with_counts(theirs: Vectors, ours: Vectors) -> Vectors:
    """Vectors that lack counts get those of our text, so that one filter serves both."""
    if theirs.frequencies is not None:
        return theirs
    rows, seen, counted = theirs.rows(ours.words), np.zeros(len(theirs), int), copy.copy(theirs)
    seen[rows[rows >= 0]] = ours.seen[rows >= 0]
    object.__setattr__(counted, "frequencies", seen)  # `replace` would check the matrix again.
    return counted


def below_minimum(corpus: Corpus, word: str, min_count: int) -> str:
    """Why a word of the text is not in the vocabulary; empty if that is not the case."""
    seen = corpus.count_of(word) if min_count > 1 else 0
    return (
        f"“{word}” is seen {seen:,}×, which is below the minimum count of {min_count:,}, so no "
        f"vector was trained for it. Lower the minimum count to {seen:,}."
    ) * (0 < seen < min_count)


def ranks_task(vectors: Task[Vectors], query: Query, others: Sequence[str]) -> Task[np.ndarray]:
    return Task(ranks, vectors, query, tuple(others), pool="quick")


def ranks(vectors: Vectors, query: Query, others: Sequence[str]) -> np.ndarray:
    """Each of the others' place among the word's neighbours, from 1; NaN if it has none."""
    places = np.full(len(others), np.nan)
    with suppress(EmbedlabError):
        cosines = similarities(vectors, query)
        for n, row in enumerate(vectors.rows(others)):
            if row >= 0 and np.isfinite(own := cosines[row]):  # Ties go to the earlier row.
                places[n] = 1 + np.count_nonzero(cosines > own) + np.sum(cosines[:row] == own)
    return places


@dataclass(frozen=True)
class Listing:
    """A word's nearest words. It is empty if the word has no vector."""

    words: tuple[str, ...] = ()
    cosines: tuple[float, ...] = ()
    seen: tuple[int, ...] | None = None
    rises: tuple[int | None, ...] | None = None
    """The places that each has gained since other vectors."""
    hidden: int = 0
    """How many words are nearer than the last of these, but seen too seldom to be listed."""

    @property
    def columns(self) -> dict[str, Sequence[Any]]:
        ranks = range(1, len(self.words) + 1)
        given = (ranks, self.words, self.cosines, self.seen, self.rises)
        named = zip(("Rank", "Word", "Cosine", "Seen", "Rise"), given, strict=True)
        return {name: values for name, values in named if values is not None}

    def to_frame(self) -> pd.DataFrame:
        frame = pd.DataFrame(self.columns)
        return frame if self.rises is None else frame.astype({"Rise": "Int64"})


def listing(vectors: Vectors, query: Query, before: Vectors | None = None) -> Listing:
    try:
        cosines = similarities(vectors, replace(query, allowed=replace(query.allowed, least=1)))
    except EmbedlabError:
        return Listing()
    seen = vectors.frequencies
    rare = np.zeros(len(vectors), bool) if seen is None else query.allowed.too_rare(seen)
    rows = top_rows(np.where(rare, -np.inf, cosines), query.top)
    words, rises = tuple(vectors.words[row] for row in rows), None
    if before is not None:
        gains = ranks(before, query, words) - np.arange(1, len(rows) + 1)
        rises = tuple(None if np.isnan(gain) else int(gain) for gain in gains)
    last = cosines[rows[-1]] if len(rows) == query.top else -np.inf
    counts = None if seen is None else tuple(seen[rows].tolist())
    hidden = int(np.count_nonzero(cosines[rare] > last))
    return Listing(words, tuple(cosines[rows].tolist()), counts, rises, hidden)


def word_list_table(vectors: Vectors, words: Sequence[str], query: Query) -> pd.DataFrame:
    """A row for each neighbour of each word, and a note for a word that has none."""
    tables = []
    for word in words:
        try:
            vectors[word]
            found = listing(vectors, replace(query, word=word, sentences=()))
            table = found.to_frame().rename(columns={"Word": "Neighbour"})
        except UnknownWord as error:
            table = pd.DataFrame({"Note": [str(error)]})
        tables.append(table.assign(Word=word))
    joined = pd.concat(tables, ignore_index=True).convert_dtypes()
    return joined[
        [c for c in ("Word", "Rank", "Neighbour", "Cosine", "Seen", "Note") if c in joined]
    ]


def nearest_rows(
    vectors: Vectors, rows: np.ndarray, top: int = NEAREST, among: int | None = None
) -> np.ndarray:
    """The rows of each given row's nearest words, best first, shape (len(rows), top).

    `among` limits them to so many leading rows, which are the most frequent words.
    """
    unit = vectors.matrix / np.where(vectors.usable, vectors.norms, 1).astype(np.float32)[:, None]
    unusable = np.flatnonzero(~vectors.usable[:among])
    top = max(1, min(top, len(unit[:among]) - len(unusable) - 1))
    nearest = np.empty((len(rows), top), np.intp)
    for start in range(0, len(rows), 128):
        batch = rows[start : start + 128]
        for n, cosines in enumerate(unit[batch] @ unit[:among].T):
            cosines[unusable] = cosines[batch[n] : batch[n] + 1] = -np.inf
            floor = np.partition(cosines[:4096], -top)[-top]  # A cheap bound that few others pass.
            near = np.flatnonzero(cosines >= floor)
            nearest[start + n] = near[np.argsort(-cosines[near], kind="stable")[:top]]
    return nearest


def share_kept(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """For two tables of nearest rows, the share of each word's neighbours that is in both."""
    if not before.shape[1]:  # A lone word has no neighbour to lose.
        return np.ones(len(before))
    return (before[:, :, None] == after[:, None, :]).any(axis=2).mean(axis=1)


@dataclass(frozen=True, eq=False)
class Changes:
    """Rare words, those whose neighbours changed most first."""

    words: tuple[str, ...]
    seen: np.ndarray
    kept: np.ndarray
    before: tuple[str, ...]
    after: tuple[str, ...]
    among: int

    def to_frame(self) -> pd.DataFrame:
        columns = ("Word", "Seen", "Neighbours kept", "Nearest before", "Nearest after")
        values = (self.words, self.seen, self.kept, self.before, self.after)
        return pd.DataFrame(dict(zip(columns, values, strict=True)))


def changes_task(
    before: Task[Vectors], after: Task[Vectors], least: int, most: int
) -> Task[Changes]:
    return Task(changes, before, after, least, most)


def changes(before: Vectors, after: Vectors, least: int, most: int) -> Changes:
    """A seeded sample of the words seen `least` to `most` times. Both have one vocabulary."""
    seen = after.seen
    rare = np.flatnonzero((seen >= least) & (seen <= most) & before.usable & after.usable)
    rows = np.sort(np.random.default_rng(0).permutation(rare)[:MOST_BROWSED])
    old, new = nearest_rows(before, rows), nearest_rows(after, rows)
    kept = share_kept(old, new)
    order = np.argsort(kept, kind="stable")

    def listed(nearest: np.ndarray) -> tuple[str, ...]:
        return tuple(", ".join(after.words[row] for row in near[:4]) for near in nearest[order])

    words = tuple(after.words[row] for row in rows[order])
    return Changes(words, seen[rows[order]], kept[order], listed(old), listed(new), len(rare))


def pairs_to_rate(vectors: Vectors, pairs: int = 300) -> list[tuple[str, str]]:
    """Pairs for a person to rate: words with a near neighbour, a distant one or any other word.

    Pairs drawn at random alone would nearly all be unrelated, and so would tell nothing apart.
    """
    random = np.random.default_rng(0)
    rows = np.flatnonzero(vectors.usable & (vectors.seen >= 5))
    rows = rows[len(rows) // 30 :]  # The most frequent words are mostly grammar.
    rows = rows if len(rows) > 20 else np.flatnonzero(vectors.usable)
    found = []
    for n, row in enumerate(random.permutation(rows)[:pairs]):
        others = rows[rows != row]
        ranked = others[np.argsort(-vectors.similarities(vectors.words[row])[others])]
        found.append(
            (vectors.words[row], vectors.words[random.choice(ranked[: (3, 50, None)[n % 3]])])
        )
    return found
