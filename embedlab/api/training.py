"""From a text to counts and to vectors."""

from typing import TYPE_CHECKING

from embedlab.analysis.arguments import (
    PAPER,
    CorpusLike,
    MethodLike,
    as_selection,
)
from embedlab.analysis.pipeline import counts_task
from embedlab.analysis.training import TrainPlan
from embedlab.citation import software
from embedlab.methods import Ppmi, as_method
from embedlab.progress import Progress, silent
from embedlab.storage.store import Store
from embedlab.tasks.plan import run_plan
from embedlab.tasks.runner import result_of
from embedlab.vectors.vectors import Vectors

if TYPE_CHECKING:  # It needs pandas, which `train` should not wait for.
    from embedlab.analysis.cooccurrences import Cooccurrences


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
