"""The curves of Tune λ, on scores that are made up so that the right picture is known."""

import numpy as np
import pytest

from embedlab import Dirichlet
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.analysis.tuning.verdict import Verdict
from embedlab.charts.axis import LAMBDA_AXIS, SettingAxis
from embedlab.charts.sweep import main_curve, part_curves
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.methods.dirichlet import LAMBDAS

SEEN = np.resize([1, 2, 5, 10], 200)
FACTORS = {0: 1.0, 1e-4: 0.9, 1e-2: 0.5, 1: 2.0}


def swept(typical=100, without_vector=(), factors=FACTORS):
    lacking = np.array(without_vector, dtype=int)
    ranks = {value: np.full(200, typical * factor) for value, factor in factors.items()}
    points = {value: PlantedScores(SEEN, own, own, lacking) for value, own in ranks.items()}
    return Sweep(Dirichlet(), "smoothing", True, points, {}, frozenset(), whole=True)


def named(figure):
    return {trace.name: trace for trace in figure.data}


def test_a_lone_curve_has_no_legend_and_marks_the_chosen_the_best_and_the_reference():
    figure = main_curve(swept(), label="own")
    assert not figure.layout.showlegend and figure.layout.yaxis.autorange == "reversed"
    assert named(figure)["own"].y == pytest.approx([100, 90, 50, 200])
    assert named(figure)["Best"].x == (-2,) and named(figure)["Best"].y == pytest.approx([50])
    chosen, as_good = figure.layout.shapes
    assert chosen.x0 == -4 and as_good.x0 < -2 < as_good.x1
    [note] = figure.layout.annotations
    assert (note.text, note.y) == ("λ = 0", pytest.approx(100))


def test_nothing_is_marked_as_best_before_the_sweep_has_finished():
    assert "Best" not in named(main_curve(swept(), finished=False))


def test_overlaid_texts_show_their_own_gain_so_a_larger_one_does_not_look_worse():
    figure = main_curve(swept(400), others={"<b>small": swept(40)}, label="large")
    large, small = named(figure)["large"], named(figure)["&lt;b&gt;small"]
    assert large.y == pytest.approx([0, 0.1, 0.5, -1]) and small.y == pytest.approx(large.y)
    assert figure.layout.showlegend and figure.layout.yaxis.autorange is None


def test_an_overlay_whose_reference_is_still_to_come_draws_nothing():
    figure = main_curve(swept(), others={"late": swept(factors={1e-4: 0.9})})
    assert named(figure)["late"].y == (None,)


def test_planted_words_with_no_vector_have_no_curve():
    curves = named(part_curves(swept(without_vector=np.flatnonzero(SEEN == 1))))
    assert curves["Seen once"].y == () and len(curves["Seen twice"].y) == 4


def test_a_verdict_draws_the_curve_that_leads():
    assert Verdict(swept(), None, final=True).plot() == swept().plot()


def test_zero_stands_left_of_the_log_axis_and_only_lambda_follows_the_slider():
    places = LAMBDA_AXIS.places(LAMBDAS)
    low, high = LAMBDA_AXIS.layout()["range"]
    assert low < places[0] < places[1] == -6 and places[-1] == 0 < high
    assert LAMBDA_AXIS.layout()["ticktext"][0] == "0"
    window = SettingAxis(Dirichlet.rules()["window"])
    assert window.places([1, 5]) == [1, 5] and window.meta is None
