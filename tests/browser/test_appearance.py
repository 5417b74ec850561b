"""What all pages share. Every test in a browser also fails if a page asks an outside host."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import at_rest
from embedlab.resources import SAMPLE_DATA


def luminance(colour):
    """As the Web Content Accessibility Guidelines define it, from `rgb(0, 114, 178)`."""
    shares = [int(level) / 255 for level in re.findall(r"\d+", colour)[:3]]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(element):
    colours = element.evaluate(
        "e => [getComputedStyle(e).color, getComputedStyle(e).backgroundColor]"
    )
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.smoke
def test_a_deep_link_opens_with_the_apps_own_icon(server, page):
    page.goto(f"{server.url}/neighbours?corpus=toy&dim=8&word=bread")
    expect(page.locator(".finding")).to_contain_text("“bread”")
    expect(page).to_have_title("Neighbours · embedlab")
    # A headless browser fetches no icon, so its address is checked instead.
    icon = page.locator("link[rel~=icon]")
    expect(icon).to_have_attribute("href", re.compile("^data:image/svg"))
    page.get_by_role("link", name="Add your own text").click()
    expect(page).to_have_title("Corpus · embedlab")
    assert "word=bread" in page.url


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_white_on_the_primary_colour_can_be_read(server, page, theme):
    page.emulate_media(color_scheme=theme)
    page.goto(f"{server.url}/corpus?corpus=toy&tab=Add&sets=MEN")
    page.locator("input[type=file]").first.set_input_files(SAMPLE_DATA / "toy.txt")
    button = page.locator("button[kind^=primary]:enabled").first
    expect(button).to_be_visible()
    at_rest(page)
    page.get_by_text("Human ratings", exact=True).click()
    assert contrast(page.locator(".stMultiSelect [data-tag]").first) >= 4.5
    assert contrast(button) >= 4.5
    button.hover()
    assert contrast(button) >= 4.5
