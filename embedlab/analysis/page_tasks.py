"""What the app's pages will ask for, so that it can be stored before anyone is waiting."""

from collections.abc import Sequence
from typing import Any

from embedlab.analysis.lesson.bias import margins_task
from embedlab.analysis.lesson.zeros import RHOS, fit_task, halves_task
from embedlab.analysis.map.plan import MapPlan
from embedlab.analysis.neighbours.along_lambda import preview_tasks
from embedlab.analysis.pipeline import Selection, counts_task, vectors_task
from embedlab.analysis.rare_words.band_scores import band_scores_task
from embedlab.analysis.rare_words.diagnosis import DiagnosePlan
from embedlab.analysis.rare_words.pmi_profile import ALONG_LAMBDA, profile_task
from embedlab.analysis.rare_words.probe import ProbePlan
from embedlab.analysis.tuning.verdict import VerdictPlan
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.planted import why_too_small
from embedlab.methods import Blend, Cds, Dirichlet, Discount, Ppmi
from embedlab.methods.base import LAMBDA_SETTING
from embedlab.tasks.task import Task


def page_tasks(
    selection: Selection, smoothing: float, sets: Sequence[Pairs], maps: bool
) -> list[Task[Any]]:
    """The results for one λ at the default settings, and with λ = 0 those that all share."""
    text, method = selection.text, Dirichlet(smoothing=smoothing)
    vectors = vectors_task(text, method)
    tasks: list[Task[Any]] = [vectors, *DiagnosePlan(selection, method).tasks]
    for sweep in VerdictPlan.of(selection, method, LAMBDA_SETTING, [smoothing], sets, "zero").plans:
        tasks += [*sweep.tasks, sweep.converged(smoothing)]
    if sets:
        tasks.append(band_scores_task(vectors, sets))
    if maps:
        tasks += MapPlan(selection, method).tasks
    if smoothing == 0:
        others = [Ppmi(), Cds(), Discount(), *(Dirichlet(smoothing=v) for v in ALONG_LAMBDA)]
        if not why_too_small(selection.frequencies):
            tasks += ProbePlan(selection, Blend()).tasks
        tasks += preview_tasks(text, method, kept=True).values()
        tasks += MapPlan(selection, method).anchors().values() if maps else ()
        tasks += [profile_task(text, other) for other in others]
        tasks += [margins_task(counts_task(text, method)), halves_task(text)]
        tasks += [fit_task(text, rho) for rho in RHOS.values()]
    return tasks
