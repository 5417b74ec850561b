import json

import numpy as np
import pytest
from click.testing import CliRunner

import embedlab
from embedlab.analysis.pipeline import Selection
from embedlab.analysis.rare_words.cases import attempt_at, draw_cases, nearest_task
from embedlab.analysis.rare_words.probe import ProbePlan, before_and_after
from embedlab.cli import main
from embedlab.evaluation.planted_scores import PlantedScores
from embedlab.tasks.runner import run


def drawn_cases(corpus, method, draws):
    """The scores, and each case with its attempt."""
    plan = ProbePlan(Selection.of(corpus), method)
    tasks = [plan.test.planting, plan.scores, nearest_task(plan.test, plan.vectors)]
    planting, scores, nearest = run(tasks)
    cases = [case for draw in range(draws) for case in draw_cases(corpus, planting, draw)]
    return scores, [(case, attempt_at(case, planting, scores, nearest)) for case in cases]


@pytest.mark.parametrize(
    ("found", "name", "ending"),
    [
        (260, "λ = 0", "still found for 26% of them."),
        (263, "λ = 0.0001", "With λ = 0.0001, that share is about the same."),
        (290, "λ = 0.01", "With λ = 0.01, that share rises to 29%."),
        (40, "λ = 1", "With λ = 1, that share falls to 4%."),
    ],
)
def test_the_headline_never_compares_a_figure_with_itself(found, name, ending):
    def scores(found):
        ranks = np.where(np.arange(1000) < found, 1, 100)
        return PlantedScores(np.resize([1, 2, 5, 10], 1000), ranks, ranks)

    sentence = before_and_after(scores(260), scores(found), ("λ = 0", name))
    assert sentence.endswith(ending) and sentence.count("26%") == 1


def test_cases_show_their_lines_and_fail_as_often_as_the_test_does(plantable):
    scores, cases = drawn_cases(plantable, embedlab.Dirichlet(dim=24), 60)
    assert [len(case.lines) for case, _ in cases[:4]] == [1, 2, 5, 10]
    for case, attempt in cases:
        assert {plantable.tokenizer.normalise(line.word) for line in case.lines} == {case.word}
        if attempt.rank <= 10:
            assert attempt.nearest[int(attempt.rank) - 1] == case.word
        else:
            assert case.word not in attempt.nearest
    found = np.mean([attempt.rank <= 10 for _, attempt in cases])
    assert abs(found - scores.found) < 0.07


def test_the_figure_for_bursts_stands_beside_the_other(plantable):
    method, store = embedlab.Dirichlet(dim=24), embedlab.Store()
    scores = embedlab.probe(plantable, method, store=store)
    bursts = embedlab.probe(plantable, method, consecutive=True)
    assert bursts.in_bursts is None and bursts.found < scores.found
    assert scores.to_json()["in_bursts"] == bursts.to_json()
    assert f"in bursts, {bursts.found:.0%} do." in scores.sentence
    assert scores.to_frame().set_index("Planted words").loc["In bursts", "Found"] == bursts.found
    assert embedlab.probe(plantable, method, store=store).to_json() == scores.to_json()


def test_a_word_with_no_vector_has_no_rank_to_show(plantable):
    scores, cases = drawn_cases(plantable, embedlab.Dirichlet(dim=24, min_count=5), 1)
    attempts = [attempt for _, attempt in cases]
    assert [attempt.rank is None for attempt in attempts] == [True, True, False, False]
    assert (attempts[0].outcome, attempts[0].nearest) == ("no vector", ())
    assert [row["rank"] is None for row in scores.to_json()["by_count"]] == [1, 1, 0, 0]
    assert scores.to_frame()["Rank"].isna().tolist() == [1, 1, 0, 0, 0, 0]
    assert scores.notices[0].startswith(f"{np.count_nonzero(scores.seen < 5)} of the")


def test_the_command_says_so_when_no_planted_word_has_a_vector():
    command = ["probe", "sample", "--first", "30k", "--dim", "8", "--min-count", "11"]
    assert (
        "planted words got a vector, so none is found" in CliRunner().invoke(main, command).stdout
    )
    assert json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)["rank"] is None
