"""For each use case, the library, the command and the page give the same numbers."""

import json
import re
from html import unescape

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import embedlab
from benchmarks.visitor import visiting
from embedlab.analysis.pipeline import Selection
from embedlab.analysis.tuning.search import SearchPlan
from embedlab.analysis.tuning.verdict import Verdict
from embedlab.cli import main
from embedlab.methods.dirichlet import LAMBDA_RULE, LAMBDAS

CHOSEN = LAMBDAS[25]  # Between two anchors, where a preview would differ.
METHOD = embedlab.Dirichlet(dim=8, smoothing=CHOSEN)
LINK = f"slice=first&tokens=30k&dim=8&lambda={CHOSEN:.3g}&sets=MEN"
FLAGS = f"sample --first 30k --dim 8 --lambda {CHOSEN}"


@pytest.fixture(scope="module")
def corpus():
    return embedlab.read_corpus("sample", stop_after=30_000).first(30_000)


def command(line):
    return json.loads(CliRunner().invoke(main, [*line.split(), "--json"]).stdout)


def as_printed(result):
    return json.loads(json.dumps(result.to_json()))


def shown(server, page, query=""):
    """The page's sentences, and its tables by the name of their first or last column."""
    with visiting(server.url) as visitor:
        visitor.open(page, f"{LINK}&{query}", converged=True)
    assert not visitor.screen.failed, visitor.screen.texts
    tables = [step for step in visitor.screen.steps if isinstance(step, dict) and "rows" in step]
    text = unescape(re.sub("<[^>]+>", " ", visitor.screen.text))
    return " ".join(text.split()), {
        table["header"][end]: table["rows"] for table in tables for end in (0, -1)
    }


def test_sweep(server, corpus):
    rated = embedlab.sweep(corpus, METHOD, pairs="MEN")
    planted = embedlab.sweep(corpus, METHOD, measure="planted")
    assert command(f"sweep {FLAGS} --pairs MEN") == as_printed(rated)
    assert command(f"sweep {FLAGS} --measure planted") == as_printed(planted)

    text, tables = shown(server, "", "open=by_count")
    men, words = tables["Test set"][0], tables["Planted words"][4]
    trained = embedlab.evaluate(embedlab.train(corpus, METHOD), "MEN").average
    assert trained == rated.at(CHOSEN).average
    assert men[4:8] == [f"{trained:z.3f}", *(f"{end:+z.3f}" for end in rated.gain(CHOSEN))]
    assert words[4] == f"{planted.at(CHOSEN).rank:.0f}"
    verdict = Verdict(planted, rated, final=True)
    assert verdict.sentence in text
    for sweep in (planted, rated):
        assert verdict.evidence(sweep) in text and verdict.finding(sweep)[1] in text


def test_probe_and_diagnose(server, corpus):
    scores, diagnosis = embedlab.probe(corpus, METHOD), embedlab.diagnose(corpus, METHOD)
    assert command(f"probe {FLAGS}") == as_printed(scores)
    assert command(f"diagnose {FLAGS}") == as_printed(diagnosis)
    text, _ = shown(server, "rare_words", "open=bursts")
    assert f"found for {scores.in_bursts.found:.0%} of the words that come in bursts" in text
    assert f"and for {scores.found:.0%} of those that are scattered" in text
    assert f"the rare words' mean is {diagnosis['bands']['Mean PMI'][0]:.1f}," in text


def test_train_and_explain(server, corpus, tmp_path):
    nearest = embedlab.train(corpus, METHOD).neighbours("state", min_count=5)
    command(f"train {FLAGS} -o {tmp_path / 'v.embedlab'}")
    listed = command(f"neighbours {tmp_path / 'v.embedlab'} state --min-count 5")["neighbours"]
    assert [(each["word"], each["cosine"]) for each in listed] == [tuple(n) for n in nearest]
    why = embedlab.explain(corpus, "state", nearest[0].word, METHOD)
    assert command(f"explain {FLAGS} state {nearest[0].word}") == as_printed(why)

    text, tables = shown(server, "neighbours", "word=state&view=Evidence")
    assert [row[1] for row in tables["Rise"]] == [each.word for each in nearest]
    assert why.sentence in text


def test_thesaurus(server, page, corpus, tmp_path):
    expected = embedlab.thesaurus(corpus, METHOD)
    command(f"thesaurus {FLAGS} -o {tmp_path / 't.csv'}")
    assert (tmp_path / "t.csv").read_bytes() == expected.to_bytes(".csv")

    page.goto(f"{server.url}/neighbours?{LINK}&view=Thesaurus")
    page.get_by_role("button", name="Build the thesaurus").click()
    expect(page.get_by_text(expected.sentence)).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="All pairs (.xlsx)").click()
    sheets = pd.read_excel(
        download.value.path(), None, engine="openpyxl", keep_default_na=False, dtype=str
    )
    assert sheets["Thesaurus"]["support"].astype(float).equals(expected.to_frame()["support"])
    assert sheets["How it was made"].iloc[0, 1] == expected.cite().paragraph


def test_compare(server, corpus):
    result = embedlab.compare(corpus, [METHOD, embedlab.Cds(dim=8)], pairs="MEN")
    printed = command(f"compare {FLAGS} --method dirichlet,cds --pairs MEN")
    assert printed["tables"] == as_printed(result)["tables"]
    text, _ = shown(server, "compare", "methods=dirichlet&methods=cds")
    assert result.sentence in text
    for row, other in zip(result.rows, printed["rows"], strict=True):
        assert (row.scores.average, row.planted.rank) == (
            other["average"],
            other["planted"]["rank"],
        )
        used = LAMBDA_RULE.figure(row.added_count) if row.added_count else "–"
        assert f"{row.title} {used} {row.planted.found:.1%} " in text
        assert f" {row.planted.rank:,.0f} " in text and f" {row.scores.average:z.3f} " in text


def test_map(server, corpus):
    frame = embedlab.project(corpus.first(600), METHOD)
    printed = command(f"map {FLAGS.replace('30k', '600')}")["words"]
    np.testing.assert_allclose([[row["x"], row["y"]] for row in printed], frame[["x", "y"]])
    assert frame.layout.sentence in shown(server, "map", "tokens=600")[0]


@pytest.mark.slow
def test_suggest(server, corpus):
    start = embedlab.Dirichlet(min_count=10)
    found = embedlab.suggest(corpus, start, tune="all")
    [call] = SearchPlan(Selection.of(corpus), start).calls
    assert command(" ".join(call.command(["sample", "--first", "30k"])[1:])) == as_printed(found)
    with visiting(server.url) as visitor:
        visitor.open("", "slice=first&tokens=30k&min_count=10&dim=8&sets=MEN", converged=True)
        visitor.press("Find the best settings")
        assert found.sentence in visitor.screen.text
        visitor.press("Use these settings", wait=False)
        assert " · ".join([found.method.title, *found.method.describe()]) in visitor.screen.text
