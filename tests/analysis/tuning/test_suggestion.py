import json
from dataclasses import dataclass

import numpy as np
import pytest
from click.testing import CliRunner

import embedlab
from embedlab import Dirichlet, InputError
from embedlab.analysis.pipeline import Selection
from embedlab.analysis.scoring import PlantedText
from embedlab.analysis.tuning import search
from embedlab.analysis.tuning.plan import SweepPlan
from embedlab.analysis.tuning.suggestion import Candidate
from embedlab.cli import main
from embedlab.corpus.read import corpus_from_text
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.methods import parse_method
from embedlab.methods.dirichlet import ANCHORS, LAMBDAS
from embedlab.tasks.plan import run_plan

RANDOM = np.random.default_rng(0)
SEEN, RANKS = np.resize([1, 2, 5, 10], 400), np.exp(RANDOM.normal(4, 1, 400))


def candidate(window, factor=1.0, control=1.0):
    noise = np.exp(np.random.default_rng(window).normal(0, 0.3, 400))
    scores = PlantedScores(SEEN, RANKS * noise * factor, RANKS * noise * control)
    return Candidate(Dirichlet(window=window), scores)


@pytest.mark.parametrize(
    ("factor", "control", "window", "said"),
    [
        (0.7, 0.9, 10, "Use window = 10"),
        (1.04, 1.0, 5, "within noise"),
        (0.7, 1.3, 5, "a loss among sources"),
    ],
)
def test_the_default_stays_unless_the_fresh_planting_bears_the_winner_out(
    plantable, factor, control, window, said
):
    plan = search.SearchPlan(Selection.of(plantable), Dirichlet(), ("window",))
    choosing = [candidate(2), candidate(5), candidate(10, 0.5, 0.5)]
    results = {task.key: each.scores for task, each in zip(plan.tasks, choosing, strict=True)}
    fresh = zip(
        plan.follow_up(lambda task: results.get(task.key)),
        (candidate(5), candidate(10, factor, control)),
        strict=True,
    )
    results |= {task.key: each.scores for task, each in fresh}
    found = plan.result(lambda task: results.get(task.key))
    assert found.method.window == window and said in found.sentence
    assert found.to_json()["held_out"]["winner"]["settings"] == {"window": 10}


def test_a_peak_that_the_sweep_calls_noise_is_not_suggested(plantable):
    """Judged alone against the default, λ = 0.01 passes for a gain on this text."""
    text, method, store = plantable.first(40_000), Dirichlet(dim=16), embedlab.Store()
    sweep = embedlab.sweep(text, method, measure="planted", store=store)
    found = embedlab.suggest(text, method, store=store)
    assert sweep.recommended > 1e-3 and not sweep.recommendation.helps
    assert found.method == method and found.sentence == f"Keep λ = 0.0001. {sweep.sentence}"


def test_a_lambda_that_helps_is_the_very_one_that_the_sweep_recommends(plantable):
    selection = Selection.of(plantable)
    sweep = SweepPlan.of(selection, Dirichlet(), "lambda", None, PlantedText(plantable))
    results = {}
    for value, task in sweep.first_pass.items():
        step = LAMBDAS.index(value)
        scores = candidate(step + 1, 1 - 0.5 * np.exp(-(((step - 24) / 6) ** 2))).scores
        results[task.key] = results[sweep.converged(value).key] = scores

    def done(task):
        return results.get(task.key, candidate(50).scores)

    found = search.SearchPlan(selection, Dirichlet(), ("smoothing",)).result(done)
    assert found.smoothing == sweep.result(done).recommended == LAMBDAS[24]
    assert found.sentence.startswith("Use λ ≈ 0.002. Anything from")
    assert found.to_frame().query("Suggested")["Tried"].tolist() == ["λ ≈ 0.002"]


