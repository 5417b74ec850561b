"""“a is to b as c is to ?”, by the two rules of Levy and Goldberg (2014).

3CosAdd takes the word d with the highest   cos(d, b) − cos(d, a) + cos(d, c),
3CosMul the one with the highest            cos(d, b) · cos(d, c) / (cos(d, a) + ε),
after moving each cosine from [−1, 1] to [0, 1]. Neither may answer with a, b or c.
"""

from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from embedlab.errors import InputError
from embedlab.evaluation.datasets.analogy_files import Analogies
from embedlab.jit import kernel
from embedlab.progress import Progress, silent
from embedlab.threads import in_parallel, thread_count
from embedlab.vectors.data import row_dots
from embedlab.vectors.vectors import Vectors, top_rows

Rule = Literal["3CosAdd", "3CosMul"]
RULES: tuple[Rule, ...] = ("3CosAdd", "3CosMul")

_EPSILON = 1e-6  # As in gensim, so that the two can be compared.
_QUESTIONS_AT_ONCE = 20_000
_COSINES_AT_ONCE = 1 << 20


class Answer(NamedTuple):
    word: str
    score: float


@dataclass(frozen=True)
class SectionScore:
    """A question is covered when a, b and c have vectors and d is a word that could be chosen."""

    name: str
    questions: int
    covered: int
    correct_add: int
    correct_mul: int

    def accuracy(self, rule: Rule, missing: Literal["zero", "skip"] = "skip") -> float | None:
        """The share of right answers, or None with no question covered.

        A question that is not covered is skipped, or with `zero` counts as wrong.
        """
        if not self.covered:
            return None
        correct = self.correct_add if _is_additive(rule) else self.correct_mul
        return correct / (self.covered if missing == "skip" else self.questions)


@dataclass(frozen=True)
class AnalogyScores:
    """`total` bears the set's name, and counts every question once."""

    total: SectionScore
    sections: tuple[SectionScore, ...]
    notices: tuple[str, ...] = ()


def solve_analogy(
    vectors: Vectors, a: str, b: str, c: str, top: int = 10, rule: Rule = "3CosAdd"
) -> list[Answer]:
    """The best answers to “a is to b as c is to ?”, with the rule's score for each."""
    cosines = np.array([vectors.similarities(word) for word in (a, b, c)])
    allowed = np.isfinite(cosines).all(axis=0)
    to_a, to_b, to_c = cosines[:, allowed]
    scores = np.full(len(vectors), -np.inf)
    if _is_additive(rule):
        scores[allowed] = to_b - to_a + to_c
    else:
        scores[allowed] = (to_b + 1) / 2 * (to_c + 1) / 2 / ((to_a + 1) / 2 + _EPSILON)
    return [Answer(vectors.words[row], float(scores[row])) for row in top_rows(scores, top)]


def score_analogies(
    vectors: Vectors, analogies: Analogies, progress: Progress = silent
) -> AnalogyScores:
    """Answer every question by both rules, choosing from the whole vocabulary."""
    total = len(analogies)
    words = [word for question in analogies.questions for word in question]
    ids = {word: index for index, word in enumerate(dict.fromkeys(words))}
    questions = np.array([ids[word] for word in words], dtype=np.intp).reshape(total, 4)
    distinct = list(ids)
    rows = vectors.rows(distinct)[questions]
    known = np.array([word in vectors for word in distinct], dtype=bool)
    covered = known[questions].all(axis=1) & (rows[:, 3] >= 0)

    correct = np.zeros((total, len(RULES)), dtype=bool)
    asked = np.flatnonzero(covered)
    for start in range(0, len(asked), _QUESTIONS_AT_ONCE):
        batch = asked[start : start + _QUESTIONS_AT_ONCE]
        needed, cues = np.unique(questions[batch, :3].ravel(), return_inverse=True)
        search = _Search(vectors, [distinct[i] for i in needed], cues.reshape(-1, 3))
        for first in range(0, len(search.candidates), search.step):
            done = start + len(batch) * first / len(search.candidates)
            progress(f"Answering {analogies.name}", done / len(asked))
            search.consider(first)
        correct[batch] = search.answers == rows[batch, 3:]

    names = {name: index for index, name in enumerate(dict.fromkeys(analogies.sections))}
    section_of = np.array([names[name] for name in analogies.sections], dtype=np.intp)
    counts = np.zeros((len(names), 4), dtype=np.int64)
    np.add.at(counts, section_of, np.column_stack([np.ones(total, bool), covered, correct]))
    notices = analogies.notices
    if not len(asked):
        notices += (
            f"No question of {analogies.name} has vectors for all its words, so it has no score.",
        )
    answer_is_given = (rows[:, :3] == rows[:, 3:]).any(axis=1)
    unanswerable = int(np.count_nonzero(covered & answer_is_given))
    if unanswerable:
        notices += (
            f"In {unanswerable:,} of the covered questions of {analogies.name} the answer is one "
            "of the three given words. Neither rule may choose those, so they count as wrong.",
        )
    return AnalogyScores(
        total=SectionScore(analogies.name, *counts.sum(axis=0).tolist()),
        sections=tuple(SectionScore(name, *counts[i].tolist()) for name, i in names.items()),
        notices=notices,
    )


