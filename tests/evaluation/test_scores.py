import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from embedlab.evaluation import spearman as resampling
from embedlab.evaluation.datasets.pairs import Pairs
from embedlab.evaluation.scores import score
from embedlab.evaluation.spearman import resampled, spearman

NAN = float("nan")


def scored(ratings, cosines, missing="zero"):
    sets = [Pairs(f"set {n}", ("a",) * len(r), ("b",) * len(r), r) for n, r in enumerate(ratings)]
    return score([np.array(c, float) for c in cosines], sets, missing)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 8)), min_size=2, max_size=40))
def test_rho_equals_scipy_with_ties(points):
    x, y = np.array(points, float).T
    assume(np.ptp(x) and np.ptp(y))
    assert spearman(x, y) == pytest.approx(spearmanr(x, y).statistic, abs=1e-9)


def test_resamples_equal_scipy_on_the_pairs_drawn(monkeypatch):
    random = np.random.default_rng(0)
    ratings, cosines = random.integers(9, size=80).astype(float), random.normal(size=80).round(1)
    kept = random.random(80) < 0.8
    monkeypatch.setattr(
        resampling, "_remembered_draws", lambda n, seed, batch: resampling.draws(n, 0, batch)
    )
    inside = resampled(ratings, cosines, kept)
    assert inside.shape == (1000,)
    for n, times in enumerate(resampling.draws(80, 0, 0).T[:20]):
        assert times.sum() == 80
        drawn = np.repeat(np.arange(80), times * kept)
        assert inside[n] == pytest.approx(spearmanr(ratings[drawn], cosines[drawn]).statistic)


def test_ratings_are_ranked_as_numbers():
    assert scored([[2, 9, 10]], [[0.1, 0.2, 0.3]]).average == pytest.approx(1)


@pytest.mark.parametrize(("missing", "rho"), [("zero", -0.2), ("skip", 1)])
def test_a_missing_pair_scores_zero_or_is_skipped(missing, rho):
    scores = scored([[1, 2, 3, 4]], [[0.1, 0.2, 0.3, NAN]], missing)
    assert (scores.sets[0].covered, scores.sets[0].pairs) == (3, 4)
    assert scores.average == pytest.approx(rho)
    assert "only 3 of its 4 pairs" in scores.notices[0]


@pytest.mark.parametrize("missing", ["zero", "skip"])
def test_a_set_that_is_not_covered_is_left_out_of_the_mean(missing):
    scores = scored([[1, 2, 3], [1, 2]], [[1, 2, 3], [NAN, NAN]], missing)
    assert scores.sets[1].spearman is None
    assert scores.average == pytest.approx(1)
    assert "not covered" in scores.notices[1] and "leaves it out" in scores.notices[1]
    assert scored([[1, 2]], [[NAN, NAN]], missing).average is None


def test_the_weighted_mean_counts_pairs():
    scores = scored([[1, 2], range(6)], [[2, 1], range(6)])
    assert (scores.average, scores.weighted.value) == pytest.approx((0, 0.5))


def test_a_paired_interval_is_narrower_than_either_sides():
    random = np.random.default_rng(1)
    ratings = random.normal(size=300)
    cosines = ratings + random.normal(size=300)
    a, b = (
        scored([ratings], [c]).plain for c in (cosines, cosines + 0.05 * random.normal(size=300))
    )
    difference = a.minus(b)
    assert a.interval.low < a.value < a.interval.high
    assert difference.high - difference.low < (a.interval.high - a.interval.low) / 5
