"""The charts of Rare words and of `suggest` show the figures of their results."""

import numpy as np
import pytest

import embedlab
from embedlab import Dirichlet
from embedlab.analysis.pipeline import vectors_task
from embedlab.analysis.rare_words.band_scores import band_scores_task
from embedlab.analysis.tuning.suggestion import Candidate, Suggestion
from embedlab.charts import rare_words
from embedlab.charts.style import BLUE, GREEN
from embedlab.evaluation.datasets.catalogue import find_pairs
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.tasks.runner import run

SEEN = np.repeat([1, 2, 5, 10], 100)
NAMES = ("before", "after")


def scores_that_find(*percents, **more):
    ranks = np.concatenate([np.where(np.arange(100) < found, 1, 100) for found in percents])
    return PlantedScores(SEEN, ranks, ranks, **more)


@pytest.fixture(scope="module")
def diagnoses(wiki):
    return {value: embedlab.diagnose(wiki, Dirichlet(dim=8, smoothing=value)) for value in (0, 0.1)}


def test_the_bars_are_the_shares_found_with_bursts_beside_them():
    scores = scores_that_find(10, 20, 30, 40, in_bursts=scores_that_find(10, 10, 10, 10))
    scattered, bursts = scores.plot().data
    assert scattered.y == pytest.approx([0.1, 0.2, 0.3, 0.4, 0.25, 0.25])
    assert bursts.name == "In bursts" and bursts.y == pytest.approx([0.1] * 6)
    tops = np.add(scattered.y, scattered.error_y.array)
    assert tops == pytest.approx(scores.to_frame()["Found high"][:6])


def test_the_suggested_setting_is_the_green_one():
    start = Candidate(Dirichlet(window=5), scores_that_find(0, 0, 0, 0))
    winner = Candidate(Dirichlet(window=2), scores_that_find(50, 50, 50, 50))
    points = Suggestion(start.method, ("window",), (start, winner), (start, winner)).plot().data
    assert [(point.y[0], round(point.x[0]), point.marker.color) for point in points] == [
        ("window = 5", 100, BLUE),
        ("window = 2", 10, GREEN),
    ]


def test_each_ridge_stands_on_its_band_and_is_centred_on_its_mean_pmi(diagnoses):
    figure = diagnoses[0].plot()
    [ridges], bands = figure.data, diagnoses[0]["bands"]
    assert list(figure.layout.yaxis.ticktext) == bands["Word seen"].tolist()
    x, y = (np.array(axis, float).reshape(len(bands), -1)[:, :-1] for axis in (ridges.x, ridges.y))
    heights = y - np.arange(len(bands))[:, None]
    assert np.average(x, axis=1, weights=heights) == pytest.approx(bands["Mean PMI"], abs=0.1)


def test_the_dimensions_under_the_line_are_the_wasted_ones(diagnoses):
    before, after = (diagnosis.dimensions for diagnosis in diagnoses.values())
    dots, _, line = rare_words.dimension_spread(before, after, NAMES).data
    under = [number for number, words in zip(dots.x, dots.y, strict=True) if words < line.y[0]]
    assert under == diagnoses[0]["dimensions"]["Dimension"].tolist() != []


def test_a_band_with_too_few_rated_pairs_has_no_bar(wiki):
    [scores] = run([band_scores_task(vectors_task(wiki, Dirichlet(dim=8)), [find_pairs("MEN")])])
    bars, _ = rare_words.scores_by_band(scores, scores, NAMES).data
    assert list(bars.y) == [band.weighted.value for band in scores.bands if band.weighted]
    assert 0 < len(bars.x) < len(scores.bands)