def _is_additive(rule: str) -> bool:
    if rule.lower() not in ("3cosadd", "3cosmul"):
        raise InputError(f"There is no rule called “{rule}”. Choose 3CosAdd or 3CosMul.")
    return rule.lower() == "3cosadd"


def _unit(matrix: np.ndarray) -> np.ndarray:
    return (matrix / np.sqrt(row_dots(matrix, matrix))[:, None]).astype(np.float32)


class _Search:
    """The best answers so far, while the vocabulary goes by in blocks.

    Questions share their words (the Google set's 19,544 use about 900), so a block's cosines are
    computed once for each word, and nothing of size questions × vocabulary is ever held.
    """

    def __init__(self, vectors: Vectors, words: list[str], cues: np.ndarray) -> None:
        self._matrix = vectors.matrix
        self._directions = _unit(vectors.stack(words))
        self._cues = cues
        self._barred = vectors.rows(words)[cues]
        self._best = np.full((len(cues), len(RULES)), -np.inf, dtype=np.float32)
        self.candidates = np.flatnonzero(vectors.usable)
        self.step = min(max(_COSINES_AT_ONCE // len(words), 64), 4096)
        self.answers = np.full((len(cues), len(RULES)), -1, dtype=np.intp)

    def consider(self, first: int) -> None:
        """Try the block of candidates that starts at `first` as answers to every question."""
        rows = self.candidates[first : first + self.step]
        # Moving the cosines to [0, 1] is for 3CosMul, and leaves 3CosAdd's order as it is.
        cosines = np.clip((self._directions @ _unit(self._matrix[rows]).T + 1) / 2, 0, 1)
        work = partial(_improve, cosines, rows, self._cues, self._barred, self._best, self.answers)
        in_parallel(work, np.array_split(np.arange(len(self._cues)), thread_count()))


@kernel(allocates=True, error_model="numpy")
def _improve(
    cosines: np.ndarray,
    rows: np.ndarray,
    cues: np.ndarray,
    barred: np.ndarray,
    best: np.ndarray,
    answers: np.ndarray,
    questions: np.ndarray,
) -> None:
    """Update `best` and `answers` of these `questions` with the words in `rows`."""
    epsilon = np.float32(_EPSILON)
    for q in questions:
        a, b, c = cosines[cues[q, 0]], cosines[cues[q, 1]], cosines[cues[q, 2]]
        best_add, best_mul = best[q, 0], best[q, 1]
        # Most blocks hold no better answer, which a loop without branches finds out quickly.
        better = False
        for d in range(len(rows)):
            better |= (b[d] - a[d] + c[d] > best_add) | (b[d] * c[d] / (a[d] + epsilon) > best_mul)
        if not better:
            continue
        for d in range(len(rows)):
            if rows[d] == barred[q, 0] or rows[d] == barred[q, 1] or rows[d] == barred[q, 2]:
                continue
            add, mul = b[d] - a[d] + c[d], b[d] * c[d] / (a[d] + epsilon)
            if add > best[q, 0]:
                best[q, 0], answers[q, 0] = add, rows[d]
            if mul > best[q, 1]:
                best[q, 1], answers[q, 1] = mul, rows[d]
