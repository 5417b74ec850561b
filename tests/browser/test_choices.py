"""A choice is the same on the screen, in the session and in the link, whatever the visitor does."""

import json
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.browser import at_rest, choose, go_to, upload
from embedlab.resources import SAMPLE_DATA

SLOW = "slice=first&tokens=20k&method=pu&passes=1000&methods=pu&sets=RG-65"
"""Work that lasts until it is stopped."""


def type_in(page, name, text):
    page.get_by_role("textbox", name=name, exact=True).fill(text)
    page.keyboard.press("Enter")


@pytest.mark.smoke
def test_a_download_pressed_at_once_holds_what_was_typed(shared, page):
    page.goto(f"{shared.url}/neighbours?corpus=toy&dim=8&task=set&set=bread")
    at_rest(page)

    def downloaded(words, delay):
        page.get_by_label("The set", exact=True).fill(words)
        with page.expect_download() as download:
            page.get_by_role("button", name="The set (.csv)").click(delay=delay)
        at_rest(page)
        return pd.read_csv(download.value.path())

    assert set(downloaded("water", 0)["word"]) == {"water"}
    assert set(downloaded("the, and", 100)["word"]) == {"the", "and"}  # While the page is redrawn.

    many = ["bread", *(f"λέξη{n}" for n in range(600))]
    assert downloaded(" ".join(many), 0)["word"].tolist() == ["bread"]
    page.reload()
    expect(page.get_by_label("The set", exact=True)).to_have_value(" ".join(many))


def test_work_is_listed_as_it_goes_and_once_stopped_stays_stopped(shared, page):
    page.goto(f"{shared.url}/compare?{SLOW}")
    sidebar, headline = page.get_by_test_id("stSidebar"), page.locator(".finding")
    sidebar.get_by_text("Running").click()
    go_to(page, "Corpus")  # Its sidebar is shorter, so the open box is drawn in another place.
    at_rest(page)
    expect(sidebar.get_by_role("progressbar")).to_be_visible(timeout=10_000)
    bar = sidebar.get_by_role("progressbar").last
    expect(bar).not_to_have_attribute("aria-valuenow", bar.get_attribute("aria-valuenow"))
    sidebar.get_by_role("button", name="Stop").last.click()
    page.wait_for_url(lambda url: "stopped=" in url)
    go_to(page, "Compare")
    page.reload()
    expect(headline).to_contain_text("Stopped before the end")
    expect(page.get_by_text("Comparing on")).to_have_count(0)

    page.get_by_role("button", name="Resume").click()
    expect(headline).to_contain_text("The tables fill in")
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    expect(headline).to_contain_text("Stopped before the end")

    page.get_by_role("combobox", name="Methods").press("Backspace")
    expect(headline).to_have_text("Choose one or more methods to compare.")
    page.wait_for_url(lambda url: re.search("methods=(&|$)", url))


@pytest.mark.smoke
def test_a_box_that_is_opening_cannot_scroll_and_so_close_a_menu(shared, page):
    page.goto(f"{shared.url}/corpus?corpus=toy:harbour")
    title = page.locator("summary", has_text="Select documents")
    cut_off = title.evaluate(
        """async (title) => {
            const box = title.parentElement;
            title.click();
            box.getAnimations().forEach((growing) => growing.pause());
            while (box.querySelector(":scope > [inert]")) await new Promise(requestAnimationFrame);
            return box.scrollHeight - box.clientHeight;
        }"""
    )
    assert cut_off == 0
    choose(page, "topic", "weather (")
    page.wait_for_url(lambda url: "where=topic%3Dweather" in url)


def test_an_uploads_options_change_only_where_its_owner_changes_them(shared, page, other_page):
    lines = (SAMPLE_DATA / "toy.txt").read_text(encoding="utf-8").replace('"', "").split(". ")
    rows = "".join(f'"{a}","{b}"\n' for a, b in zip(lines, lines[::-1], strict=True))
    page.goto(f"{shared.url}/corpus?tab=Add&dim=7")
    upload(page, "corpus", "answers.csv", f"before,after\n{rows}")
    type_in(page, "Language of the text", "mt")
    page.get_by_role("button", name="Add the text").click()
    expect(page.get_by_role("combobox", name="Which column holds the text?")).to_be_visible()
    [file] = shared.home.glob("uploads/*/*/files/0/answers.csv")
    record = file.parents[2] / "upload.json"

    stale = other_page  # As a second tab of the owner's, drawn before the column is chosen.
    stale.context.add_cookies(page.context.cookies())
    stale.goto(page.url)
    expect(stale.get_by_role("combobox", name="Which column holds the text?")).to_be_visible()
    choose(page, "Which column holds the text?", "after")
    expect(page.locator(".finding")).to_contain_text("read as Maltese")
    written = record.stat().st_mtime_ns
    go_to(page, "Learn")
    page.reload()
    go_to(page, "Corpus")
    at_rest(page)
    assert record.stat().st_mtime_ns == written

    stale.get_by_text("Reading the text", exact=True).click()
    choose(stale, "Tokenizer", "Split at spaces only")
    expect(stale.get_by_role("textbox", name="Text column")).to_have_value("after")
    options = json.loads(record.read_text())["options"]
    assert options == {
        "language": "mt",
        "documents": "",
        "column": "after",
        "tokenizer": "whitespace",
    }
