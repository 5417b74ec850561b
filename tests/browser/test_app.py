"""The app as a visitor meets it."""

import re
import shlex

from click.testing import CliRunner
from playwright.sync_api import expect

import embedlab
from benchmarks.browser import at_rest, choose
from benchmarks.visitor import visiting
from embedlab.cli import main
from embedlab.methods.dirichlet import LAMBDAS

SMALL = "slice=first&tokens=4k&dim=20"


def results(visitor, choices):
    """What each of the four pages shows. The choices are made on the first alone."""
    found = {}
    for page in ("", "rare_words", "neighbours", "map"):
        visitor.open(page, visitor.query if page else f"{choices}&go=1", converged=page != "map")
        assert not visitor.screen.failed, visitor.screen.texts
        found[page] = visitor.screen
    assert "(UMAP)" in found["map"].text
    step = next(part["step"] for part in found["map"].parts if "labels" in part)
    [layouts] = (part["layouts"] for part in found["map"].parts if "layouts" in part)
    return {
        "Tune λ": rows(found[""], "Test set"),
        "Rare words": rows(found["rare_words"], "Context"),
        "Neighbours": rows(found["neighbours"], "Rise"),
        "Map": next(layout["points"] for layout in layouts if layout["step"] == step),
    }


def rows(screen, heading):
    tables = (step for step in screen.steps if isinstance(step, dict) and "rows" in step)
    return [table["rows"] for table in tables if heading in table["header"]][-1]


def test_the_slice_and_lambda_change_all_four_pages(server):
    with visiting(server.url) as visitor:
        first = results(visitor, f"{SMALL}&word=state")
        smoothed = results(visitor, f"lambda={LAMBDAS[33]:.3g}")
        shorter = results(visitor, "tokens=3k")
    for title in first:
        assert first[title] != smoothed[title] != shorter[title], title

    method = embedlab.Dirichlet(smoothing=LAMBDAS[33], dim=20)
    vectors = embedlab.train(embedlab.read_corpus("sample", stop_after=3000).first(3000), method)
    nearest = [near.word for near in vectors.neighbours("state", min_count=5)]
    assert [row[1] for row in shorter["Neighbours"]] == nearest
    assert (
        "first 3k tokens · 3,000 tokens · Dirichlet PPMI · window = 5 · dimensions = 20 · λ ≈ 0.04"
    ) in visitor.screen.text


def test_a_near_spelling_leads_to_its_lines_and_its_ranks(server, page):
    page.goto(f"{server.url}/neighbours?{SMALL}&word=Anarchsm")
    expect(page.locator(".note").last).to_contain_text("Near spellings: anarchism")
    choose(page, "Did you mean", "anarchism")
    expect(page.locator(".lines mark").first).to_have_text(re.compile("anarchism", re.I))
    expect(page.locator(".lines u").first).to_be_visible()
    page.goto(f"{page.url}&view=Across λ")
    expect(page.locator(".st-key-rank-paths .scatterlayer .trace")).to_have_count(10)


def test_the_lines_that_reproduce_a_result_do(server, page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page.goto(
        f"{server.url}/neighbours?corpus=toy&slice=range&from=100&tokens=400&dim=9&power=0.5&lambda=0.0268&word=and"
        "&stop_words=the%20a"
    )
    at_rest(page)
    nearest = re.search("nearest is “(.*?)”", page.locator(".st-key-comparison").inner_text())[1]
    box = page.get_by_test_id("stExpander").filter(has_text="Reproduce and cite the neighbours")
    box.locator("summary").click()
    expect(box.locator("code")).to_have_count(3)
    commands, python, methods = box.locator("code").all_text_contents()
    with page.expect_download() as download:
        box.get_by_role("button", name="stop-words.txt").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert "tokens 101 to 500 of toy.txt" in methods and "2 stop words removed" in methods
    expect(page.get_by_text("2 stop words left out")).to_be_visible()
    for line in commands.splitlines():
        printed = CliRunner().invoke(main, shlex.split(line)[1:]).stdout
    assert printed.splitlines()[2].split()[0] == nearest
    exec(python, {})
    assert capsys.readouterr().out.startswith(f"[Neighbour(word={nearest!r}")
