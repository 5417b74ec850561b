"""The tasks behind one row of a comparison: train against the clock, measure, score."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from embedlab.analysis.scoring import Cosines, on_shared_pairs, pair_cosines, planted_scores
from embedlab.corpus.corpus import Corpus
from embedlab.errors import InputError
from embedlab.evaluation.analogies import AnalogyScores, score_analogies
from embedlab.evaluation.datasets.analogy_files import Analogies
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.planted import choose_planting, plant, why_too_small
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.evaluation.scores import Missing, Scores, score
from embedlab.matrix.counts import count
from embedlab.methods.base import CountMethod, Method
from embedlab.progress import Progress, silent
from embedlab.vectors.vectors import Vectors

WARM_UP_TOKENS = 3000


@dataclass(frozen=True, eq=False)
class Timed:
    """Vectors, and how long they took to train."""

    vectors: Vectors
    seconds: float | None
    """None for vectors that were made elsewhere."""


@dataclass(frozen=True, eq=False)
class Trial:
    """All that a comparison keeps of a set of vectors."""

    settings: dict[str, Any]
    seconds: float | None
    cosines: tuple[np.ndarray, ...]
    analogies: AnalogyScores | None
    notices: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class PlantedTrial:
    """One row in the planted-word test."""

    scores: PlantedScores | None
    notices: tuple[str, ...] = ()
    """Why there are no scores, or what to know about them."""


@dataclass(frozen=True, eq=False)
class SharedScores:
    """Each trial's scores on the pairs that all cover. Empty if all cover the same pairs anyway."""

    scores: tuple[Scores, ...]


def timed_fit(method: Method, corpus: Corpus, progress: Progress) -> Timed:
    """From tokens to vectors. The counting is not shared, so that every method pays for its own."""

    def report(stage: str, done: float) -> None:
        progress(f"{stage} for {method.name}", 0 if stage == "Counting" else done)

    if len(corpus) > WARM_UP_TOKENS:
        with suppress(InputError):  # Importing and compiling are no part of a method's time.
            _fit(replace(method, min_count=1), corpus.first(WARM_UP_TOKENS), silent)
    start = time.perf_counter()
    vectors = _fit(method, corpus, report)
    return Timed(vectors, time.perf_counter() - start)


def planted_trial(
    method: Method, corpus: Corpus, smaller_sizes: tuple[int, ...], progress: Progress
) -> PlantedTrial:
    """The test with the words of the smallest size that has enough, so that all sizes share them.

    One size may be too small to plant in, which is no reason to give up the others.
    """
    reason = why_too_small(corpus.frequencies)
    if reason:
        return PlantedTrial(None, (reason,))
    starts = (corpus.first(size) for size in smaller_sizes)
    smallest = next((start for start in starts if not why_too_small(start.frequencies)), corpus)
    planting = choose_planting(corpus, words_from=smallest)
    scores = planted_scores(_fit(method, plant(corpus, planting), progress), planting)
    return PlantedTrial(scores, scores.notices)


def _fit(method: Method, corpus: Corpus, progress: Progress) -> Vectors:
    if isinstance(method, CountMethod):
        return method.fit(count(corpus, method.counting, progress), progress)
    return method.fit(corpus, progress)


def untimed(vectors: Vectors) -> Timed:
    return Timed(vectors, None)


def examine(
    timed: Timed, sets: Sequence[Pairs], analogies: Analogies | None, progress: Progress
) -> Trial:
    vectors = timed.vectors
    answers = score_analogies(vectors, analogies, progress) if analogies else None
    lacking = len(vectors) - int(vectors.usable.sum())
    notices = vectors.notices + (answers.notices if answers else ())
    if lacking > len(vectors) / 10:
        notices += (f"{lacking:,} of the {len(vectors):,} words got no vector.",)
    return Trial(
        {**vectors.settings, "dim": vectors.dim},
        timed.seconds,
        pair_cosines(vectors, sets).sets,
        answers,
        notices,
    )


def trial_scores(trial: Trial, sets: Sequence[Pairs], missing: Missing) -> Scores:
    return score(trial.cosines, sets, missing)


def shared_scores(trials: Sequence[Trial], sets: Sequence[Pairs]) -> SharedScores:
    # For each set, a row for each trial: which pairs it does not cover.
    gaps = [np.isnan([trial.cosines[n] for trial in trials]) for n in range(len(sets))]
    if all((gap == gap[0]).all() for gap in gaps):
        return SharedScores(())
    cosines = [Cosines(trial.cosines) for trial in trials]
    return SharedScores(tuple(on_shared_pairs(own, cosines, sets) for own in cosines))
