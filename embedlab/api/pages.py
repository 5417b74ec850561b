"""Web pages that work with no server."""

from collections.abc import Iterable

from embedlab.analysis.arguments import (
    PAPER,
    CorpusLike,
    MethodLike,
    as_selection,
    as_tuple,
)
from embedlab.analysis.report.plan import ReportPlan
from embedlab.evaluation.datasets.catalogue import default_sets
from embedlab.evaluation.datasets.sets import Wanted, choose_sets
from embedlab.evaluation.scores import Missing
from embedlab.methods import as_method
from embedlab.progress import Progress, silent
from embedlab.storage.store import Store
from embedlab.tasks.plan import run_plan
from embedlab.web.smoothing_report import SmoothingReport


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
) -> SmoothingReport:
    """A web page in which a reader moves λ, with no server: write it with `.save("page.html")`.

    `words` are added to those that can be looked up. It quotes the text only with `lines`.
    """
    selection = as_selection(corpus, progress)
    rated = pairs is not None or default_sets(selection.language)
    sets = choose_sets(pairs, selection.language, progress) if rated else ()
    plan = ReportPlan(selection, as_method(method), sets, missing, as_tuple(words), bool(lines))
    return SmoothingReport.of(run_plan(plan, store, None, progress))
