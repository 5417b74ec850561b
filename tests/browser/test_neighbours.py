"""Neighbours as a visitor meets it: an entry, its lines, and lists with ticks."""

from urllib.parse import quote_plus

import pandas as pd
from playwright.sync_api import expect

import embedlab
from benchmarks.browser import at_rest

LINK = "neighbours?slice=first&tokens=30k&dim=8"


def test_rare_neighbours_are_hidden_until_asked_for_and_blend_is_tested(server, page):
    page.goto(f"{server.url}/{LINK}&word=mutualism")
    expect(page.locator(".st-key-comparison")).to_contain_text("among words seen 5× or more")
    expect(page.get_by_text("rarer words hidden")).to_have_count(2)
    page.get_by_text("List rare neighbours too").click()
    expect(page.locator(".st-key-comparison")).to_contain_text("among all words")
    expect(page.get_by_text("rarer words hidden")).to_have_count(0)

    corpus = embedlab.read_corpus("sample", stop_after=30_000).first(30_000)
    old, new = (embedlab.probe(corpus, m).found for m in (embedlab.Dirichlet(dim=8), "blend"))
    expect(
        page.get_by_text(f"{new:.0%} of all the planted words, against {old:.0%}")
    ).to_be_visible()
    expect(page.get_by_text("from the words around it")).to_be_visible()


def test_pasted_sentences_give_an_unknown_word_neighbours_and_are_in_the_link(server, page):
    page.goto(f"{server.url}/neighbours?corpus=toy&dim=8&word=wug")
    page.get_by_label("Sentences with this word").fill("The wug of the baker.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".finding")).to_contain_text("Its vector comes from your sentences")
    assert "sentences=The" in page.url


def answer(page, suggestion, button):
    row = page.locator(".ticks").get_by_role("group", name=suggestion, exact=True).first
    row.get_by_role("button", name=button).click()


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path()


def test_a_collocate_leads_to_its_lines_and_a_related_word_to_its_evidence(server, page):
    [entry] = embedlab.entries("toy", words="bread")
    page.goto(f"{server.url}/neighbours?corpus=toy&dim=8&word=bread")
    expect(page.locator(".st-key-related td button")).to_have_text([r.word for r in entry.related])
    at_rest(page)
    collocate = entry.collocates[0].word
    page.locator(".st-key-collocates").get_by_role("button", name=collocate, exact=True).click()
    lines = page.locator(".concordance summary")
    expect(lines).to_have_count(len(embedlab.concordance("toy", "bread", near=collocate)))
    expect(lines.first).to_be_in_viewport()
    lines.first.click()
    expect(page.locator(".concordance cite").first).to_be_visible()

    page.locator(".st-key-related td button").nth(1).click()
    related = entry.related[1]
    said = page.get_by_text(f"“bread” and “{related.word}” have a cosine of {related.cosine:.3f}")
    expect(said).to_be_in_viewport()
    evidence = page.locator("details", has=said)
    expect(evidence).to_contain_text("Blend · window = 15")  # Not the sidebar's method.
    at_rest(page)
    page.locator("summary", has_text="Why is a word near?").click()
    page.wait_for_url(lambda url: "other" not in url and "open" not in url)


def test_ticks_survive_a_reload_and_come_back_from_the_spreadsheet(server, page, tmp_path):
    [entry] = embedlab.entries("toy", words="bread")
    first, second = (each.word for each in entry.related[:2])
    link = f"{server.url}/neighbours?corpus=toy&task=list"
    page.goto(f"{link}&headwords_from=own&list=bread")
    for suggestion, button in ((first, "No"), (second, "No"), (first, "Yes")):
        answer(page, suggestion, button)
    decided = "You have accepted 1 and rejected 1."
    expect(page.locator(".finding")).to_contain_text(decided)
    at_rest(page)
    page.reload()
    expect(page.locator(".ticks [aria-pressed=true]")).to_have_text(["Yes", "No"])
    at_rest(page)
    sheet = tmp_path / "entries.xlsx"
    sheet.write_bytes(download(page, "All entries (.xlsx)").read_bytes())
    assert decided in embedlab.entries("toy", decisions=sheet).sentence

    page.goto(f"{link}&slice=first&tokens=200")
    at_rest(page)
    page.get_by_role("button", name="Earlier decisions").click()
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(sheet)
    expect(page.locator(".finding")).to_contain_text(
        f"for 1 word. {decided} New since entries.xlsx"
    )
    expect(page.locator(".ticks mark", has_text="new").first).to_be_visible()


def test_the_page_says_that_own_columns_last_only_until_a_reload(server, page, tmp_path):
    sheet = tmp_path / "mine.csv"
    sheet.write_text("word,suggestion,decision,gloss\nbread,oven,yes,forn\n")

    def give_the_sheet():
        at_rest(page)
        page.get_by_role("button", name="Earlier decisions").click()
        page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(sheet)
        expect(page.locator(".note", has_text="“gloss”")).to_contain_text("only until this tab")
        at_rest(page)
        page.keyboard.press("Escape")
        assert "forn" in download(page, "All entries (.csv)").read_text()

    page.goto(f"{server.url}/neighbours?corpus=toy&task=list")
    give_the_sheet()
    page.reload()
    expect(page.locator(".note", has_text="“gloss”")).to_contain_text("give your file again")
    give_the_sheet()


def test_a_set_grows_in_rounds_and_downloads(server, page):
    vectors, words, rejected = embedlab.train("toy", "blend"), ["tea", "milk"], []
    page.goto(f"{server.url}/neighbours?corpus=toy&task=set&set=tea milk&top=6")
    for _ in range(2):
        found = embedlab.grow(vectors, words, rejected=rejected, top=6, min_count=2)
        offered = [candidate.word for candidate in found.candidates]
        expect(page.locator(".ticks bdi")).to_have_text(offered)
        at_rest(page)
        answer(page, offered[0], "Yes")
        answer(page, offered[1], "No")
        page.get_by_role("button", name="Next round").click()  # With no pause after the ticks.
        words, rejected = [*words, offered[0]], [*rejected, offered[1]]
    # The page replaces the box, and both are there for a moment. So wait until it has finished.
    page.wait_for_url(f"**not={quote_plus(', '.join(rejected))}*")
    at_rest(page)
    expect(page.get_by_label("Rejected")).to_have_value(", ".join(rejected))
    assert pd.read_csv(download(page, "The set (.csv)"))["word"].tolist() == words


def test_a_link_to_a_section_scrolls_to_it_and_a_side_leads_to_its_lines(server, page):
    page.goto(f"{server.url}/neighbours?corpus=toy:harbour&dim=8&word=net&view=Contrast")
    expect(page.locator("summary", has_text="Contrast:")).to_be_in_viewport()
    at_rest(page)
    page.get_by_role("button", name="Every line on this side").first.click()
    expect(page.get_by_text("In the documents with year")).to_be_in_viewport()
