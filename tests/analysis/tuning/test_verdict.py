import pytest

import embedlab
from embedlab.analysis.pipeline import Selection
from embedlab.analysis.tuning.verdict import VerdictPlan
from embedlab.evaluation.datasets.sets import choose_sets
from embedlab.tasks.plan import run_plan
from embedlab.tasks.runner import run

SMALL = embedlab.Dirichlet(dim=16)


@pytest.fixture(scope="module")
def plan():
    text = embedlab.read_corpus("sample", stop_after=100_000).first(100_000)
    values, sets = [0, 1e-4, 1e-3, 3e-3, 1e-2], choose_sets("MEN", "en")
    return VerdictPlan.of(Selection.of(text), SMALL, "smoothing", values, sets, "zero")


def having(tasks):
    """As if only these tasks had finished."""
    results = dict(zip((task.key for task in tasks), run(tasks), strict=True))
    return lambda task: results.get(task.key)


def test_a_provisional_verdict_needs_the_decades_and_nothing_else():
    text = embedlab.read_corpus("sample", stop_after=40_000).first(40_000)
    decades, between = [0, 1e-4, 1e-3], [3e-5, 4e-4]
    sets = choose_sets("MEN", "en")
    plan = VerdictPlan.of(Selection.of(text), SMALL, "smoothing", decades + between, sets, "zero")
    tasks = [sweep.first_pass[value] for sweep in plan.plans for value in decades]
    results = dict(zip((task.key for task in tasks), run(tasks), strict=True))

    def done(task):
        return results.get(task.key)

    provisional = plan.provisional(done)
    assert not provisional.final and not plan.result(done).final
    alone = embedlab.sweep(text, SMALL, values=decades, measure="planted")
    assert provisional.planted.values == alone.values
    assert provisional.planted.peak == alone.peak

    results.popitem()
    assert plan.provisional(done) is None


def test_planted_words_that_gain_give_the_provisional_verdict_before_the_ratings_are_in(plan):
    assert plan.tasks[:2] == plan.ratings.tasks[:2]
    assert plan.tasks[2:6] == plan.planted.outline.tasks
    early = plan.provisional(having(plan.tasks[:6]))
    later = plan.provisional(having(plan.tasks[:8]))
    assert early.ratings is None and later.ratings.whole
    assert early.advice is not None and early.headline == later.headline
    assert plan.provisional(having(plan.tasks[:5])) is None


def test_a_chosen_anchor_is_solved_again_only_once_the_curves_are_whole(plan):
    outlined = having(plan.tasks[:8])
    assert plan.follow_up(outlined) == []
    between = plan.choosing(SMALL.but("smoothing", 3e-3))
    assert [task.key for task in between.follow_up(outlined)] == [
        sweep.converged(3e-3).key for sweep in between.plans
    ]


def test_the_final_verdict_has_full_solves_of_each_peak_and_of_the_advice(plan):
    verdict = run_plan(plan)
    assert verdict.final and verdict.advice is not None
    for sweep in verdict.sweeps:
        assert set(sweep.converged) == {sweep.chosen, sweep.peak, verdict.advice}
    assert not plan.result(having(plan.tasks)).final


def test_a_setting_without_previews_has_no_provisional_verdict(wiki):
    plan = VerdictPlan.of(Selection.of(wiki), SMALL, "window", [2, 5], (), "zero")
    assert plan.provisional(lambda task: None) is None
