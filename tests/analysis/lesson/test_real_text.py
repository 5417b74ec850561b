"""The course's steps on real text."""

import json

import numpy as np
import pytest
from scipy.stats import spearmanr

import embedlab
from embedlab.analysis.lesson import zeros
from embedlab.analysis.lesson.examples import Margin, Margins, typical_margins
from embedlab.analysis.lesson.real_text import STEPS
from embedlab.analysis.pipeline import Selection
from embedlab.corpus.read import corpus_from_text
from embedlab.errors import InputError
from embedlab.evaluation.datasets.sets import choose_sets
from embedlab.matrix.counts import Counting, count
from embedlab.resources import SAMPLE_DATA
from embedlab.tasks.runner import run

METHOD = embedlab.Dirichlet(dim=4, min_count=9)


@pytest.fixture(scope="module")
def story():
    return corpus_from_text((SAMPLE_DATA / "toy.txt").read_text(encoding="utf-8"), documents="file")


def data_of(name, corpus, method=METHOD, sets=(), store=None):
    """As the browser gets them."""
    step, results = STEPS[name](Selection.of(corpus), method, sets), {}

    def done(task):
        return results.get(task.key)

    while (data := step.data(done)) is None:
        tasks = step.tasks(done)
        results.update(zip([task.key for task in tasks], run(tasks, store), strict=True))
    return json.loads(json.dumps(data, allow_nan=False))


def test_the_typical_row_sums():
    words = [f"x{chr(97 + n)}" for n in range(26)]
    margins = typical_margins(count(corpus_from_text(" the ".join(words)), Counting(2)))
    assert margins == Margins(27, Margin(1, 4), Margin(25, 98))


def test_the_listed_neighbours_are_those_of_trained_vectors(story):
    method = embedlab.Dirichlet(dim=8)
    data = data_of("real", story, method)
    vectors = embedlab.train(story, method.with_lambda(data["lambdas"][0]))
    assert [each["seen"] for each in data["words"]][:4] == [1, 2, 3, 5]
    for each, listed in zip(data["words"], data["neighbours"][0], strict=True):
        expected = vectors.neighbours(each["word"], 2)
        assert [(near["word"], near["seen"]) for near in listed] == [
            (n.word, n.count) for n in expected
        ]


def test_the_ratings_have_the_librarys_score_and_ranks(story):
    method, [pairs] = embedlab.Dirichlet(dim=8, smoothing=0), choose_sets("MEN", "en")
    [shown] = data_of("ratings", story, method, (pairs,))["sets"]
    vectors = embedlab.train(story, method)
    assert shown["steps"][0]["rho"]["value"] == pytest.approx(
        embedlab.evaluate(vectors, "MEN").average
    )
    cosines = vectors.cosines(pairs.firsts, pairs.seconds)
    covered = ~np.isnan(cosines)
    drawn = np.corrcoef(shown["human"], shown["steps"][0]["cosine"])[0, 1]
    assert drawn == pytest.approx(spearmanr(pairs.ratings[covered], cosines[covered])[0], abs=1e-3)


def test_the_planted_curve_is_the_librarys_sweep(plantable, home):
    store = embedlab.Store(home)
    data = data_of("test", plantable, store=store)
    sweep = embedlab.sweep(plantable, METHOD, measure="planted", store=store)
    assert data["best"] == sweep.recommended
    for point, value in zip(data["points"], sweep.values, strict=True):
        assert point["rank"]["value"] == pytest.approx(sweep.at(value).rank)
        is_clear_of_the_line = point["rank"]["high"] < sweep.at(0).rank
        assert is_clear_of_the_line == (point["verdict"] == "better")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("test", "a b c", "too small"),
        ("ratings", "a b c", "no ratings"),
        ("zeros", "a b c", "longer text"),
        ("pu", "a b c d " * 50, "too few zeros"),
    ],
)
def test_a_step_that_the_text_cannot_have_says_why(name, text, said):
    assert said in data_of(name, corpus_from_text(text))["problem"]


def test_the_zeros_that_fill_are_those_of_a_plain_count(story):
    def pairs(tokens):
        near = {(a, b) for n, a in enumerate(tokens) for b in tokens[n + 1 : n + 6]}
        return near | {(b, a) for a, b in near}

    half = len(story) // 2
    early, late = pairs(story.tokens(0, half)), pairs(story.tokens(half, 2 * half))
    corners = zeros.halves(story).corners
    assert corners[-1].size == len(story.first(half).words)
    for corner in corners:
        words = set(story.first(half).words[: corner.size])
        seen, filled = (sum(set(pair) <= words for pair in some) for some in (early, late - early))
        assert corner.cells == (seen, filled, corner.size**2 - seen - filled)
        shown = [[(a, b) in late for b in corner.words] for a in corner.words]
        assert (corner.late > 0).tolist() == shown


def test_trusting_the_zeros_pulls_their_predictions_down(story):
    ignored, trusted = (zeros.fit_zeros(story, rho) for rho in (0, 1))
    assert ignored.means[zeros.SEEN] == pytest.approx(ignored.target, rel=0.1)
    assert abs(trusted.means[zeros.EMPTY]) < 0.2 * ignored.means[zeros.EMPTY]


def test_a_text_too_short_to_halve():
    with pytest.raises(InputError, match="longer text"):
        zeros.halves(corpus_from_text("a b c"))
