import embedlab
from embedlab.analysis.pipeline import Selection
from embedlab.analysis.tuning.verdict import VerdictPlan
from embedlab.evaluation.datasets.sets import choose_sets
from embedlab.tasks.runner import run

SMALL = embedlab.Dirichlet(dim=16)


def test_a_provisional_verdict_needs_all_the_decades_and_nothing_else():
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


def test_a_setting_without_previews_has_no_provisional_verdict(wiki):
    plan = VerdictPlan.of(Selection.of(wiki), SMALL, "window", [2, 5], (), "zero")
    assert plan.provisional(lambda task: None) is None
