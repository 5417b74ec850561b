"""A report, opened from its file with the network off."""

import base64
import gzip
import json
import re
from itertools import pairwise

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import embedlab
from benchmarks.browser import drag_lambda
from embedlab.analysis.rare_words.pmi_profile import top_contexts
from embedlab.charts.comparison import measures
from embedlab.cli import main
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.web.comparison_report import html_report

NASTY = "</script><b>x"
METHOD = embedlab.Dirichlet(dim=8, smoothing=LAMBDAS[25])


def unpacked(html):
    packed = base64.b64decode(re.search('id="data".*?>(.*?)<', html)[1])
    return json.dumps(json.loads(gzip.decompress(packed)) | {"plotly": None})


@pytest.fixture
def offline(browser):
    with browser.new_context(offline=True) as context:
        yield context.new_page()


@pytest.mark.xdist_group("shared")
def test_it_opens_offline_and_its_numbers_are_the_librarys(offline, wiki, tmp_path):
    corpus = embedlab.read_corpus([[NASTY if w == "the" else w for w in wiki.tokens(0, 1500)]])
    made = embedlab.report(corpus, METHOD, words=["State", "zzz"], lines=True, pairs="MEN")
    made.save(tmp_path / "page.html")
    page, asked, errors = offline, [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "page.html").as_uri())

    expect(page.locator(".finding")).to_have_text(made.sentence)
    expect(page.locator(".note")).to_contain_text("left out: zzz")
    expect(page.locator("#about")).to_contain_text("“state” is seen")
    page.locator("input[type=search]").fill(NASTY)
    vectors = embedlab.train(corpus, METHOD)
    for least in (5, 1):
        near = vectors.neighbours(NASTY, min_count=least)
        cells = [
            (str(n), w, f"{c:.3f}", str(near[n - 1].count)) for n, (w, c) in enumerate(near, 1)
        ]
        expect(page.locator("#after td")).to_have_text([cell for row in cells for cell in row])
        page.get_by_role("checkbox").check()
    expect(page.locator("#lines li").first).to_contain_text(NASTY)

    page.locator("input[type=range]").fill("33")
    sweep = embedlab.sweep(corpus, METHOD, pairs="MEN")
    assert page.locator(".part td").all_inner_texts()[4] == f"{sweep.at(LAMBDAS[33]).average:z.3f}"
    counts, row = embedlab.count(corpus).counts, corpus.words.index(NASTY)
    contexts = top_contexts(counts, METHOD.but("smoothing", LAMBDAS[33]), row)
    assert page.locator("#contexts td").all_inner_texts()[::3] == contexts["Context"]
    expect(page.locator(".map-head b")).to_contain_text("between the maps")
    assert not errors and len(asked) == 1


@pytest.mark.xdist_group("shared")
def test_the_command_writes_the_same_page_and_quotes_nothing_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "<i>.txt").write_text(embedlab.read_corpus("toy").text(0, 400), encoding="utf-8")
    done = CliRunner().invoke(main, ["report", "<i>.txt", "-o", "r.html", "--dim", "8"])
    assert done.exit_code == 0, done.output
    html, corpus = (
        (tmp_path / "r.html").read_text(encoding="utf-8"),
        embedlab.read_corpus("<i>.txt"),
    )
    again = embedlab.report(corpus, embedlab.Dirichlet(dim=8)).to_html()
    assert unpacked(html) == unpacked(again)
    assert "The text was &lt;i&gt;.txt" in html and corpus.text(0, 4) not in unpacked(html) + html
    with pytest.raises(embedlab.InputError, match="follows λ"):
        embedlab.report(corpus, "cds")


@pytest.mark.xdist_group("shared")
@pytest.mark.parametrize("language", ["en", "tr"])
def test_its_search_finds_what_the_corpus_made_of_a_word(offline, wiki, tmp_path, language):
    typed = ["İstanbul", "ILIK", "ilik", "Leaving Groups", "Jaħdmu", "ﬁnal"]
    if language == "en":  # Turkish splits a word at its apostrophe.
        typed.append("DON’T")
    (tmp_path / "lemmas.txt").write_text("ħadem -> jaħdmu\ngroup -> groups", encoding="utf-8")
    (tmp_path / "text.txt").write_text(f"{wiki.text(0, 300)} {' '.join(typed)}", encoding="utf-8")
    reading = {"lemmas": tmp_path / "lemmas.txt", "phrases": ["leaving group"]}
    corpus = embedlab.read_corpus(tmp_path / "text.txt", language=language, **reading)
    embedlab.report(corpus, embedlab.Dirichlet(dim=8), pairs="MEN").save(tmp_path / "page.html")
    offline.goto((tmp_path / "page.html").as_uri())
    for word in typed:
        offline.locator("input[type=search]").fill(word)
        expected = f"“{corpus.tokenizer.normalise(word)}” is seen"
        expect(offline.locator("#about")).to_contain_text(expected)


@pytest.mark.slow
def test_the_app_offers_it(server, page):
    page.goto(f"{server.url}/?corpus=toy&slice=first&tokens=300&dim=8&sets=MEN&word=bread")
    page.get_by_text("Save all this as one web page").click()
    page.get_by_role("button", name="Make the page").click()
    expect(page.get_by_role("button", name="Download the page")).to_be_visible(timeout=250_000)
    drag_lambda(page, 30)  # The page that was made stays on offer.
    expect(page.get_by_text("It was made for λ = 0.0001 and “bread”.")).to_be_visible()
    with page.expect_download(timeout=250_000) as download:
        page.get_by_role("button", name="Download the page").click(timeout=250_000)
    corpus = embedlab.read_corpus("toy").first(300)
    sweep = embedlab.sweep(corpus, embedlab.Dirichlet(dim=8), pairs="MEN")
    data = json.loads(unpacked(download.value.path().read_text(encoding="utf-8")))
    assert [data["map"]["words"][place] for place in data["map"]["pinned"]] == ["bread"]
    parts = data["parts"]
    shown = [step["rows"][0][4] for step in parts[1]["data"]["steps"]]
    assert shown == [f"{scores.average:z.3f}" for scores in sweep.scores]


def test_on_a_phone_a_comparisons_charts_stand_one_under_another(browser, tmp_path):
    methods = [embedlab.Dirichlet(dim=8), embedlab.Cds(dim=8)]
    comparison = embedlab.compare("toy", methods, sizes=[400, 800])
    path = tmp_path / "comparison.html"
    path.write_text(html_report(comparison, "toy"), "utf-8")
    with browser.new_context(viewport={"width": 390, "height": 844}, offline=True) as phone:
        page = phone.new_page()
        page.goto(path.as_uri())
        charts = page.locator(".js-plotly-plot")
        expect(charts).to_have_count(len(measures(comparison)))
        boxes = [chart.bounding_box() for chart in charts.all()]
        assert len(boxes) > 4 and all(box["width"] > 340 for box in boxes)
        assert all(a["y"] + a["height"] <= b["y"] for a, b in pairwise(boxes))
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
