"""What a sweep concludes, on curves whose truth is known."""

from dataclasses import replace

import numpy as np
import pytest

from embedlab import Dirichlet
from embedlab.analysis.tuning.sweep import Sweep
from embedlab.analysis.tuning.verdict import Verdict
from embedlab.evaluation.intervals import Estimate
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.evaluation.scores import Scores, SetScore, score_set
from embedlab.methods.dirichlet import LAMBDAS

STEPS = np.arange(44)


def swept(points, setting="smoothing"):
    planted = isinstance(next(iter(points.values())), PlantedScores)
    return Sweep(Dirichlet(), setting, planted, points, {}, frozenset(), whole=True)


def rated(heights, values=LAMBDAS, setting="smoothing", noise=0.002):
    random = np.random.default_rng(0)
    estimates = (Estimate(h, h + noise * random.normal(size=1000)) for h in heights)
    scores = (Scores((SetScore("set", 99, 99, estimate),), "zero") for estimate in estimates)
    return swept(dict(zip(values, scores, strict=True)), setting)


def planted(gains, seed=0, words=400, among_sources=1):
    """Each word's log rank wanders along λ, as real ones do, and falls by the `gains`."""
    random = np.random.default_rng(seed)
    walks = random.normal(4, 1.5, words) + 0.1 * random.normal(size=(44, words)).cumsum(axis=0)
    seen = np.resize([1, 2, 5, 10], words)
    ranks = np.exp(walks - np.reshape(gains, (-1, 1)))
    controls = np.exp(walks - among_sources * np.reshape(gains, (-1, 1)))
    rows = zip(LAMBDAS, ranks, controls, strict=True)
    return swept({value: PlantedScores(seen, row, control) for value, row, control in rows})


def hill(top):
    return np.exp(-(((STEPS - top) / 6) ** 2))


def test_the_recommendation_is_the_hill_and_not_a_spike_within_noise():
    best = rated(0.3 + 0.05 * hill(22) + 0.053 * (STEPS == 5)).recommendation
    assert best.value == LAMBDAS[22]
    assert best.plateau == (LAMBDAS[20], LAMBDAS[24])
    assert best.helps and best.gain.value == pytest.approx(0.05, abs=1e-5)


def test_a_value_that_is_shown_to_be_worse_is_never_recommended():
    assert rated(0.3 + 0.05 * hill(22) + 0.1 * (STEPS == 5)).recommended == LAMBDAS[5]
    assert rated([0.1, 0.3], (2, 100), "dim").recommended == 100
    assert rated([0.1, 0.3, 0.29, 0.28], (1, 2, 3, 5), "window").recommended == 2


def test_a_peak_that_loses_to_the_reference_is_not_recommended():
    sweep = rated([0.352, *(0.3 + 0.05 * hill(22))[1:]])
    assert (sweep.recommended, sweep.recommendation.helps) == (0, False)
    assert "does not help" in sweep.verdict()
    assert "Best" not in [trace.name for trace in sweep.plot().data]


def test_a_plateau_of_one_value_is_no_range():
    sweep = rated([0.1, 0.2, 0.3], (5, 10, 15), "window")
    assert (
        sweep.plateau_sentence
        == "The values on either side of window = 15 are worse by more than noise."
    )
    assert Verdict(None, sweep, final=True).sentence.endswith("here: use window = 15.")


def test_planted_words_with_no_true_effect_are_called_better_in_at_most_5_percent():
    sweeps = [planted(np.zeros(44), seed, words=200) for seed in range(200)]
    assert np.mean([sweep.recommendation.helps for sweep in sweeps]) <= 0.05
    # An interval for each value alone would have been fooled far more often.
    alone = [any(p.minus(s.curve()[0]).low > 0 for p in s.curve().values()) for s in sweeps]
    assert np.mean(alone) > 0.1


def test_ratings_with_no_true_effect_are_called_better_in_at_most_5_percent():
    def helps(random):
        ratings = random.normal(size=100)
        cosines = ratings + 2 * random.normal(size=(8, 100))
        scores = (Scores((score_set("set", ratings, row, "zero"),), "zero") for row in cosines)
        return swept(dict(zip(LAMBDAS[::6], scores, strict=True))).recommendation.helps

    assert np.mean([helps(np.random.default_rng(seed)) for seed in range(100)]) <= 0.05


def test_measures_that_agree_give_one_piece_of_advice():
    verdict = Verdict(planted(0.6 * hill(22)), rated(0.3 + 0.002 * hill(20)), final=True)
    assert LAMBDAS[20] <= verdict.advice <= LAMBDAS[24] and verdict.disagreement is None
    assert verdict.sentence.startswith("Smoothing helps rare words here: use λ = 0.001. Anything")
    assert verdict.to_json()["advice"] == verdict.advice and len(verdict.to_frame()) == 2 * 44
    assert verdict.finding(verdict.ratings)[0] == "Human ratings: no clear change."


def test_measures_that_disagree_say_which_to_follow_for_what():
    ratings = rated(0.3 + 0.05 * hill(8) - 0.05 * hill(30))
    verdict = Verdict(planted(0.6 * hill(30)), ratings, final=True)
    assert verdict.finding(ratings)[0] == "Human ratings: worse."
    assert "rare words, use λ ≈ 0.014." in verdict.disagreement
    assert "common words, use λ = 0.00001." in verdict.disagreement


def test_an_honest_no_stays_a_no():
    verdict = Verdict(planted(np.zeros(44)), None, final=True)
    assert verdict.advice is None and "does not help" in verdict.sentence


def test_advice_has_no_more_digits_than_the_data_support():
    verdict = Verdict(None, rated(0.3 + 0.05 * hill(24)), final=True)
    assert verdict.advice == pytest.approx(0.00193, abs=1e-5)
    assert verdict.sentence.endswith("use λ ≈ 0.002. Anything from 0.001 to 0.004 is as good.")


@pytest.mark.parametrize(
    ("among_sources", "said"), [(1, None), (0, "is no better"), (-1, "gets worse")]
)
def test_a_gain_that_is_not_among_sources_is_put_down_to_other_rare_words(among_sources, said):
    sweep = planted(0.6 * hill(22), among_sources=among_sources)
    _, figures = Verdict(sweep, None, final=True).finding(sweep)
    for text in (sweep.sentence, figures):
        assert ("keeping other rare words out of the lists" in text) == bool(said)
        assert said is None or said in text


def test_with_no_gain_the_chosen_value_stays_unless_it_does_harm():
    sweep = planted(-0.6 * hill(43))
    assert not sweep.recommendation.helps and sweep.value_to_use == 1e-4
    assert replace(sweep, method=Dirichlet(smoothing=1)).value_to_use == 0


def test_the_finding_names_the_mean_that_it_gives():
    sweep = rated(0.3 + 0.05 * hill(22))
    verdict = Verdict(None, sweep, final=True)
    assert "the weighted mean of ρ is 0.350" in verdict.finding(sweep)[1]
    _, plain = verdict.finding(sweep, "Plain mean")
    assert "the plain mean of ρ is 0.350" in plain and "goes by the weighted mean" in plain
