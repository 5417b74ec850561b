"""The search behind `suggest`: one setting after another, each from the best method so far."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from embedlab.analysis.pipeline import PlantedText, RatedText, vectors_task
from embedlab.analysis.training import MethodPlan
from embedlab.analysis.tuning.suggestion import Candidate, Suggestion
from embedlab.errors import InputError
from embedlab.evaluation.planted import check_plantable, planting_procedure, why_too_small
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.methods import METHODS, Dirichlet
from embedlab.methods.base import LAMBDA_SETTING, Method
from embedlab.tasks.budget import check_fit
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, all_done
from embedlab.tasks.task import Task

GRID: dict[str, tuple[float, ...]] = {
    "window": (2, 5, 10),
    "dim": (50, 100, 200),
    LAMBDA_SETTING: (1e-4, 1e-3, 1e-2),
}
EVERYTHING = ("method", *GRID)
"""In the order of the search: what changes the neighbours most comes first."""

LAMBDA_ALONE = (0, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1)
COMMON_LAMBDA = 1e-3
"""For a text that is too small to choose for itself."""

CHOOSING, FRESH = 0, 1
"""The seeds of the two plantings."""

_SPELLINGS = {"lambda": LAMBDA_SETTING, "λ": LAMBDA_SETTING, "dims": "dim", "dimensions": "dim"}


def tuned_settings(tune: str | Iterable[str], method: Method) -> tuple[str, ...]:
    """From `all`, or from names such as `lambda,window`."""
    typed = ",".join(map(str, [tune] if isinstance(tune, str) else tune)).lower()
    names = {_SPELLINGS.get(name, name) for name in typed.replace(",", " ").split()}
    if not names or not names <= {"all", *EVERYTHING}:
        raise InputError(f"Tune all, or some of lambda, window, dim and method, not {typed!r}.")
    if LAMBDA_SETTING in names and not names & {"all", "method"} and method.added_count is None:
        raise InputError(
            f"The method {method.name} has no λ. Choose {' or '.join(k.name for k in kinds())}, "
            "or tune the window and dim."
        )
    return tuple(name for name in EVERYTHING if names & {name, "all"})


def kinds() -> list[type[Method]]:
    """The methods that the search considers: those with a λ."""
    return [kind for kind in METHODS.values() if kind.has_lambda()]


@dataclass(frozen=True, eq=False)
class SearchPlan(MethodPlan[Suggestion]):
    tuned: tuple[str, ...] = EVERYTHING
    ratings: RatedText | None = None
    """To show the outcome on as well. They take no part in the choice."""

    def __post_init__(self) -> None:
        if self.tuned != (LAMBDA_SETTING,):
            check_plantable(self.selection.frequencies)

    @property
    def tasks(self) -> list[Task[Any]]:
        return self.follow_up(lambda task: None)

    @property
    def steps(self) -> int:
        """One for each setting, and one on the fresh planting."""
        return len(self.tuned) + 1

    def follow_up(self, done: Done) -> list[Task[Any]]:
        return [task for step in self._steps(done) if isinstance(step, list) for task in step]

    def share_done(self, done: Done) -> float:
        return min(1, len(list(self._steps(done))) / self.steps)

    def result(self, done: Done) -> Suggestion | None:
        *_, last = self._steps(done)
        return last if isinstance(last, Suggestion) else None

    def check(self) -> float:
        """The later steps start from a winner that is not known yet, so take the costliest."""
        frequencies, seconds = self.selection.frequencies, dict[Method, float]()
        costliest = self.method
        for setting in self.tuned:
            rivals = self._variants(costliest, setting)
            seconds |= {rival: check_fit(frequencies, rival).seconds for rival in rivals}
            if setting == "method":
                costliest = max(rivals, key=seconds.__getitem__)
        return sum(seconds.values()) + seconds[self.method] + seconds[costliest]

    @property
    def calls(self) -> list[Call]:
        names = tuple("lambda" if name == LAMBDA_SETTING else name for name in self.tuned)
        return [Call("suggest", self.method, {"tune": names})]

    @property
    def procedure(self) -> list[str]:
        starts = self._variants(self.method, "method") if "method" in self.tuned else [self.method]
        rules = Dirichlet.rules()
        steps = [
            f"{rules[name].name} ({', '.join(f'{value:g}' for value in self._values(name))})"
            if name in GRID
            else "the method"
            for name in self.tuned
        ]
        return [
            self.selection.description,
            *(sentence for method in starts for sentence in method.procedure()),
            *planting_procedure(CHOOSING),
            f"From those settings we chose, in turn, {', '.join(steps)}. A change was taken if it "
            "lowered the rank by more than noise and did not lose among the possible sources, and "
            f"the outcome was checked on a fresh planting (seed {FRESH}).",
            *(self.ratings.procedure if self.ratings else ()),
        ]

    def _steps(self, done: Done) -> Iterator[list[Task[Any]] | Suggestion]:
        """The tasks of each step, for as long as the one before has finished. Then the result."""
        if obstacle := why_too_small(self.selection.frequencies):
            yield Suggestion(self.method.with_lambda(COMMON_LAMBDA), self.tuned, obstacle=obstacle)
            return
        best, tried = self.method, dict[Method, Candidate]()
        for setting in self.tuned:
            methods = self._variants(best, setting)
            yield (tasks := [self._score(method, CHOOSING) for method in methods])
            if (scores := all_done(tasks, done)) is None:
                return
            step = list(map(Candidate, methods, scores))
            tried |= {candidate.method: candidate for candidate in step}
            better = [candidate for candidate in step if candidate.beats(tried[best])]
            best = min(better, key=lambda c: c.scores.rank, default=tried[best]).method

        held_out = ratings = None
        if best != self.method:
            pair = (self.method, best)
            last: list[Task[Any]] = [self._score(method, FRESH) for method in pair]
            if self.ratings:
                last += [self.ratings.scores(vectors_task(self.ratings.text, m)) for m in pair]
            yield last
            if (scores := all_done(last, done)) is None:
                return
            held_out = Candidate(self.method, scores[0]), Candidate(best, scores[1])
            if self.ratings and held_out[1].beats(held_out[0]):
                ratings = scores[2], scores[3]
        yield Suggestion(self.method, self.tuned, tuple(tried.values()), held_out, ratings)

    def _variants(self, method: Method, setting: str) -> list[Method]:
        """The method itself, and its rivals in one step."""
        if setting == "method":
            # Another method brings its own defaults, except for what the user set or left untuned.
            fixed = {*method.changed(), *(name for name in GRID if name not in self.tuned)}
            rivals = [
                kind(
                    **{name: getattr(method, name) for name in fixed & {*kind.shared_with(method)}}
                )
                for kind in kinds()
                if kind is not type(method)
            ]
            return [method, *rivals]
        if setting not in method.rules():
            return [method]
        values = {*self._values(setting), getattr(method, setting)}
        return [method.but(setting, value) for value in sorted(values)]

    def _values(self, setting: str) -> tuple[float, ...]:
        return LAMBDA_ALONE if self.tuned == (LAMBDA_SETTING,) else GRID[setting]

    def _score(self, method: Method, seed: int) -> Task[PlantedScores]:
        test = PlantedText(self.selection.text, seed)
        return test.scores(vectors_task(test.text, method, kept=False))
