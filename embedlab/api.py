"""The library's public functions: each makes a plan of its arguments, and runs it to its end.

A corpus may be given by its path or name, and a method by its name. All take a `progress`
callback, which may raise to cancel. With a `store`, finished steps are reused; with a
`concurrent.futures` `executor`, independent ones run side by side.
"""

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
from embedlab.analysis.pipeline import PlantedText, RatedText, counts_task, pair_cosines
from embedlab.analysis.rare_words.probe import ProbePlan
from embedlab.analysis.training import TrainPlan
from embedlab.analysis.tuning.plan import SweepPlan
from embedlab.analysis.tuning.search import SearchPlan, tuned_settings
from embedlab.analysis.tuning.suggestion import Suggestion
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.citation import software
from embedlab.corpus.fields.where import spell
from embedlab.corpus.sizes import token_count
from embedlab.errors import InputError
from embedlab.evaluation.datasets.catalogue import default_sets, find_analogies
from embedlab.evaluation.datasets.sets import Wanted, choose_sets, rating_procedure
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.evaluation.scores import Missing, Scores, score
from embedlab.methods import Dirichlet, Ppmi, as_method
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.progress import Progress, silent
from embedlab.storage.store import Store
from embedlab.tasks.plan import run_plan
from embedlab.tasks.runner import result_of
from embedlab.vectors.vectors import Vectors

if TYPE_CHECKING:  # What needs pandas is imported on use, since `train` should start quickly.
    from gensim.models import KeyedVectors

    from embedlab.analysis.contrast.result import Contrast
    from embedlab.analysis.cooccurrences import Cooccurrences
    from embedlab.analysis.map.plan import MapFrame
    from embedlab.analysis.neighbours.evidence import Explanation
    from embedlab.analysis.neighbours.thesaurus import Thesaurus
    from embedlab.analysis.rare_words.diagnosis import Diagnosis
    from embedlab.analysis.report.plan import SmoothingReport

PAPER = Dirichlet()


def count(
    corpus: CorpusLike,
    window: int = 5,
    *,
    min_count: int = 1,
    store: Store | None = None,
    progress: Progress = silent,
) -> "Cooccurrences":
    """How often each word stands near each other: `.matrix`, `.words` and `.ppmi(smoothing=…)`."""
    from embedlab.analysis.cooccurrences import Cooccurrences

    selection, method = as_selection(corpus, progress), Ppmi(window=window, min_count=min_count)
    counts = result_of(counts_task(selection.text, method), store, progress)
    how = f"Pairs were counted with window = {window} and minimum count = {min_count}."
    return Cooccurrences(counts, method.window).made_by([software(), selection.description, how])


def train(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    store: Store | None = None,
    progress: Progress = silent,
) -> Vectors:
    """Make a vector for each word of the corpus."""
    plan = TrainPlan(as_selection(corpus, progress), as_method(method))
    return run_plan(plan, store, None, progress)


def evaluate(
    vectors: "Vectors | KeyedVectors | FileName", pairs: Wanted = None, *, missing: Missing = "zero"
) -> Scores:
    """Spearman's ρ on each test set: catalogue names or files, by default the language's own."""
    vectors = as_vectors(vectors)
    sets = choose_sets(pairs, vectors.language)
    made = vectors.provenance or [f"The vectors, of {vectors.dim} dimensions, were made elsewhere."]
    scores = score(pair_cosines(vectors, sets).sets, sets, missing)
    return scores.made_by([*made, software(), *rating_procedure(sets, missing)])


def probe(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    seed: int = 0,
    consecutive: bool = False,
    store: Store | None = None,
    progress: Progress = silent,
) -> PlantedScores:
    """Make known words rare, and see whether the method's vectors still find their meaning.

    With `consecutive`, a planted word's occurrences follow each other, as a real rare word's do.
    """
    plan = ProbePlan(as_selection(corpus, progress), as_method(method), seed, consecutive)
    return run_plan(plan, store, None, progress)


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


def explain(
    corpus: CorpusLike,
    word: str,
    other: str,
    method: MethodLike = PAPER,
    *,
    top: int = 10,
    store: Store | None = None,
    progress: Progress = silent,
) -> "Explanation":
    """Why two words are near: their `top` shared contexts, with the lines of text behind each."""
    from embedlab.analysis.neighbours.evidence import ExplainPlan

    plan = ExplainPlan(as_selection(corpus, progress), as_method(method), (word, other), top)
    return run_plan(plan, store, None, progress)


def thesaurus(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    headword_count: int = 5,
    top: int = 10,
    resamples: int = 10,
    store: Store | None = None,
    progress: Progress = silent,
) -> "Thesaurus":
    """The `top` neighbours of each word seen `headword_count` times or more, among those words.

    A pair's support is the share of `resamples` of the text in which it stays among the nearest.
    """
    from embedlab.analysis.neighbours.thesaurus import ThesaurusPlan

    selection = as_selection(corpus, progress)
    plan = ThesaurusPlan(selection, as_method(method), headword_count, top, resamples)
    return run_plan(plan, store, None, progress)


def contrast(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    by: str,
    groups: Iterable[object] = (),
    unit: str | None = None,
    words: Iterable[str] = (),
    store: Store | None = None,
    progress: Progress = silent,
) -> "Contrast":
    """Which words are used differently in two groups of documents, beyond what chance gives.

    `groups` are two values, lists or ranges of the field `by`; by default its two values, or its
    earlier and later half. `unit` is a field, such as the author, to shuffle in place of documents.
    """
    from embedlab.analysis.contrast.plan import ContrastPlan
    from embedlab.analysis.contrast.sides import choose_sides

    selection = as_selection(corpus, progress)
    sides = choose_sides(selection, by, list(map(spell, as_tuple(groups))), unit)
    plan = ContrastPlan(selection, as_method(method), sides, as_tuple(words))
    return run_plan(plan, store, None, progress)


def diagnose(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    store: Store | None = None,
    progress: Progress = silent,
) -> "Diagnosis":
    """Two tables: PMI in each frequency band (`bands`), and the wasted `dimensions`."""
    from embedlab.analysis.rare_words.diagnosis import DiagnosePlan

    plan = DiagnosePlan(as_selection(corpus, progress), as_method(method))
    return run_plan(plan, store, None, progress)


def project(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    words: Iterable[str] = (),
    store: Store | None = None,
    progress: Progress = silent,
) -> "MapFrame":
    """The app's UMAP map as a DataFrame, a row a word. `words` are added to those that it draws."""
    from embedlab.analysis.map.plan import MapFrame, MapPlan

    plan = MapPlan(as_selection(corpus, progress), as_method(method), as_tuple(words))
    return MapFrame.of(run_plan(plan, store, None, progress))


def report(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    words: Iterable[str] = (),
    lines: bool = False,
    pairs: Wanted = None,
    missing: Missing = "zero",
    store: Store | None = None,
    progress: Progress = silent,
) -> "SmoothingReport":
    """A web page in which a reader moves λ, with no server: write it with `.save("page.html")`.

    `words` are added to those that can be looked up. It quotes the text only with `lines`.
    """
    from embedlab.analysis.report.plan import ReportPlan

    selection = as_selection(corpus, progress)
    rated = pairs is not None or default_sets(selection.language)
    sets = choose_sets(pairs, selection.language, progress) if rated else ()
    plan = ReportPlan(selection, as_method(method), sets, missing, as_tuple(words), bool(lines))
    return run_plan(plan, store, None, progress)
