"""The search behind `suggest`: one setting after another, each from the best method so far.

λ comes last, and is decided by the very sweep that `sweep --measure planted` and the app show.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from embedlab.analysis.pipeline import vectors_task
from embedlab.analysis.scoring import PlantedText, RatedText
from embedlab.analysis.training import MethodPlan
from embedlab.analysis.tuning.plan import SweepPlan
from embedlab.analysis.tuning.suggestion import Candidate, Suggestion
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.errors import InputError
from embedlab.evaluation.planted import check_plantable, planting_procedure, why_too_small
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.evaluation.scores import Scores
from embedlab.methods import METHODS
from embedlab.methods.base import LAMBDA_SETTING, Method
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.tasks.budget import check_fit
from embedlab.tasks.call import Call
from embedlab.tasks.plan import Done, all_done
from embedlab.tasks.task import Task
from embedlab.wording import listed_with_and

GRID: dict[str, tuple[float, ...]] = {"window": (2, 5, 10), "dim": (50, 100, 200)}
"""The values to try, beside the method's own."""

EVERYTHING = ("method", *GRID, LAMBDA_SETTING)
"""In the order of the search: what changes the neighbours most comes first."""

COMMON_LAMBDA = 1e-3
"""For a text that is too small to choose for itself."""

CHOOSING, FRESH = 0, 1
"""The seeds of the two plantings."""

_SPELLINGS = {"lambda": LAMBDA_SETTING, "λ": LAMBDA_SETTING, "dims": "dim", "dimensions": "dim"}


def tuned_settings(tune: str | Iterable[str], method: Method) -> tuple[str, ...]:
    """The settings that a user means by `all`, or by names such as `lambda,window`."""
    given = [tune] if isinstance(tune, str) else tune
    typed = ",".join(str(name) for name in given).lower()
    names = {_SPELLINGS.get(name, name) for name in typed.replace(",", " ").split()}
    if not names or not names <= {"all", *EVERYTHING}:
        raise InputError(f"Tune all, or some of lambda, window, dim and method, not {typed!r}.")
    if "all" in names:
        return EVERYTHING
    if LAMBDA_SETTING in names and "method" not in names and not method.has_lambda():
        others = " or ".join(kind.name for kind in kinds())
        raise InputError(
            f"The method {method.name} has no λ. Choose {others}, or tune the window and dim."
        )
    return tuple(name for name in EVERYTHING if name in names)


def kinds() -> list[type[Method]]:
    """The methods that the search considers: those with a λ."""
    return [kind for kind in METHODS.values() if kind.has_lambda()]


@dataclass(frozen=True)
class Step:
    """The work that the search needs before it can go on."""

    title: str
    tasks: Sequence[Task[Any]]
    share_done: float
    """Roughly how much of the whole search is over after it."""


class _Unfinished(Exception):
    """Stops the search at the first step whose results are not all there."""

    def __init__(self, step: Step) -> None:
        self.step = step


def _results(step: Step, done: Done) -> list[Any]:
    results = all_done(step.tasks, done)
    if results is None:
        raise _Unfinished(step)
    return results


