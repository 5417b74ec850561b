import os
import random
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.browser import PATIENCE, chromium, find_chromium, serving
from embedlab.resources import SAMPLE_DATA

expect.set_options(timeout=1000 * PATIENCE)

# With no graphics card, Streamlit's fades and spinners cost more than the app does.
_NO_ANIMATION = """
const still = new CSSStyleSheet();
still.replaceSync("* { animation: none !important; transition: none !important }");
document.adoptedStyleSheets = [still];
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a server run in one process, in their order. All but a few are slow."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent) and not item.get_closest_marker("smoke"):
            item.add_marker(pytest.mark.slow)
        for name in {"server", "shared"}.intersection(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(name))


@pytest.fixture(scope="package")
def browser():
    """For this folder only, since Playwright keeps an event loop running while it is open."""
    if not find_chromium():
        assert not os.environ.get("CI"), "CI must install Chromium"
        pytest.skip("no Chromium on PATH; set CHROMIUM to a browser's executable")
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all tests that need no other, which starts with an empty store."""
    with serving(tmp_path_factory.mktemp("app")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """A server that a class shares. Its tests are about half of all, and run beside the others."""
    data = tmp_path_factory.mktemp("data")
    (data / "few.csv").write_text(_few_words(), encoding="utf-8")
    (data / "outside.txt").symlink_to(SAMPLE_DATA / "toy.txt")
    with serving(tmp_path_factory.mktemp("class"), "--shared", "--data-dir", str(data)) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def _few_words():
    """Long enough, and with fields, to bring up every control; too few words to take any work."""
    words = ["the", "bread", *(f"{start}at" for start in "bcefhmoprstvw")]
    draw = random.Random(0).choices
    rows = (f"{' '.join(draw(words, k=400))},{'ab'[n % 2]},{1900 + n % 16}" for n in range(128))
    return "\n".join(["text,author,year", *rows])


def _tab(browser):
    size = {"width": 1280, "height": 900}
    with browser.new_context(viewport=size, reduced_motion="reduce") as context:
        context.set_default_timeout(1000 * PATIENCE)
        context.add_init_script(_NO_ANIMATION)
        yield context.new_page()


def _as_new(tab, request):
    """Tests take turns in a tab, since a new one spends seconds compiling Streamlit's scripts."""
    session = tab.context.new_cdp_session(tab)
    if request.node.get_closest_marker("without_charts"):
        session.send("Network.enable")  # Playwright's own routes would turn off the cache.
        session.send("Network.setBlockedURLs", {"urls": ["*/PlotlyChart.*", "*/DataFrame.*"]})
    hosts = set()

    def note_host(request):
        if request.url.startswith("http"):
            hosts.add(urlsplit(request.url).hostname)

    tab.context.on("request", note_host)
    yield tab
    tab.context.remove_listener("request", note_host)
    session.detach()
    for other in tab.context.pages:
        if other is not tab:
            other.close()
    tab.goto("about:blank")
    tab.emulate_media(reduced_motion="reduce", color_scheme="light")
    tab.context.clear_cookies()
    assert hosts <= {"127.0.0.1", "localhost"}, "The app must ask no outside host for anything."


@pytest.fixture(scope="package")
def first_tab(browser):
    yield from _tab(browser)


@pytest.fixture(scope="package")
def second_tab(browser):
    yield from _tab(browser)


@pytest.fixture
def page(first_tab, request):
    yield from _as_new(first_tab, request)


@pytest.fixture
def other_page(second_tab, request):
    """Another person's browser, which shares no cookies or storage with `page`."""
    yield from _as_new(second_tab, request)
