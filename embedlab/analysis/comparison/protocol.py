"""The smoothing paper's section 4.1: λ is chosen on the end of a corpus, scored on its start."""

from collections.abc import Sequence
from dataclasses import dataclass

from embedlab.analysis.pipeline import Text, slice_task
from embedlab.analysis.scoring import RatedText
from embedlab.analysis.tuning.plan import first_pass
from embedlab.corpus.sizes import format_size
from embedlab.corpus.slices import Slice
from embedlab.errors import InputError
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.scores import Missing, Scores
from embedlab.methods.base import LAMBDA_SETTING, Method
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.tasks.task import Task

PAPER_METHODS = ("sgns", "pu", "dirichlet")
PAPER_VALUES = LAMBDAS[1:]
LARGEST_TUNING = 60_000_000


def paper_sizes(total: int) -> tuple[int, ...]:
    """1M, 2M, 4M and so on up to 64M tokens, and the whole corpus."""
    doublings = [2**power * 10**6 for power in range(7)]
    return (*(size for size in doublings if size < total), total)


@dataclass(frozen=True)
class Tuning:
    """Where λ is chosen for the first `scored` of a corpus's `total` tokens."""

    scored: int
    total: int

    @property
    def tokens(self) -> int:
        return min(self.scored, LARGEST_TUNING)

    @property
    def overlap(self) -> int:
        """How many tokens both choose λ and are scored."""
        return max(0, self.scored + self.tokens - self.total)

    def __str__(self) -> str:
        origin = f"chosen on the last {format_size(self.tokens)} tokens, by these same pairs"
        if self.overlap:
            return f"{origin}; {format_size(self.overlap)} tokens overlap with the scored text"
        return origin

    def task(
        self, text: Text, method: Method, sets: Sequence[Pairs], missing: Missing
    ) -> Task[Method]:
        """The method, with the λ of the highest plain mean."""
        end = slice_task(text, Slice.last(self.tokens))
        curve = first_pass(
            method, LAMBDA_SETTING, PAPER_VALUES, RatedText(end, tuple(sets), missing)
        )
        return Task(highest, method, tuple(curve.items()), pool="quick")


def highest(method: Method, curve: Sequence[tuple[float, Scores]]) -> Method:
    """Of equal scores the smaller λ wins, as the paper advises when in doubt."""
    means = {value: scores.average for value, scores in curve if scores.average is not None}
    if not means:
        raise InputError(
            "No test set is covered by the end of the corpus, so λ cannot be chosen there. "
            "Give λ yourself, or use ratings in the text's language."
        )
    return method.with_lambda(max(sorted(means), key=means.__getitem__))
