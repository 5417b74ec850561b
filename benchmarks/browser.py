"""A real server on loopback and a real Chromium, for the benchmarks and the browser tests."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, FilePayload, Page, expect, sync_playwright

PATIENCE = 120
"""Seconds after which a wait has failed. Each waits for a condition, so none takes this long."""

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
ONLY_LOOPBACK = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
FOLDED_UPLOADS = {
    "fields": "A table of fields",
    "lemmas": "A list of lemmas",
    "vectors": "Vectors from",
}
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]


def find_chromium() -> str | None:
    """The headless shell comes first, since it takes a quarter less processor time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("CHROMIUM", names[0]), *names)
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = QUIET + ONLY_LOOPBACK + NO_GPU
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        yield browser
        browser.close()


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen[bytes]
    home: Path
    log: Path

    @property
    def owner_link(self) -> str:
        """As the server printed it."""
        return re.findall(r"http\S+\?owner=\S+", self.log.read_text())[0]


@contextmanager
def serving(home: Path, *flags: str, command: tuple[str, ...] = ()) -> Iterator[Server]:
    """`embedlab app` on a free port, with `home` as its home."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = home.with_name(f"{home.name}-{port}.log")
    environment = os.environ | {"EMBEDLAB_HOME": str(home), "STREAMLIT_SERVER_HEADLESS": "true"}
    words = [*(command or (sys.executable, "-m", "embedlab")), "app", "--port", str(port), *flags]
    with log.open("wb") as output:
        process = subprocess.Popen(words, env=environment, stdout=output, stderr=output)
    server = Server(f"http://127.0.0.1:{port}", process, home, log)
    try:
        _wait_until_up(server)
        yield server
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(15)
        process.kill()
        process.wait()


def _wait_until_up(server: Server) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + PATIENCE
    while server.process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), direct.open(f"{server.url}/_stcore/health", timeout=5):
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{server.log.read_text()}")


def at_rest(page: Page, timeout: float = PATIENCE, polling: int = 100) -> None:
    """Wait until the page has all its results: no progress bar, no preview and no rerun."""
    page.wait_for_function(
        """() => {
            const app = document.querySelector('[data-testid=stApp]');
            const main = document.querySelector('[data-testid=stMain]');
            const busy = !main?.querySelector('h1')
                || app.dataset.testScriptState !== 'notRunning'
                || document.querySelector('.lambda-moving')
                || main.querySelector('[data-testid=stProgress], [data-testid=stSkeleton]')
                || main.textContent.includes('the full result follows');
            window.calm = busy ? 0 : (window.calm ?? 0) + 1;
            return window.calm > 3 && !(window.calm = 0);
        }""",
        polling=polling,
        timeout=1000 * timeout,
    )


def until_all_steps(page: Page, timeout: float = 2 * PATIENCE) -> None:
    """Wait until each part of the λ view has what it shows at every step."""
    page.wait_for_function(
        """() => {
            const parts = [...document.querySelectorAll('.live')].map(root => root.data);
            const waiting = data => data.steps?.includes(null) || data.layouts?.length < 8;
            return parts.some(data => data.steps || data.layouts) && !parts.some(waiting);
        }""",
        polling=100,
        timeout=1000 * timeout,
    )
    at_rest(page, timeout)


def go_to(page: Page, title: str) -> None:
    page.get_by_test_id("stTopNavLink").filter(has_text=title, visible=True).first.click()
    heading = page.get_by_role("heading", name=title, exact=True)
    expect(heading).to_be_visible(timeout=1000 * PATIENCE)


def drag_lambda(page: Page, step: int, moves: int = 2, pause: float = 0) -> None:
    """Drag the page's λ slider to one of its 44 steps, and release it."""
    slider = page.get_by_role("slider", name="Smoothing λ")
    track = slider.bounding_box()
    assert track

    def spot(
        of: float,
    ) -> tuple[float, float]:  # The thumb's middle stops 8 pixels from either end.
        return track["x"] + 8 + (track["width"] - 16) * of / 43, track["y"] + track["height"] / 2

    start = int(slider.input_value())
    page.mouse.move(*spot(start))
    page.mouse.down()
    for move in range(1, moves + 1):
        page.mouse.move(*spot(start + (step - start) * move / moves))
        time.sleep(pause)
    page.mouse.up()


def choose(page: Page, label: str, option: str) -> None:
    box = page.get_by_role("combobox", name=label, exact=True)
    box.scroll_into_view_if_needed()  # Before the click, since any scrolling closes the menu.
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()


def upload(page: Page, kind: str, name: str, text: str) -> None:
    file = FilePayload(name=name, mimeType="text/plain", buffer=text.encode())
    if kind in FOLDED_UPLOADS:
        title = page.locator("summary", has_text=FOLDED_UPLOADS[kind])
        if not title.evaluate("(title) => title.parentElement.open"):
            title.click()
    page.locator(f"[class*=st-key-upload-{kind}] input[type=file]").set_input_files(file)
