"""How well vectors agree with human ratings, for one method or for several."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Literal, get_args

from embedlab.analysis.arguments import (
    CorpusLike,
    MethodLike,
    StoreLike,
    as_executor,
    as_methods,
    as_selection,
    as_store,
    as_vectors,
    vector_files,
)
from embedlab.analysis.comparison.plan import ComparePlan
from embedlab.analysis.comparison.result import Comparison
from embedlab.analysis.scoring import pair_cosines
from embedlab.checks import (
    FileName,
    as_boolean,
    as_choice,
    as_path,
    as_progress,
    as_tuple,
    as_whole_number,
)
from embedlab.citation import software
from embedlab.corpus.sizes import token_count
from embedlab.evaluation.datasets.catalogue import default_sets, find_analogies
from embedlab.evaluation.datasets.sets import Wanted, choose_sets, rating_procedure
from embedlab.evaluation.scores import Missing, Scores, score
from embedlab.progress import Progress
from embedlab.tasks.plan import run_plan
from embedlab.vectors.vectors import Vectors

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def evaluate(
    vectors: Vectors | KeyedVectors | FileName, pairs: Wanted = None, *, missing: Missing = "zero"
) -> Scores:
    """Score vectors against human ratings of how alike words are.

    The score is Spearman's ρ between the ratings of word pairs and their cosines. It is 1 if the
    vectors order the pairs just as people did, and near 0 if the two orders are unrelated.

    Parameters
    ----------
    vectors : Vectors, path or gensim.models.KeyedVectors
        The vectors, or a file that `load` can read.
    pairs : str, path or a list of them, optional
        The test sets of word pairs that people have rated: names such as "MEN" or "SimLex-999",
        files, or results of `read_pairs`. The default is the built-in sets of the language.
    missing : {"zero", "skip"}, default "zero"
        Whether a pair with a word that has no vector gets a cosine of 0, or is left out.

    Returns
    -------
    Scores
        Its `average` is the plain mean of the sets. Each of its `sets` has a `name`, a `spearman`,
        a 95% interval from `low` to `high`, and the number of `pairs` and of those `covered`.

    Examples
    --------
    >>> vectors = embedlab.train("toy", embedlab.Dirichlet(dim=20))
    >>> [men] = embedlab.evaluate(vectors, "MEN", missing="skip").sets
    >>> men.covered, men.pairs, round(men.spearman, 1)
    (45, 3000, 0.1)
    """
    missing = as_choice("missing", missing, get_args(Missing))
    vectors = as_vectors(vectors)
    sets = choose_sets(pairs, vectors.language)
    made = vectors.provenance or [f"The vectors, of {vectors.dim} dimensions, were made elsewhere."]
    scores = score(pair_cosines(vectors, sets).sets, sets, missing)
    return scores.made_by([*made, software(), *rating_procedure(sets, missing)])


def compare(
    corpus: CorpusLike,
    methods: Iterable[MethodLike],
    *,
    sizes: Iterable[int | str] = (),
    pairs: Wanted = None,
    missing: Missing = "zero",
    protocol: Literal["paper"] | None = None,
    analogies: str | None = None,
    store: StoreLike = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    planted: bool = True,
    vectors: Iterable[FileName] = (),
    untuned: Iterable[MethodLike] = (),
) -> Comparison:
    """Train several methods on the same text, and rank them on ratings and on planted words.

    Parameters
    ----------
    corpus : Corpus, str or path
        The text: a result of `read_corpus`, a file or a folder, or a name such as "sample".
    methods : list of method or str
        Methods with their settings, such as `Cds(dim=50)`, or names such as "sgns".
    sizes : list of int or str, optional
        Score the first so many tokens, as in `["500k", "1M"]`. The default is the whole corpus.
    pairs : str, path or a list of them, optional
        The test sets of word pairs that people have rated: names such as "MEN" or "SimLex-999",
        files, or results of `read_pairs`. The default is the built-in sets of the language.
    missing : {"zero", "skip"}, default "zero"
        Whether a pair with a word that has no vector gets a cosine of 0, or is left out.
    protocol : {None, "paper"}
        With "paper", a `Dirichlet` with the default λ chooses its λ as the smoothing paper does:
        for the first N tokens, by the ratings on the last N.
    analogies : str or path, optional
        Also answer these analogy questions: "google", a translation of it, or a file.
    store : Store or path, optional
        Where finished steps are kept, so that they are not computed again.
    executor : concurrent.futures.Executor, optional
        Runs independent steps side by side, for example in a `ProcessPoolExecutor`.
    progress : callable, optional
        Called with the name of a stage and the share of it that is done. It may raise to cancel.
    planted : bool, default True
        Whether to run the planted-word test of `probe` too, where the text is large enough. It
        trains each method a second time.
    vectors : list of path, optional
        Files of vectors that were made elsewhere, to stand in the tables beside the methods.
    untuned : list of method, optional
        Those of the `methods` that keep their λ under the paper's protocol.

    Returns
    -------
    Comparison
        Each of its `rows` has a `method`, its `tokens`, its `scores` on the ratings and those on
        `planted` words. Its `sentence` says which method leads, and whether by more than noise.

    Examples
    --------
    >>> methods = [embedlab.Ppmi(dim=20), embedlab.Cds(dim=20)]
    >>> comparison = embedlab.compare("toy", methods, sizes=[400, 700], pairs="MEN")
    >>> sorted((row.tokens, row.method) for row in comparison.rows)
    [(400, 'cds'), (400, 'ppmi'), (700, 'cds'), (700, 'ppmi')]
    """
    store, executor, progress = as_store(store), as_executor(executor), as_progress(progress)
    missing = as_choice("missing", missing, get_args(Missing))
    follows_paper = as_choice("protocol", protocol, (None, "paper")) == "paper"
    planted = as_boolean("planted", planted)
    chosen = as_methods(methods)
    with_given_lambda = [method for method in chosen if method.lambda_was_changed]
    selection = as_selection(corpus, progress)
    # A language with no ratings is compared on planted words alone, unless ratings are needed.
    rated = pairs is not None or default_sets(selection.language) or follows_paper or not planted
    questions = None
    if analogies is not None and analogies != "":
        questions = find_analogies(str(as_path("analogies", analogies)), progress)
    plan = ComparePlan(
        selection=selection,
        methods=chosen,
        sizes=tuple(as_whole_number("sizes", token_count(size)) for size in as_tuple(sizes)),
        sets=choose_sets(pairs, selection.language, progress) if rated else (),
        missing=missing,
        analogies=questions,
        imported=vector_files(vectors),
        protocol=follows_paper,
        given=frozenset([*with_given_lambda, *as_methods(untuned)]),
        planted=planted,
    )
    return run_plan(plan, store, executor, progress)
