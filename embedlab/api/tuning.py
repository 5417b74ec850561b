"""Choosing λ and the other settings."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Literal

from embedlab.analysis.arguments import (
    PAPER,
    CorpusLike,
    MethodLike,
    as_selection,
)
from embedlab.analysis.pipeline import PlantedText, RatedText
from embedlab.analysis.tuning.plan import SweepPlan
from embedlab.analysis.tuning.search import SearchPlan, tuned_settings
from embedlab.analysis.tuning.suggestion import Suggestion
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.errors import InputError
from embedlab.evaluation.datasets.sets import Wanted, choose_sets
from embedlab.evaluation.scores import Missing
from embedlab.methods import Dirichlet, as_method
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.progress import Progress, silent
from embedlab.storage.store import Store
from embedlab.tasks.plan import run_plan


def sweep(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    setting: str = LAMBDA_SETTING,
    values: Iterable[float] | None = None,
    pairs: Wanted = None,
    missing: Missing = "zero",
    store: Store | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    measure: Literal["ratings", "planted"] = "ratings",
) -> Sweep:
    """Score the method at many values of one setting: by default, 44 values of λ."""
    selection = as_selection(corpus, progress)
    test: RatedText | PlantedText
    if measure == "ratings":
        test = RatedText(selection.text, choose_sets(pairs, selection.language, progress), missing)
    elif measure != "planted":
        raise InputError(f"The measure is 'ratings' or 'planted', not {measure!r}.")
    elif pairs is not None or missing != "zero":
        raise InputError("Planted words use no rated pairs. Leave out `pairs` and `missing`.")
    else:
        test = PlantedText(selection.text)
    plan = SweepPlan.of(selection, as_method(method), setting, values, test)
    return run_plan(plan, store, executor, progress)


def suggest(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    store: Store | None = None,
    progress: Progress = silent,
    tune: str | Iterable[str] = "lambda",
) -> Suggestion:
    """Choose settings by the planted-word test, with no ratings.

    `tune` is "all", or some of "lambda", "window", "dim" and "method". For a method that has no λ,
    "lambda" alone suggests one for the paper's method on the same counts.
    """
    start = as_method(method)
    if tune == "lambda" and start.added_count is None:
        start = Dirichlet.like(start)
    plan = SearchPlan(as_selection(corpus, progress), start, tuned_settings(tune, start))
    return run_plan(plan, store, None, progress)
