"""The chart that each result's `plot()` gives: the one that the app shows for it."""

import plotly.graph_objects as go

from embedlab.analysis.comparison.result import Comparison
from embedlab.analysis.contrast.result import Contrast
from embedlab.analysis.map.result import Layout
from embedlab.analysis.neighbours.explanation import Explanation
from embedlab.analysis.rare_words.diagnosis import Diagnosis
from embedlab.analysis.tuning.suggestion import Suggestion
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.analysis.tuning.verdict import Verdict
from embedlab.charts.comparison import comparison_chart
from embedlab.charts.contrast import contrast_chart
from embedlab.charts.neighbours import context_shares
from embedlab.charts.planted import candidate_ranks, probe_bars
from embedlab.charts.rare_words import pmi_ridges
from embedlab.charts.style import BLUE
from embedlab.charts.sweep import main_curve
from embedlab.charts.word_map import word_map
from embedlab.errors import InputError
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.result import Result


def figure_of(result: Result) -> go.Figure:
    match result:
        case Sweep():
            return main_curve(result)
        case Verdict() if result.sweeps:
            return main_curve(result.sweeps[0])
        case PlantedScores():
            return probe_bars(result)
        case Suggestion():
            return candidate_ranks(result)
        case Comparison():
            return comparison_chart(result)
        case Diagnosis():
            return pmi_ridges({"PMI": (result.profile, BLUE)})
        case Contrast():
            return contrast_chart(result)
        case Layout():
            return word_map(result)
        case Explanation(contexts=contexts):
            return context_shares(
                [c.word for c in contexts], {"Share": [c.share for c in contexts]}
            )
    raise InputError(f"{type(result).__name__} has no chart. `.to_frame()` gives its figures.")
