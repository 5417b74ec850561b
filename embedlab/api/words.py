"""Looking at words: what is near them, why, and in which documents."""

from collections.abc import Iterable

from embedlab.analysis.arguments import (
    PAPER,
    CorpusLike,
    MethodLike,
    as_selection,
    as_tuple,
)
from embedlab.analysis.contrast.plan import ContrastPlan
from embedlab.analysis.contrast.result import Contrast
from embedlab.analysis.contrast.sides import choose_sides
from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.map.result import MapFrame
from embedlab.analysis.neighbours.evidence import ExplainPlan, Explanation
from embedlab.analysis.neighbours.thesaurus import Thesaurus, ThesaurusPlan
from embedlab.corpus.fields.where import spell
from embedlab.methods import as_method
from embedlab.progress import Progress, silent
from embedlab.storage.store import Store
from embedlab.tasks.plan import run_plan


def explain(
    corpus: CorpusLike,
    word: str,
    other: str,
    method: MethodLike = PAPER,
    *,
    top: int = 10,
    store: Store | None = None,
    progress: Progress = silent,
) -> Explanation:
    """Why two words are near: their `top` shared contexts, with the lines of text behind each."""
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
) -> Thesaurus:
    """The `top` neighbours of each word seen `headword_count` times or more, among those words.

    A pair's support is the share of `resamples` of the text in which it stays among the nearest.
    """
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
) -> Contrast:
    """Which words are used differently in two groups of documents, beyond what chance gives.

    `groups` are two values, lists or ranges of the field `by`; by default its two values, or its
    earlier and later half. `unit` is a field, such as the author, to shuffle in place of documents.
    """
    selection = as_selection(corpus, progress)
    sides = choose_sides(selection, by, list(map(spell, as_tuple(groups))), unit)
    plan = ContrastPlan(selection, as_method(method), sides, as_tuple(words))
    return run_plan(plan, store, None, progress)


def project(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    words: Iterable[str] = (),
    store: Store | None = None,
    progress: Progress = silent,
) -> MapFrame:
    """The app's UMAP map as a DataFrame, a row a word. `words` are added to those that it draws."""
    plan = MapPlan(as_selection(corpus, progress), as_method(method), as_tuple(words))
    return MapFrame.of(run_plan(plan, store, None, progress))
