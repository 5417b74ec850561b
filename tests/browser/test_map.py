"""What a click, a lasso and a zoom do on the Map page."""

import pytest
from playwright.sync_api import expect

import embedlab
from benchmarks.browser import at_rest

pytestmark = pytest.mark.slow

LINK = "slice=first&tokens=4k&dim=20"
MAP = "document.querySelector('.st-key-map-1 .live')?.map"

# The server would answer each click with other marks and other labels, so it hears of none.
KEEP_MESSAGES = """(map) => {
  window.told = [];
  Object.defineProperty(map, "send", { get: () => ({ word }) => told.push(word), set: () => {} });
}"""


def until_umap(page):
    page.wait_for_function(f"{MAP}?.data.technique === 'UMAP' && {MAP}.labels", timeout=250_000)
    at_rest(page)


def test_every_written_word_is_the_one_that_a_click_selects(server, page):
    page.goto(f"{server.url}/map?{LINK}&word=state")
    until_umap(page)
    page.evaluate(f"({KEEP_MESSAGES})({MAP})")
    canvas = page.locator("canvas")
    labels = [label for label in page.evaluate(f"{MAP}.labels") if "UMAP" not in label["text"]]
    for label in labels:
        left, top, right, bottom = label["box"]
        canvas.click(position={"x": (left + right) / 2, "y": (top + bottom) / 2})
    assert len(labels) > 30 and page.evaluate("told") == [label["text"] for label in labels]


def test_a_link_keeps_the_zoom(server, page):
    page.goto(f"{server.url}/map?{LINK}&zoom=nonsense")
    until_umap(page)
    page.locator("canvas").focus()
    for key in ("+", "+", "ArrowLeft"):
        page.keyboard.press(key)
    zoom = page.evaluate(f"{MAP}.zoom")
    page.wait_for_url(lambda url: f"zoom=4_{zoom['x']:.0f}_" in url)
    page.reload()
    until_umap(page)
    assert page.evaluate(f"{MAP}.zoom") == pytest.approx(zoom, abs=1)
    page.get_by_role("button", name="Show the whole map").click()
    page.wait_for_url(lambda url: "zoom" not in url)


def test_the_lasso_lists_a_word_that_only_an_earlier_search_had_marked(server, page):
    link = f"{server.url}/map?slice=first&tokens=20k&dim=20&lasso=true"
    page.goto(link)
    until_umap(page)
    drawn = page.evaluate(f"{MAP}.data.words")
    words = embedlab.read_corpus("sample", stop_after=20_000).first(20_000).words
    undrawn = next(word for word in words if word not in drawn and word.isalpha())
    for search in ("", "&word=state"):
        page.goto(f"{link}&lassoed={drawn[0]}&lassoed={undrawn}&lassoed=zzz{search}")
        expect(page.get_by_text("2 words in the lasso")).to_be_visible()
