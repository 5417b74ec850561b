import numpy as np
import pytest

import embedlab
from embedlab import Dirichlet, InputError
from embedlab.analysis import budget
from embedlab.analysis.recommendation import recommend
from embedlab.analysis.tables import spearman_table
from embedlab.corpus.read import corpus_from_text
from embedlab.evaluation.scores import Estimate, score_set
from embedlab.matrix.counts import Counting, count
from embedlab.methods.dirichlet import LAMBDAS

SMALL = Dirichlet(dim=24)


def test_the_grid_is_the_papers():
    np.testing.assert_allclose(LAMBDAS, [0, *np.logspace(-6, 0, 43)])
    assert {1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1} < set(LAMBDAS)


def test_scores_do_not_depend_on_the_order_of_asking_and_are_near_trains(wiki, tmp_path):
    def rhos(store, *batches):
        for values in batches:
            found = embedlab.sweep(wiki, SMALL, values=values, pairs="MEN", store=store)
        return [scores.average for scores in found.scores]

    values = [0, 3e-5, 1e-3, 4e-3]
    fresh = rhos(None, values)
    assert rhos(embedlab.Store(tmp_path), [4e-3], [3e-5], values[::-1]) == fresh
    trained = [embedlab.train(wiki, SMALL.but("smoothing", value)) for value in values]
    assert fresh == pytest.approx([embedlab.evaluate(v, "MEN").average for v in trained], abs=0.01)
    kinds = {path.name.partition("-")[0] for path in tmp_path.iterdir()}
    assert kinds == {"count", "solve", "pair_cosines", "scores"}, "a sweep stores no vectors"


def test_any_numeric_setting_can_be_swept():
    corpus = embedlab.read_corpus("toy")
    found = embedlab.sweep(corpus, SMALL, setting="window", values=[5, 2], pairs="MEN")
    narrow = embedlab.evaluate(embedlab.train(corpus, SMALL.but("window", 2)), "MEN")
    assert found.values == (2, 5)
    assert found.scores[0].average == narrow.average != found.scores[1].average
    table = spearman_table(*found.scores, ("2", "5"))
    assert table["Difference"][0] == pytest.approx(table["ρ, 5"][0] - table["ρ, 2"][0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"values": range(201)}, "1 to 200"),
        ({"values": [-1]}, "λ must be"),
        ({"setting": "window_weight"}, "not a number"),
    ],
)
def test_a_sweep_that_cannot_be_is_refused(wiki, options, message):
    with pytest.raises(InputError, match=message):
        embedlab.sweep(wiki, **options)


def test_without_covered_pairs_or_ratings_there_is_no_recommendation():
    with pytest.raises(InputError, match="nothing can be scored"):
        _ = embedlab.sweep(corpus_from_text("xa xb xc xd"), values=[0]).recommended
    with pytest.raises(InputError, match="no built-in ratings"):
        embedlab.sweep(corpus_from_text("xa xb xc xd", language="tr"))


def curve(heights, noise=0.002):
    random = np.random.default_rng(0)
    return {
        value: Estimate(height, *(height + noise * random.normal(size=(2, 1000))))
        for value, height in zip(LAMBDAS, heights, strict=True)
    }


HILL = 0.3 + 0.05 * np.exp(-(((np.arange(44) - 22) / 6) ** 2))


def test_the_recommendation_is_the_hill_and_not_the_spike():
    best = recommend(curve(HILL + 0.07 * (np.arange(44) == 5)), 0, logarithmic=True)
    assert best.value == LAMBDAS[22]
    assert best.plateau == (LAMBDAS[20], LAMBDAS[24])
    assert best.helps and best.gain.value == pytest.approx(0.05, abs=0.003)


def test_zero_is_recommended_when_it_beats_the_smoothed_peak():
    best = recommend(curve([0.36, *HILL[1:]]), 0, logarithmic=True)
    assert (best.value, best.plateau, best.helps) == (0, (0, 0), False)


def test_a_peak_of_pure_noise_has_no_held_out_gain():
    random = np.random.default_rng(0)
    ratings = random.normal(size=400)
    points = {
        v: score_set("", ratings, ratings + 2 * random.normal(size=400), "zero").estimate
        for v in LAMBDAS
    }
    assert max(point.value for point in points.values()) > points[0].value + 0.02
    assert not recommend(points, 0, logarithmic=True).helps


def test_cells_are_estimated_within_a_quarter(wiki):
    cells = count(wiki, Counting()).matrix.nnz
    assert budget.expected_cells(wiki.frequencies, 5) == pytest.approx(cells, rel=0.25)


def test_a_job_that_cannot_fit_is_refused_with_remedies_that_do(wiki, monkeypatch):
    free = (budget.estimate(wiki.frequencies, Dirichlet()).bytes + budget.PROCESS_BYTES) / 2
    monkeypatch.setattr(budget, "free_memory", lambda: free)
    with pytest.raises(InputError, match="first 4k tokens or with a minimum count of 2"):
        embedlab.train(wiki)
    assert budget.check_fit(wiki.first(4000), Dirichlet()).bytes <= free
    assert budget.check_fit(wiki, Dirichlet(min_count=2)).bytes <= free
