import numpy as np

from embedlab.charts.neighbours import context_shares, cosine_parts, rank_paths


def test_each_context_has_a_bar_for_each_weighting_and_stays_text():
    shares = {"No smoothing": [0.2, 0.1], "λ = 0.01": [0.3, 0.0]}
    figure = context_shares(["1990", "<b>"], shares)
    assert {bars.name: list(bars.x) for bars in figure.data} == shares
    assert figure.layout.yaxis.ticktext == ("1990", "&lt;b&gt;")


def test_the_parts_of_a_cosine_may_be_negative_and_spelling_stands_out():
    [bars] = cosine_parts({"counts": -0.02, "contexts": 0.1, "spelling": 0.5}).data
    assert dict(zip(bars.y, bars.text, strict=True)) == {
        "Counts": "-0.020",
        "Contexts": "0.100",
        "Spelling": "0.500",
    }
    assert bars.marker.color[0] == bars.marker.color[1] != bars.marker.color[2]


def test_a_neighbours_path_follows_lambda_upwards():
    ranks = {0.1: np.array([1, 7]), 0: np.array([30, 2]), 0.001: np.array([4, 3])}
    figure = rank_paths(["lake", "sea"], ranks, chosen=0.1)
    assert {path.name: list(path.y) for path in figure.data} == {
        "lake": [30, 4, 1],
        "sea": [2, 3, 7],
    }
