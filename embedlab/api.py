"""The library's public functions: each checks its arguments, plans its tasks and runs them.

All take a `progress` callback, which may raise to cancel. With a `store`, finished steps are
reused; with a `concurrent.futures` `executor`, independent ones run side by side.
"""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Literal

from embedlab.analysis.budget import check_fit
from embedlab.analysis.evidence import Explanation, explaining
from embedlab.analysis.running import result_of, run
from embedlab.analysis.scoring import pair_cosines
from embedlab.analysis.sweep import Sweep, gathered, sweep_values, sweeping, trainings_in
from embedlab.analysis.training import training
from embedlab.corpus.corpus import Corpus
from embedlab.errors import InputError
from embedlab.evaluation.catalogue import find_analogies
from embedlab.evaluation.choosing import Wanted, choose_sets
from embedlab.evaluation.scores import Missing, Scores, score
from embedlab.methods import setting_name
from embedlab.methods.base import Method
from embedlab.methods.dirichlet import Dirichlet
from embedlab.methods.relatives import unsmoothed
from embedlab.progress import Progress, silent
from embedlab.storage.store import Store
from embedlab.vectors.vectors import Vectors

if TYPE_CHECKING:  # What needs pandas is imported on use, since `train` should start quickly.
    import pandas as pd

    from embedlab.analysis.standings import Comparison
    from embedlab.analysis.suggestion import Suggestion

PAPER = Dirichlet()


def train(
    corpus: Corpus,
    method: Method = PAPER,
    *,
    store: Store | None = None,
    progress: Progress = silent,
) -> Vectors:
    """Make a vector for each word of the corpus."""
    check_fit(corpus, method)
    return result_of(training(corpus, method), store, progress)


def evaluate(vectors: Vectors, pairs: Wanted = None, *, missing: Missing = "zero") -> Scores:
    """Spearman's ρ on each test set: catalogue names or files, by default the language's own."""
    sets = choose_sets(pairs, vectors.language)
    return score(pair_cosines(vectors, sets).sets, sets, missing)


def sweep(
    corpus: Corpus,
    method: Method = PAPER,
    *,
    setting: str = "smoothing",
    values: Iterable[float] | None = None,
    pairs: Wanted = None,
    missing: Missing = "zero",
    store: Store | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Sweep:
    """Score the method at many values of one setting: by default, 44 values of λ."""
    setting = setting_name(type(method), setting)
    grid = sweep_values(method, setting, values)
    sets = choose_sets(pairs, corpus.tokenizer.language, progress)
    check_fit(corpus, trainings_in(method, setting, grid)[0])
    tasks = sweeping(corpus, method, setting, grid, sets, missing)
    scores = run(list(tasks.values()), store, executor, progress)
    return gathered(method, setting, dict(zip(tasks, scores, strict=True)))


def compare(
    corpus: Corpus,
    methods: Iterable[Method],
    *,
    sizes: Iterable[int] = (),
    pairs: Wanted = None,
    missing: Missing = "zero",
    protocol: Literal["paper"] | None = None,
    analogies: str | None = None,
    store: Store | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> "Comparison":
    """Score each method on the first `sizes` tokens, by default on all of them.

    Under the paper's `protocol`, a `Dirichlet` with the default λ tunes it on the corpus's end.
    """
    from embedlab.analysis.comparison import Plan

    methods = tuple(methods)
    if not methods or protocol not in (None, "paper"):
        raise InputError("Give at least one method, and as the protocol None or 'paper'.")
    plan = Plan(
        text=corpus,
        total=len(corpus),
        methods=methods,
        sizes=tuple(sizes) or (len(corpus),),
        sets=choose_sets(pairs, corpus.tokenizer.language, progress),
        missing=missing,
        analogies=find_analogies(analogies, progress) if analogies else None,
        tuned=protocol is not None,
        given=frozenset(method.name for method in methods if "smoothing" in method.changed()),
    )
    plan.check_fit(corpus)
    return plan.gather(run(plan.tasks, store, executor, progress))


def suggest(
    corpus: Corpus,
    method: Dirichlet = PAPER,
    *,
    store: Store | None = None,
    progress: Progress = silent,
) -> "Suggestion":
    """Propose λ, as `.smoothing`, without ratings."""
    from embedlab.analysis.suggestion import suggesting

    check_fit(corpus, method)
    return result_of(suggesting(corpus, method), store, progress)


def explain(
    corpus: Corpus,
    word: str,
    other: str,
    method: Method = PAPER,
    *,
    top: int = 10,
    store: Store | None = None,
    progress: Progress = silent,
) -> Explanation:
    """Why two words are near: their `top` shared contexts, with the lines of text behind each."""
    check_fit(corpus, method)
    return result_of(explaining(corpus, method, (word, other), top), store, progress)


def diagnose(
    corpus: Corpus,
    method: Method = PAPER,
    *,
    store: Store | None = None,
    progress: Progress = silent,
) -> "dict[str, pd.DataFrame]":
    """Two tables: PMI in each frequency band (`bands`), and the wasted `dimensions`."""
    from embedlab.analysis.diagnosis import diagnosing

    check_fit(corpus, method)
    tasks = diagnosing(corpus, method)
    results = run(list(tasks.values()), store, None, progress)
    return {name: result.to_frame() for name, result in zip(tasks, results, strict=True)}


def project(
    corpus: Corpus,
    method: Method = PAPER,
    *,
    words: Iterable[str] = (),
    store: Store | None = None,
    progress: Progress = silent,
) -> "pd.DataFrame":
    """The app's UMAP map, a row a word. `words` are added to those that it draws."""
    from embedlab.analysis.projection import mapping

    check_fit(corpus, method)
    _, task = mapping(training(corpus, unsmoothed(method)), training(corpus, method), list(words))
    return result_of(task, store, progress).to_frame()
