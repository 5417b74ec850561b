"""Follow the tutorial in a browser, and save its pictures: `make pictures`.

It takes some minutes. With a folder as its argument, it keeps its results there for the next run.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, ViewportSize

from benchmarks.browser import at_rest, chromium, go_to, serving, upload
from embedlab.resources import SAMPLE_DATA

FOLDER = Path(__file__).parent
WINDOW = ViewportSize(width=1280, height=1000)
SIDEBAR = 301
PATIENCE = 600
"""Seconds to wait for a page, whose first visit trains many times."""


def save(page: Page, name: str, height: int, left: int = SIDEBAR) -> None:
    """Save the top of the page once it is complete, with few colours to keep the file small."""
    page.mouse.move(0, 0)
    at_rest(page, PATIENCE)
    whole = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    top = whole.crop((left, 0, whole.width, height))
    top.quantize(128, Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def follow_tutorial(page: Page) -> None:
    page.get_by_role("button", name="Use λ").click()
    page.wait_for_url("**lambda=*")
    save(page, "tune", 640, left=0)

    go_to(page, "Rare words")
    save(page, "planted", 572)

    go_to(page, "Neighbours")
    page.get_by_text("As a test, we planted").wait_for()
    save(page, "entry", 790)

    page.get_by_text("Add your own text").click()
    upload(page, "corpus", "my-text.txt", (SAMPLE_DATA / "toy.txt").read_text(encoding="utf-8"))
    page.get_by_role("textbox", name="Language of the text").fill("en")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Add the text").click()
    page.get_by_text("yours/my-text has").wait_for()
    save(page, "own-text", 670)


def main(home: Path) -> None:
    with serving(home) as server, chromium() as browser:
        page = browser.new_page(viewport=WINDOW, reduced_motion="reduce")
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(server.url)
        follow_tutorial(page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]) if sys.argv[1:] else Path(temporary, "home"))
