"""What a method does to rare words."""

from embedlab.analysis.arguments import (
    PAPER,
    CorpusLike,
    MethodLike,
    as_selection,
)
from embedlab.analysis.rare_words.diagnosis import DiagnosePlan, Diagnosis
from embedlab.analysis.rare_words.probe import ProbePlan
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.methods import as_method
from embedlab.progress import Progress, silent
from embedlab.storage.store import Store
from embedlab.tasks.plan import run_plan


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


def diagnose(
    corpus: CorpusLike,
    method: MethodLike = PAPER,
    *,
    store: Store | None = None,
    progress: Progress = silent,
) -> Diagnosis:
    """Two tables: PMI in each frequency band (`bands`), and the wasted `dimensions`."""
    plan = DiagnosePlan(as_selection(corpus, progress), as_method(method))
    return run_plan(plan, store, None, progress)
