import json

import numpy as np
import pytest
from click.testing import CliRunner

import embedlab
from embedlab.analysis.suggestion import Suggestion, suggesting
from embedlab.analysis.sweep import sweeping
from embedlab.analysis.tasks import missing
from embedlab.cli import main
from embedlab.corpus.read import corpus_from_text
from embedlab.methods.dirichlet import LAMBDAS, Dirichlet
from embedlab.methods.subword import Subword

LETTERS = np.random.default_rng(0).choice(list("abcdefghijkl"), (3000, 2), p=np.arange(1, 13) / 78)
TEXT = " ".join(map("".join, LETTERS))
CORPUS = corpus_from_text(TEXT)


def test_the_curve_is_the_geometric_mean_of_each_dimensions_spread():
    found = embedlab.suggest(CORPUS, Dirichlet(dim=5))
    assert found.smoothing == 1e-3
    assert found.values == pytest.approx([0, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1])
    for value, typical in zip(found.values, found.criterion, strict=True):
        u = embedlab.train(CORPUS, Dirichlet(dim=5, smoothing=value)).matrix
        assert typical == pytest.approx(np.prod(1 / (u**4).sum(axis=0)) ** (1 / 5), rel=1e-4)


def test_a_sweep_has_already_solved_all_that_it_needs():
    def solves(tasks):
        return {task.key for task in missing(tasks, lambda _: False) if task.lane == "long"}

    swept = sweeping(CORPUS, Dirichlet(), "smoothing", LAMBDAS, (), "zero")
    assert set() < solves([suggesting(CORPUS, Dirichlet())]) < solves(list(swept.values()))


def test_only_the_matrix_counts():
    key = suggesting(CORPUS, Dirichlet(dim=150, window=10, window_weight="linear")).key
    assert suggesting(CORPUS, Subword(smoothing=0.5, spelling_weight=3)).key == key
    assert suggesting(CORPUS, Dirichlet()).key != key


def test_the_sentence_admits_the_constant_and_names_a_peak_elsewhere():
    agreeing = Suggestion(1e-3, (0, 1e-3, 1e-2), (500, 1200, 900)).sentence
    assert "λ = 0.001, a constant" in agreeing and "1,200 words, against 500" in agreeing
    assert "peak" not in agreeing
    differing = Suggestion(1e-3, (0, 1e-3, 1e-2), (500, 1200, 1300)).sentence
    assert differing.endswith("1,300 at the peak, λ = 0.01.")


def test_three_words_are_enough():
    assert min(embedlab.suggest(corpus_from_text("a b c")).criterion) >= 1


def test_the_command_needs_no_ratings(tmp_path):
    (tmp_path / "text.txt").write_text(TEXT)
    command = ["suggest", str(tmp_path / "text.txt"), "--language", "fo", "--dim", "5"]
    printed = json.loads(CliRunner().invoke(main, [*command, "--json"]).stdout)
    expected = embedlab.suggest(CORPUS, Dirichlet(dim=5))
    assert printed["lambda"] == expected.smoothing
    assert [point["criterion"] for point in printed["points"]] == list(expected.criterion)
    assert expected.sentence in CliRunner().invoke(main, command).stdout

    refused = CliRunner().invoke(main, [*command, "--method", "ppmi"])
    assert refused.exit_code == 1 and "has no λ" in refused.stderr
