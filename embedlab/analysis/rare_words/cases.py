"""Single cases from the planted-word test: a word, its lines, and what vectors make of it."""

from dataclasses import dataclass

import numpy as np

from embedlab.analysis.scoring import PlantedText
from embedlab.corpus.corpus import Corpus, Line
from embedlab.evaluation.planted import TIMES, TOP, Planting, unit_rows
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.tasks.task import Pool, Task
from embedlab.vectors.vectors import Vectors, top_rows

_BATCH = 250


@dataclass(frozen=True)
class Case:
    """One planted word."""

    number: int
    """Its place in the planting."""
    word: str
    lines: tuple[Line, ...]
    """Every place where the planted word stays."""


@dataclass(frozen=True)
class Attempt:
    """What one set of vectors makes of a planted word."""

    nearest: tuple[str, ...]
    """Among the candidates. Empty if the planted word has no vector."""
    rank: float | None
    """None if the planted word or its source has no vector."""

    @property
    def outcome(self) -> str:
        if self.rank is None:
            return "no vector"
        if self.rank <= TOP:
            return f"found, in place {self.rank:.0f}"
        return f"not found, only in place {self.rank:,.0f}"


def draw_cases(corpus: Corpus, planting: Planting, seed: int) -> list[Case]:
    """One planted word for each of `TIMES`. The draw is blind to success, so failures are in it."""
    random = np.random.default_rng(seed)
    cases = []
    for seen in TIMES:
        number = int(random.choice(np.flatnonzero(planting.seen == seen)))
        lines = tuple(corpus.context(int(position)) for position in planting.places(number))
        cases.append(Case(number, planting.words[number], lines))
    return cases


def attempt_at(
    case: Case, planting: Planting, scores: PlantedScores, nearest: np.ndarray
) -> Attempt:
    """`scores` and `nearest` come from the same vectors."""
    words = tuple(planting.readable_candidates[n] for n in nearest[case.number] if n >= 0)
    has_vector = case.number not in scores.without_vector
    return Attempt(words, float(scores.ranks[case.number]) if has_vector else None)


def nearest_task(test: PlantedText, vectors: Task[Vectors]) -> Task[np.ndarray]:
    """It covers all planted words, so that drawing other cases needs no vectors."""
    pool: Pool = "quick" if vectors.kept else "long"
    return Task(nearest_candidates, vectors, test.planting, pool=pool)


def nearest_candidates(vectors: Vectors, planting: Planting) -> np.ndarray:
    """A row for each planted word: its `TOP` nearest candidates, or -1 if it has no vector."""
    planted = unit_rows(vectors, planting.words)
    candidates = unit_rows(vectors, planting.candidates)
    nearest = np.full((len(planted), TOP), -1, np.int32)
    for start in range(0, len(planted), _BATCH):
        for number, cosines in enumerate(planted[start : start + _BATCH] @ candidates.T, start):
            if cosines.any():
                nearest[number] = top_rows(cosines, TOP)
    return nearest