def test_it_chooses_on_one_planting_and_reports_on_another(plantable):
    found = embedlab.suggest(plantable, Dirichlet(dim=3), tune="dim")
    assert [each.method.dim for each in found.tried] == [3, 50, 100, 200]
    assert found.method.dim > 3 and found.settings == {"dim": found.method.dim}
    [chosen] = [each for each in found.tried if each.method == found.method]
    assert chosen.scores.rank == min(each.scores.rank for each in found.tried)
    assert chosen.scores.rank == embedlab.probe(plantable, found.method).rank
    fresh = embedlab.probe(plantable, found.method, seed=1)
    assert found.to_json()["held_out"]["winner"]["rank"] == fresh.rank != chosen.scores.rank
    assert f"to {fresh.rank:.0f} (" in found.sentence
    paragraph = found.cite().paragraph
    assert paragraph.count("Vectors were made by") == 1
    assert found.method.procedure()[0] in paragraph


@dataclass(frozen=True, kw_only=True)
class Roomier(Dirichlet):
    dim: int = Dirichlet.with_default("dim", 30)


@dataclass(frozen=True, kw_only=True)
class Cramped(Dirichlet):
    dim: int = Dirichlet.with_default("dim", 2)


def test_each_step_starts_from_the_winner_and_keeps_what_the_user_set(plantable, monkeypatch):
    monkeypatch.setattr(search, "kinds", lambda: [Cramped, Roomier])
    monkeypatch.setattr(search, "GRID", {"window": (2,), "dim": ()})
    monkeypatch.setattr(search, "LAMBDAS", (0, 1.0))
    stages = []
    plan = search.SearchPlan(Selection.of(plantable), Cramped(power=0.5))
    found = run_plan(plan, progress=lambda stage, done: stages.append(done))
    assert [type(each.method) for each in found.tried] == [Cramped, *[Roomier] * 4]
    assert (found.method.name, found.method.power, found.smoothing) == ("roomier", 0.5, 1e-4)
    assert stages[0] < 0.1 and 0.8 < stages[-1] <= 1


def test_a_text_too_small_to_choose_gets_a_common_lambda_and_the_reason():
    found = embedlab.suggest(corpus_from_text("a b c"))
    assert found.smoothing == 1e-3 and "too small" in found.sentence
    with pytest.raises(InputError, match="too small"):
        embedlab.suggest(corpus_from_text("a b c"), tune="all")


def test_the_command_needs_no_ratings_and_its_settings_can_be_set():
    command = ["suggest", "sample", "--first", "25k", "--language", "fo", "--dim", "8"]
    printed = json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)
    corpus = embedlab.read_corpus("sample", language="fo", stop_after=25_000).first(25_000)
    expected = embedlab.suggest(corpus, Dirichlet(dim=8))
    assert printed == json.loads(json.dumps(expected.to_json()))
    assert [point["lambda"] for point in printed["points"]] == sorted(
        {*ANCHORS, expected.sweep.peak}
    )
    typed = {name: str(value) for name, value in printed["settings"].items()}
    assert parse_method(printed["method"], typed) == expected.method
    assert expected.sentence in CliRunner().invoke(main, command).stdout


@pytest.mark.parametrize(
    ("flags", "message"), [("--method ppmi", "has no λ"), ("--tune colour", "some of lambda")]
)
def test_what_cannot_be_tuned_is_refused(flags, message):
    refused = CliRunner().invoke(main, ["suggest", "toy", *flags.split()])
    assert refused.exit_code == 1 and message in refused.stderr


def test_a_method_with_no_lambda_is_never_swapped_in_silence():
    with pytest.raises(InputError, match="pu has no λ"):
        embedlab.suggest("toy", "pu", tune="lambda")
    found = embedlab.suggest("toy", embedlab.Pu(window=3))
    assert found.method == Dirichlet(window=3, smoothing=1e-3)
    assert found.sentence.startswith(found.notices[0]) and "has no λ" in found.notices[0]