@dataclass(frozen=True, eq=False)
class SearchPlan(MethodPlan[Suggestion]):
    """Each step depends on the one before, so the search is replayed as far as results reach."""

    tuned: tuple[str, ...] = EVERYTHING
    ratings: RatedText | None = None
    """To show the outcome on as well. They take no part in the choice."""
    outcome: Method | None = None
    """The suggested method, once it is known, for the methods paragraph to name."""
    _sweeps: dict[Method, SweepPlan] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.tuned != (LAMBDA_SETTING,):
            check_plantable(self.selection.frequencies)

    def next_step(self, done: Done) -> Step | None:
        """None when the search is over."""
        try:
            self._search(done)
        except _Unfinished as unfinished:
            return unfinished.step
        return None

    @property
    def tasks(self) -> list[Task[Any]]:
        return self.follow_up(lambda task: None)

    def follow_up(self, done: Done) -> list[Task[Any]]:
        step = self.next_step(done)
        return list(step.tasks) if step else []

    def share_done(self, done: Done) -> float:
        step = self.next_step(done)
        return step.share_done if step else 1.0

    @property
    def at_once(self) -> int:
        only_sweeps = self.tuned == (LAMBDA_SETTING,) and not self._obstacle
        return self._sweep_plan(self.method).at_once if only_sweeps else 1

    def result(self, done: Done) -> Suggestion | None:
        try:
            return self._search(done)
        except _Unfinished:
            return None

    def check(self) -> float:
        """The later steps start from a winner that is not known yet, so take the costliest."""
        if self._obstacle:
            return 0.0

        def seconds(method: Method) -> float:
            return check_fit(self.selection.frequencies, method).seconds

        costliest = self.method
        trained = {self.method}
        for setting in self._other_settings:
            rivals = self._variants(costliest, setting)
            trained.update(rivals)
            if setting == "method":
                costliest = max(rivals, key=seconds)
        choosing = sum(seconds(method) for method in trained)
        sweeping = self._sweep_plan(costliest).check() if self._tunes_lambda(costliest) else 0
        return choosing + sweeping + seconds(self.method) + seconds(costliest)

    @property
    def calls(self) -> list[Call]:
        names = tuple("lambda" if name == LAMBDA_SETTING else name for name in self.tuned)
        return [Call("suggest", self.method, {"tune": names})]

    @property
    def procedure(self) -> list[str]:
        if self._obstacle:
            untried = f"It was too small to choose λ on, so λ = {COMMON_LAMBDA:g} was taken."
            return [self.selection.description, untried, *self._outcome_procedure]
        sentences = [
            self.selection.description,
            *planting_procedure(CHOOSING),
            f"The search for settings began at {self.method.title}, with "
            f"{', '.join(self.method.describe())}.",
        ]
        if self._other_settings:
            steps = listed_with_and([self._spell_step(name) for name in self._other_settings])
            sentences.append(
                f"It chose {steps}. A change was taken if it lowered the rank by more than noise "
                "and did not lose among the possible sources, and the winner had to do the same "
                f"on a fresh planting (seed {FRESH})."
            )
        if LAMBDA_SETTING in self.tuned:
            sentences.append(
                f"Of {len(LAMBDAS)} values of λ from 0 to {LAMBDAS[-1]:g}, the best was taken if "
                "it beat λ = 0 by a band that holds for all of them at once. A change was then "
                f"measured on a fresh planting (seed {FRESH})."
            )
        sentences += self._outcome_procedure
        if self.ratings:
            sentences += self.ratings.procedure
        return sentences

    def _search(self, done: Done) -> Suggestion:
        if self._obstacle:
            common = self.method.with_lambda(COMMON_LAMBDA)
            return Suggestion(common, self.tuned, obstacle=self._obstacle)

        tried: dict[Method, Candidate] = {}
        best = self._choose_other_settings(tried, done)
        rejected = None
        if best != self.method:
            share = 0.5 if self._tunes_lambda(best) else 1.0
            start, rival = self._on_fresh_planting(best, share, done)
            if not rival.beats(start):
                best, rejected = self.method, (start, rival)

        sweep = None
        if self._tunes_lambda(best):
            sweep = self._sweep(best, done)
            for value in sorted({*sweep.values, sweep.chosen} - sweep.previews):
                method = best.with_lambda(value)
                tried[method] = Candidate(method, sweep.at(value))
            best = best.with_lambda(sweep.value_to_use)

        held_out = ratings = None
        if best != self.method:
            held_out = self._on_fresh_planting(best, 1.0, done)
            ratings = self._on_ratings(best, done)
        candidates = tuple(tried.values())
        return Suggestion(self.method, self.tuned, candidates, held_out, rejected, sweep, ratings)

    def _choose_other_settings(self, tried: dict[Method, Candidate], done: Done) -> Method:
        """The best method before λ is tuned. Every candidate is added to `tried`."""
        best = self.method
        share_of_all = 0.45 if LAMBDA_SETTING in self.tuned else 0.8
        for number, setting in enumerate(self._other_settings, start=1):
            methods = self._variants(best, setting)
            tasks = [self._score(method, CHOOSING) for method in methods]
            share = share_of_all * number / len(self._other_settings)
            step = Step(f"Choosing the {self._name_of(setting)}", tasks, share)
            for method, scores in zip(methods, _results(step, done), strict=True):
                tried[method] = Candidate(method, scores)
            better = [method for method in methods if tried[method].beats(tried[best])]
            best = min(better, key=lambda method: tried[method].scores.rank, default=best)
        return best

    def _sweep(self, method: Method, done: Done) -> Sweep:
        plan = self._sweep_plan(method)
        own_value = getattr(method, LAMBDA_SETTING)
        _results(Step("Choosing λ", plan.tasks, 0.9), done)
        _results(Step("Choosing λ", [*plan.follow_up(done), plan.converged(own_value)], 0.95), done)
        return plan.result(done, also=[own_value])

    def _on_fresh_planting(
        self, method: Method, share_done: float, done: Done
    ) -> tuple[Candidate, Candidate]:
        """The start and another method, on words that had no part in the choice."""
        tasks = [self._score(self.method, FRESH), self._score(method, FRESH)]
        before, after = _results(Step("Checking on a fresh planting", tasks, share_done), done)
        return Candidate(self.method, before), Candidate(method, after)

    def _on_ratings(self, method: Method, done: Done) -> tuple[Scores, Scores] | None:
        if self.ratings is None:
            return None
        vectors = [vectors_task(self.ratings.text, each) for each in (self.method, method)]
        tasks = [self.ratings.scores(each) for each in vectors]
        before, after = _results(Step("Checking on human ratings", tasks, 1.0), done)
        return before, after

    def _variants(self, method: Method, setting: str) -> list[Method]:
        """The method itself, and its rivals in one step."""
        if setting != "method":
            values = {*GRID[setting], getattr(method, setting)}
            return [method.but(setting, value) for value in sorted(values)]
        # Another method brings its own defaults, except for what the user set or left untuned.
        fixed = {*method.changed(), *(name for name in EVERYTHING if name not in self.tuned)}
        variants = [method]
        for kind in kinds():
            if kind is not type(method):
                kept = fixed.intersection(kind.shared_with(method))
                variants.append(kind(**{name: getattr(method, name) for name in kept}))
        return variants

    def _score(self, method: Method, seed: int) -> Task[PlantedScores]:
        test = PlantedText(self.selection.text, seed)
        return test.scores(vectors_task(test.text, method, kept=False))

    def _sweep_plan(self, method: Method) -> SweepPlan:
        """Remembered, since naming a sweep's tasks takes longer than replaying the search."""
        if method not in self._sweeps:
            test = PlantedText(self.selection.text, CHOOSING)
            plan = SweepPlan.of(self.selection, method, LAMBDA_SETTING, LAMBDAS, test)
            self._sweeps[method] = plan
        return self._sweeps[method]

    def _tunes_lambda(self, method: Method) -> bool:
        return LAMBDA_SETTING in self.tuned and method.has_lambda()

    @property
    def _other_settings(self) -> list[str]:
        return [name for name in self.tuned if name != LAMBDA_SETTING]

    @property
    def _obstacle(self) -> str | None:
        return why_too_small(self.selection.frequencies)

    @property
    def _outcome_procedure(self) -> list[str]:
        if self.outcome is None:
            return []
        return ["These are the settings that resulted.", *self.outcome.procedure()]

    def _name_of(self, setting: str) -> str:
        return "method" if setting == "method" else self.method.rules()[setting].name

    def _spell_step(self, setting: str) -> str:
        if setting == "method":
            options = [method.title for method in self._variants(self.method, setting)]
        else:
            options = [*(f"{value:g}" for value in GRID[setting]), "or the method's own"]
        return f"the {self._name_of(setting)} ({', '.join(options)})"
