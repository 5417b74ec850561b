import json

import numpy as np
from click.testing import CliRunner

import embedlab
from embedlab.analysis.pipeline import Selection
from embedlab.analysis.rare_words.probe import ProbePlan, cases_task
from embedlab.cli import main
from embedlab.tasks.runner import run


def test_cases_show_their_lines_and_fail_as_often_as_the_test_does(plantable):
    plan = ProbePlan(Selection.of(plantable), embedlab.Dirichlet(dim=24))
    draws = [cases_task(plan.test, (plan.vectors,), draw) for draw in range(60)]
    scores, *drawn = run([plan.scores, *draws])
    cases = [case for four in drawn for case in four]
    assert [len(case.lines) for case in drawn[0]] == [1, 2, 5, 10]
    for case in cases:
        assert {plantable.tokenizer.normalise(line.word) for line in case.lines} == {case.word}
        [attempt] = case.attempts
        if attempt.rank <= 10:
            assert attempt.nearest[int(attempt.rank) - 1] == case.word
        else:
            assert case.word not in attempt.nearest
    found = np.mean([case.attempts[0].rank <= 10 for case in cases])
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
    plan = ProbePlan(Selection.of(plantable), embedlab.Dirichlet(dim=24, min_count=5))
    scores, cases = run([plan.scores, cases_task(plan.test, (plan.vectors,), 0)])
    assert [case.attempts[0].rank is None for case in cases] == [True, True, False, False]
    assert cases[0].attempts[0].outcome == "no vector"
    assert [row["rank"] is None for row in scores.to_json()["by_count"]] == [1, 1, 0, 0]
    assert scores.to_frame()["Rank"].isna().tolist() == [1, 1, 0, 0, 0, 0]
    assert scores.notices[0].startswith(f"{np.count_nonzero(scores.seen < 5)} of the")


def test_the_command_says_so_when_no_planted_word_has_a_vector():
    command = ["probe", "sample", "--first", "30k", "--dim", "8", "--min-count", "11"]
    assert (
        "planted words got a vector, so none is found" in CliRunner().invoke(main, command).stdout
    )
    assert json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)["rank"] is None
