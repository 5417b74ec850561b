"""What the app's pages will ask for, so that it can be stored before anyone is waiting."""

from collections.abc import Sequence
from typing import Any

from embedlab.analysis.band_scores import scoring_bands
from embedlab.analysis.diagnosis import diagnosing
from embedlab.analysis.lesson.bias import measuring_margins
from embedlab.analysis.lesson.zeros import RHOS, fitting, halving
from embedlab.analysis.pmi_profile import ALONG_LAMBDA, profiling
from embedlab.analysis.projection import mapping
from embedlab.analysis.scoring import scoring
from embedlab.analysis.suggestion import suggesting
from embedlab.analysis.tasks import Task
from embedlab.analysis.training import Text, counting, previewing, training
from embedlab.evaluation.pairs import Pairs
from embedlab.methods import Cds, Dirichlet, Discount, Ppmi


def filling(text: Text, smoothing: float, sets: Sequence[Pairs], maps: bool) -> list[Task[Any]]:
    """The results for one λ at the default settings, and with λ = 0 those that all share."""
    method = Dirichlet(smoothing=smoothing)
    vectors = training(text, method)
    tasks: list[Task[Any]] = [vectors, *diagnosing(text, method).values()]
    if sets:
        swept = previewing(text, method, kept=False)
        tasks += [scoring(each, sets, "zero") for each in (vectors, swept)]
        tasks.append(scoring_bands(vectors, sets))
    if maps:
        tasks += mapping(training(text, Dirichlet(smoothing=0)), vectors, ())
    if smoothing == 0:
        others = [
            Ppmi(),
            Cds(),
            Discount(),
            *(Dirichlet(smoothing=value) for value in ALONG_LAMBDA),
        ]
        tasks += [profiling(text, other) for other in others]
        tasks += [measuring_margins(counting(text, method)), halving(text)]
        tasks += [fitting(text, rho) for rho in RHOS.values()]
        tasks += [] if sets else [suggesting(text, Dirichlet())]
    return tasks
