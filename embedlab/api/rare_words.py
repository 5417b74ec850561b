"""What a method does to rare words."""

from __future__ import annotations

from embedlab.analysis.arguments import (
    PAPER,
    CorpusLike,
    MethodLike,
    StoreLike,
    as_selection,
    as_store,
)
from embedlab.analysis.rare_words.diagnosis import DiagnosePlan, Diagnosis
from embedlab.analysis.rare_words.probe import ProbePlan
from embedlab.checks import (
    as_boolean,
    as_progress,
    as_whole_number,
)
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.methods import as_method
from embedlab.progress import Progress
from embedlab.tasks.plan import run_plan


def probe(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    seed: int = 0,
    consecutive: bool = False,
    store: StoreLike = None,
    progress: Progress | None = None,
) -> PlantedScores:
    """Test how well a method learns rare words, on any text and with no ratings.

    Some frequent words are made rare. Each keeps 1, 2, 5 or 10 of its occurrences, which are the
    *planted word*. All its others, the *source*, get a meaningless name. The two mean the same, so
    after training the source should be the planted word's nearest neighbour.

    Parameters
    ----------
    corpus : Corpus, str or path
        A text of about 30,000 tokens or more: a result of `read_corpus`, a path or a name.
    method : method or str, default Dirichlet()
        A method with its settings, such as `Dirichlet(window=2)`, or a name such as "blend".
    seed : int, default 0
        Chooses the words and their occurrences. Use the same one to compare two methods.
    consecutive : bool, default False
        Keep occurrences that follow each other, as a real rare word's often do. This is harder.
        Left False, both are tested, and the result has the harder one as `in_bursts`.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    PlantedScores
        `found` is the share of planted words with their source among their ten nearest, and `rank`
        is the source's typical rank. `by_count` gives both for each number of occurrences.

    Examples
    --------
    >>> corpus = embedlab.read_corpus("sample", stop_after=30_000).first(30_000)
    >>> scores = embedlab.probe(corpus, embedlab.Dirichlet(dim=20))
    >>> once, *_, ten_times = scores.by_count
    >>> ten_times.found > once.found
    True
    """
    store, progress = as_store(store), as_progress(progress)
    seed, consecutive = as_whole_number("seed", seed, low=0), as_boolean("consecutive", consecutive)
    plan = ProbePlan(as_selection(corpus, progress), as_method(method), seed, consecutive)
    return run_plan(plan, store, None, progress)


def diagnose(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    store: StoreLike = None,
    progress: Progress | None = None,
) -> Diagnosis:
    """Show how far rare words distort a text's PMI matrix and its SVD.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    method : method or str, default Dirichlet()
        A method with its settings, such as `Dirichlet(window=2)`, or a name such as "blend".
        For one that does not use PPMI with SVD, `Dirichlet` stands in, with a notice.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.

    Returns
    -------
    Diagnosis
        Two DataFrames, by name. "bands" describes the PMI of words by how often they were seen.
        "dimensions" shows which dimensions of the SVD are spent on only a handful of words.

    Examples
    --------
    >>> diagnosis = embedlab.diagnose("toy", embedlab.Dirichlet(dim=20))
    >>> diagnosis["dimensions"].empty  # None is wasted.
    True
    """
    store, progress = as_store(store), as_progress(progress)
    plan = DiagnosePlan(as_selection(corpus, progress), as_method(method))
    return run_plan(plan, store, None, progress)
