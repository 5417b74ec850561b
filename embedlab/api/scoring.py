"""How well vectors agree with human ratings, for one method or for several."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Literal

from embedlab.analysis.arguments import (
    CorpusLike,
    FileName,
    MethodLike,
    as_selection,
    as_tuple,
    as_vectors,
    vector_files,
)
from embedlab.analysis.comparison.plan import ComparePlan
from embedlab.analysis.comparison.standings import Comparison
from embedlab.analysis.pipeline import pair_cosines
from embedlab.citation import software
from embedlab.corpus.sizes import token_count
from embedlab.errors import InputError
from embedlab.evaluation.datasets.catalogue import default_sets, find_analogies
from embedlab.evaluation.datasets.sets import Wanted, choose_sets, rating_procedure
from embedlab.evaluation.scores import Missing, Scores, score
from embedlab.methods import as_method
from embedlab.progress import Progress, silent
from embedlab.storage.store import Store
from embedlab.tasks.plan import run_plan
from embedlab.vectors.vectors import Vectors

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def evaluate(
    vectors: "Vectors | KeyedVectors | FileName", pairs: Wanted = None, *, missing: Missing = "zero"
) -> Scores:
    """Spearman's ρ on each test set: catalogue names or files, by default the language's own."""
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
    store: Store | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
    planted: bool = True,
    vectors: Iterable[FileName] = (),
    untuned: Iterable[MethodLike] = (),
) -> Comparison:
    """Score each method on the first `sizes` tokens, by default on all of them.

    Under the paper's `protocol`, a `Dirichlet` with the default λ tunes it on the corpus's end,
    unless it is `untuned`. `vectors` are files made elsewhere, to stand in the tables.
    """
    if protocol not in (None, "paper"):
        raise InputError(f"The protocol is None or 'paper', not {protocol!r}.")
    selection, chosen = as_selection(corpus, progress), tuple(map(as_method, as_tuple(methods)))
    rated = pairs is not None or default_sets(selection.language) or protocol or not planted
    given = [method for method in chosen if method.lambda_was_changed]
    plan = ComparePlan(
        selection=selection,
        methods=chosen,
        sizes=tuple(map(token_count, as_tuple(sizes))),
        sets=choose_sets(pairs, selection.language, progress) if rated else (),
        missing=missing,
        analogies=find_analogies(analogies, progress) if analogies else None,
        imported=vector_files(as_tuple(vectors)),
        protocol=protocol is not None,
        given=frozenset([*given, *map(as_method, as_tuple(untuned))]),
        planted=planted,
    )
    return run_plan(plan, store, executor, progress)
