"""The library as a newcomer tries it in a notebook."""

import ast
import json
from collections import Counter

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

import embedlab
from embedlab import Dirichlet, InputError
from embedlab.resources import ROOT

SMALL = Dirichlet(dim=8)
TOY = embedlab.read_corpus("toy")

RESULTS = {
    "count": lambda corpus: embedlab.count(corpus),
    "evaluate": lambda corpus: embedlab.evaluate(embedlab.train(corpus, SMALL)),
    "probe": lambda corpus: embedlab.probe(corpus, SMALL),
    "sweep": lambda corpus: embedlab.sweep(corpus, SMALL, values=[0, 3e-6], pairs="RW"),
    "planted": lambda corpus: embedlab.sweep(corpus, SMALL, values=[0, 3e-6], measure="planted"),
    "suggest": lambda corpus: embedlab.suggest(corpus, SMALL, tune="window"),
    "compare": lambda corpus: embedlab.compare(corpus, [SMALL], sizes=["1k", 1e6], pairs="RW"),
    "explain": lambda corpus: embedlab.explain(corpus, "state", "society", SMALL),
    "thesaurus": lambda corpus: embedlab.thesaurus(corpus, SMALL, resamples=1),
    "diagnose": lambda corpus: embedlab.diagnose(corpus, SMALL),
}


@pytest.mark.parametrize("name", RESULTS)
def test_every_result_is_at_home_in_a_notebook(plantable, name):
    result = RESULTS[name](plantable.first("30k"))
    assert 30 < len(repr(result)) < 500 and "array" not in repr(result)
    assert "<table" in result._repr_html_() and len(result._repr_html_()) < 30_000
    assert isinstance(result.to_frame(), pd.DataFrame) and len(result.to_frame())
    json.dumps(result.to_json(), allow_nan=False)
    cited = result.cite()
    assert plantable.first("30k").digest in cited.paragraph and "window" in cited.paragraph
    assert cited.bibtex.count("\n}") == len(cited.keys)
    if name in ("count", "evaluate", "thesaurus"):
        with pytest.raises(InputError, match="no chart"):
            result.plot()
    else:
        assert isinstance(result.plot(), go.Figure) and result.plot().data


def test_a_map_is_a_data_frame_that_plots_itself():
    frame = embedlab.project(TOY.first(12), SMALL, words="the")
    assert isinstance(frame, pd.DataFrame) and "the" in frame["Word"].tolist()
    assert isinstance(frame.plot(), go.Figure) and callable(frame.plot.scatter)


def test_a_notebook_shows_words_as_text():
    corpus = embedlab.read_corpus([["<b>", "x", "<i>", "y", "<b>", "z", "<i>", "x"]])
    for result in (embedlab.count(corpus), embedlab.explain(corpus, "<b>", "<i>")):
        assert "&lt;b&gt;" in result._repr_html_() and "<b>" not in result._repr_html_()


def test_the_counts_and_their_ppmi_are_the_textbooks():
    tokens = list("abacbbda")
    found = embedlab.count(embedlab.read_corpus([tokens]), window=2)
    pairs = Counter(
        (word, tokens[j]) for i, word in enumerate(tokens) for j in range(8) if 0 < abs(i - j) <= 2
    )
    table = np.array([[pairs[word, context] for context in found.words] for word in found.words])
    assert found.matrix.toarray().tolist() == table.tolist()
    assert {(w, c): n for w, c, n in found.to_frame().to_numpy()} == pairs
    p = (table + 0.5) / (table + 0.5).sum()
    expected = np.log(p / np.outer(p.sum(axis=1), p.sum(axis=0))).clip(min=0) * (table > 0)
    np.testing.assert_allclose(found.ppmi(smoothing=0.5).toarray(), expected, atol=1e-6)


def test_the_obvious_guess_works(tmp_path):
    expected = embedlab.train(TOY, embedlab.Ppmi())
    for corpus, method in ((TOY, "ppmi"), ("toy", "PPMI"), (TOY, embedlab.Ppmi)):
        np.testing.assert_array_equal(embedlab.train(corpus, method).matrix, expected.matrix)
    expected.save(tmp_path / "v.embedlab")
    for vectors in (expected.to_gensim(), tmp_path / "v.embedlab"):
        assert (
            embedlab.evaluate(vectors, "MEN").average == embedlab.evaluate(expected, "MEN").average
        )
    assert [row.tokens for row in embedlab.compare(TOY, "ppmi", sizes="0.5k").rows] == [500]


@pytest.mark.parametrize(
    ("call", "shown"),
    [
        (lambda: embedlab.train(["some text"]), "read_corpus"),
        (lambda: embedlab.train(SMALL, TOY), "read_corpus"),
        (lambda: embedlab.train(TOY, 1e-3), r"Dirichlet\(smoothing"),
        (lambda: embedlab.train(TOY, "word2vec"), "sgns"),
        (lambda: embedlab.evaluate(TOY), r"train\(corpus\)"),
        (lambda: embedlab.sweep(TOY, values=1e-3), r"values=\["),
        (lambda: embedlab.sweep(TOY, measure="rank"), "'planted'"),
        (lambda: embedlab.sweep(TOY, measure="planted", pairs="MEN"), "Leave out"),
        (lambda: embedlab.explain(TOY, "bread", SMALL), "two words"),
        (lambda: embedlab.compare(TOY, []), r"compare\(corpus"),
    ],
)
def test_a_wrong_guess_is_shown_the_right_call(call, shown):
    with pytest.raises(InputError, match=shown):
        call()


def test_editors_are_shown_every_public_name_from_its_true_home():
    tree = ast.parse((ROOT / "embedlab" / "__init__.py").read_text(encoding="utf-8"))
    [typed] = [node.body for node in tree.body if isinstance(node, ast.If)]
    homes = {alias.asname: line.module for line in typed for alias in line.names}
    assert homes == {name: f"embedlab.{home}" for name, home in embedlab._HOME_OF.items()}
    assert (ROOT / "embedlab" / "py.typed").exists()


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook = json.loads((ROOT / "examples" / "tour.ipynb").read_text(encoding="utf-8"))
    names, shown = {}, []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            *lines, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(lines, []), "cell", "exec"), names)
            shown.append(eval(compile(ast.Expression(last.value), "cell", "eval"), names))
    assert isinstance(shown[0], pd.DataFrame) and any(isinstance(s, go.Figure) for s in shown)
    assert names["vectors"].settings["smoothing"] == names["sweep"].recommended
