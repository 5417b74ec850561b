"""The Check tab's account of cleaning, and the question about tiers."""

import pytest
from playwright.sync_api import expect

from benchmarks.browser import upload
from embedlab.resources import SAMPLE_DATA

pytestmark = pytest.mark.slow

TOY = (SAMPLE_DATA / "toy.txt").read_text(encoding="utf-8")
BOOK = (
    "This eBook is for the use of <b>anyone</b> anywhere.\n"
    "*** START OF THE PROJECT GUTENBERG EBOOK THE VILLAGE ***\n"
    f"{TOY}\nThe vil-\nlage has a page at https://example.org/village now.\n"
    "*** END OF THE PROJECT GUTENBERG EBOOK THE VILLAGE ***\nPlease donate."
)


def add_text(page, server, name, text):
    page.goto(f"{server.url}/corpus?tab=Add")
    upload(page, "corpus", name, text)
    page.get_by_role("textbox", name="Language of the text").fill("en")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Add the text").click()


def test_cleaning_shows_examples_and_can_be_turned_off(shared, page):
    add_text(page, shared, "village.txt", BOOK)
    expect(page.locator("del").first).to_contain_text("<b>anyone</b>")
    expect(page.locator("del").last).to_have_text("https://example.org/village")
    cleaned = page.locator(".finding").inner_text()
    page.get_by_role("button", name="Turn cleaning off").click()
    expect(page.locator(".finding")).not_to_have_text(cleaned)
    page.reload()
    page.get_by_role("button", name="Turn cleaning on").click()
    expect(page.locator(".finding")).to_have_text(cleaned)


def test_a_tier_for_each_speaker(shared, page):
    tiers = "".join(
        f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="default-lt"><ANNOTATION>'
        f'<ALIGNABLE_ANNOTATION ANNOTATION_ID="{name}"><ANNOTATION_VALUE>{said}</ANNOTATION_VALUE>'
        "</ALIGNABLE_ANNOTATION></ANNOTATION></TIER>"
        for name, said in (("Anna", "How are you"), ("Ben", "Very well"))
    )
    add_text(page, shared, "talk.eaf", f"<ANNOTATION_DOCUMENT>{tiers}</ANNOTATION_DOCUMENT>")
    page.get_by_role("button", name="Read them all").click()
    expect(page.locator(".finding")).to_contain_text("5 tokens")
