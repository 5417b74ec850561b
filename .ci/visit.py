"""Open an installed embedlab in Chromium, by a deep link, and find real results."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from benchmarks.browser import chromium, go_to, serving

del os.environ["PYTHONPATH"]  # The server must not see the checkout.
with (
    TemporaryDirectory() as scratch,
    serving(Path(scratch, "home"), command=(sys.argv[1],)) as server,
    chromium() as browser,
):
    page = browser.new_page()
    page.goto(f"{server.url}/neighbours?slice=first&tokens=50k&word=anarchism")
    expect(page.locator(".finding")).to_contain_text("Its nearest words are", timeout=300_000)
    expect(page.get_by_test_id("stAppDeployButton")).to_have_count(0)  # So the config was found.
    go_to(page, "Tune λ")
    expect(page.locator(".finding")).to_contain_text("Smoothing", timeout=300_000)
    assert "Traceback" not in server.log.read_text(), server.log.read_text()
    print(page.locator(".finding").inner_text())
