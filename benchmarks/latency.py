"""How long a visitor waits in Chromium."""

import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
from playwright.sync_api import Page

from benchmarks.browser import (
    Server,
    at_rest,
    chromium,
    drag_lambda,
    go_to,
    serving,
    until_all_steps,
)
from benchmarks.measuring import report, timed
from embedlab.storage.store import Store

PAGES = ("Tune λ", "Neighbours", "Map")

# A task that is queued from an animation frame runs once that frame has been painted.
_STOPWATCH = """() => {
    window.waits = [];
    window.stopwatch ??= addEventListener('input', event => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => waits.push(performance.now() - event.timeStamp);
        channel.port2.postMessage(0);
    }), true) ?? true;
}"""


def first_curve(page: Page, url: str) -> float:
    """Until the curve has two points."""

    def visit() -> None:
        page.goto(url, wait_until="commit")
        drawn = "document.querySelectorAll('.st-key-mean-curve .point').length > 1"
        page.wait_for_function(drawn, polling=50, timeout=300_000)

    page.goto("about:blank")
    return timed(visit)[1]


def until_idle(server: Server) -> None:
    """Wait until the workers have stored nothing for five seconds."""
    store, before = Store(server.home / "results"), None
    while (now := store.usage()) != before:
        before = now
        time.sleep(5)


def drags(page: Page) -> list[float]:
    """Seconds from each input event to its painted frame, in drags with rests between."""
    page.evaluate(_STOPWATCH)
    for step in (43, 3, 33, 9, 26, 15):
        drag_lambda(page, step, moves=25, pause=0.03)
        page.wait_for_timeout(1500)
    return [wait / 1000 for wait in page.evaluate("waits")]


def keys(page: Page) -> list[float]:
    page.evaluate(_STOPWATCH)
    page.get_by_role("slider").focus()
    for key in ("ArrowRight", "ArrowLeft") * 2:
        for _ in range(20):
            page.keyboard.press(key)
            page.wait_for_timeout(60)
        page.wait_for_timeout(1500)
    return [wait / 1000 for wait in page.evaluate("waits")]


def first_screens() -> None:
    with (
        TemporaryDirectory() as scratch,
        serving(Path(scratch, "home")) as server,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        cold = first_curve(page, server.url)
        report("First curve, empty store", f"{cold:.1f} s", "about 10 s", cold < 11)
        estimate = page.locator(".st-key-verdict").get_by_text("Smoothing")
        _, wait = timed(lambda: estimate.wait_for(timeout=600_000))
        cold += wait
        report("First estimate of the verdict", f"{cold:.1f} s")
        _, rest = timed(lambda: at_rest(page, 600))
        report("Both sweeps", f"{cold + rest:.1f} s")
        until_idle(server)
        warm = median(first_curve(page, server.url) for _ in range(3))
        report("First curve, filled store", f"{warm:.1f} s", "2 s", warm <= 2)


def fresh_machine() -> None:
    """No kernel is compiled and nothing is stored. The clock starts with the server's process."""
    with TemporaryDirectory() as scratch, chromium() as browser:
        page, start = browser.new_page(), time.perf_counter()
        with (
            patch.dict(os.environ, NUMBA_CACHE_DIR=str(Path(scratch, "kernels"))),
            serving(Path(scratch, "home")) as server,
        ):
            page.goto(server.url, wait_until="commit")
            page.wait_for_selector(".live td", timeout=300_000)
            shown = time.perf_counter() - start
            report("A first table, on a fresh machine", f"{shown:.1f} s", "5 s", shown <= 5)
            page.wait_for_selector(".st-key-mean-curve .point", timeout=300_000)
            report("The first curve there", f"{time.perf_counter() - start:.1f} s")


def moving_lambda(text: Path) -> None:
    with (
        TemporaryDirectory() as scratch,
        serving(Path(scratch, "home"), "--data-dir", str(text.parent)) as server,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.goto(f"{server.url}/?corpus=data/{text.name}&word=planets")
        for title in PAGES:
            go_to(page, title)
            at_rest(page, 600)
            until_all_steps(page, 600)
            until_idle(server)
            for hand in (drags, keys):
                waits = hand(page)
                slow = float(np.percentile(waits, 95))
                figure = (
                    f"median {median(waits):.3f} s, 95th percentile {slow:.3f} s of {len(waits)}"
                )
                report(f"Input to frame, {title}, {hand.__name__}", figure, "0.1 s", slow <= 0.1)
