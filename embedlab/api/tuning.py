"""Choosing λ and the other settings."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from typing import Literal, get_args

from embedlab.analysis.arguments import (
    PAPER,
    CorpusLike,
    MethodLike,
    StoreLike,
    as_executor,
    as_selection,
    as_store,
    as_tuned_names,
)
from embedlab.analysis.scoring import PlantedText, RatedText
from embedlab.analysis.tuning.plan import SweepPlan
from embedlab.analysis.tuning.search import SearchPlan, tuned_settings
from embedlab.analysis.tuning.suggestion import Suggestion
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.checks import (
    as_choice,
    as_progress,
    as_string,
)
from embedlab.errors import InputError
from embedlab.evaluation.datasets.sets import Wanted, choose_sets
from embedlab.evaluation.scores import Missing
from embedlab.methods import Dirichlet, as_method
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.progress import Progress
from embedlab.tasks.plan import run_plan


def sweep(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    setting: str = LAMBDA_SETTING,
    values: Iterable[float] | None = None,
    pairs: Wanted = None,
    missing: Missing = "zero",
    store: StoreLike = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    measure: Literal["ratings", "planted"] = "ratings",
) -> Sweep:
    """Score a method at many values of one setting, to see which is best and whether it matters.

    By default the setting is λ, the count that is added to every cell before PMI is taken. Its
    values are then 0 and the smoothing paper's 43 values from 1e-6 to 1.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    method : method or str, default Dirichlet()
        A method with its settings, such as `Dirichlet(window=2)`, or a name such as "blend".
    setting : str, default "smoothing"
        Any numeric setting of the method, such as "window" or "dim". The others stay as they are.
    values : list of float, optional
        Up to 200 values to try. The default is a grid that suits the setting.
    pairs : str, path or a list of them, optional
        The test sets of word pairs that people have rated: names such as "MEN" or "SimLex-999",
        files, or results of `read_pairs`. The default is the built-in sets of the language.
    missing : {"zero", "skip"}, default "zero"
        Whether a pair with a word that has no vector gets a cosine of 0, or is left out.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    executor : concurrent.futures.Executor, optional
        Runs independent steps side by side, for example in a `ProcessPoolExecutor`.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.
    measure : {"ratings", "planted"}, default "ratings"
        Score by agreement with the rated `pairs`, as `evaluate` does, or by how well rare words
        are learnt, as `probe` does. The second needs no ratings, so it suits any language.

    Returns
    -------
    Sweep
        Its `values` ascend, and `scores` has one result for each. `recommended` is the value to
        use, `verdict()` says whether its gain is more than noise, and `plot()` draws the curve.

    See Also
    --------
    suggest : Choose several settings at once, with no ratings.

    Notes
    -----
    Values of λ between the powers of ten are scored on a quick approximation of their vectors.
    The best value and the method's own are then solved in full, as `train` would solve them.

    Examples
    --------
    >>> method = embedlab.Dirichlet(dim=20)
    >>> sweep = embedlab.sweep("toy", method, values=[0, 0.01, 0.1], pairs="MEN")
    >>> for value, scores in zip(sweep.values, sweep.scores):
    ...     print(value, round(scores.average, 2))
    0.0 0.03
    0.01 0.03
    0.1 0.04
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20, smoothing=sweep.recommended))

    Any other setting is swept in the same way:

    >>> embedlab.sweep("toy", method, setting="window", values=[2, 5], pairs="MEN").values
    (2, 5)
    """
    store, executor, progress = as_store(store), as_executor(executor), as_progress(progress)
    setting = as_string("setting", setting)
    missing = as_choice("missing", missing, get_args(Missing))
    measure = as_choice("measure", measure, ("ratings", "planted"))
    selection = as_selection(corpus, progress)
    test: RatedText | PlantedText
    if measure == "ratings":
        test = RatedText(selection.text, choose_sets(pairs, selection.language, progress), missing)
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
    store: StoreLike = None,
    progress: Progress | None = None,
    tune: str | Iterable[str] | bool | None = None,
) -> Suggestion:
    """Choose settings for a text by how well its rare words are learnt. No ratings are needed.

    The settings are tried one after another on the planted-word test of `probe`. A change is taken
    only if it helps by more than noise, and the outcome is checked on freshly planted words. λ is
    the one that `sweep` recommends with `measure="planted"`, if it helps.

    A text of under about 30,000 tokens is too small for that, and is given a common value of λ.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    method : method or str, default Dirichlet()
        The method and the settings to start from.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.
    tune : str, list of str or bool, optional
        What to choose: some of "lambda", "window", "dim" and "method". "all" or True is all four.
        Left out, it is λ: the method's own or, with a notice, that of `Dirichlet` if it has none.

    Returns
    -------
    Suggestion
        Its `method` is ready for `train`. `smoothing` is its λ, `settings` are the chosen values,
        and `sentence` says how much they gain.

    Examples
    --------
    >>> suggestion = embedlab.suggest("toy")
    >>> suggestion.smoothing
    0.001
    >>> vectors = embedlab.train("toy", suggestion.method)
    """
    store, progress = as_store(store), as_progress(progress)
    start = as_method(method)
    notices: tuple[str, ...] = ()
    if tune is None and not start.has_lambda():
        notices = (f"{start.title} has no λ, so this is for {Dirichlet.title} in its place.",)
        start = Dirichlet.like(start)
    tuned = tuned_settings("lambda" if tune is None else as_tuned_names(tune), start)
    plan = SearchPlan(as_selection(corpus, progress), start, tuned)
    suggestion = replace(run_plan(plan, store, None, progress), notices=notices)
    return suggestion.made_by(replace(plan, outcome=suggestion.method).provenance)
