import os

import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium, find_chromium, serving

expect.set_options(timeout=60_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a server run in one process, in their order."""
    for item in items:
        for name in {"server", "shared"}.intersection(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group(name))


@pytest.fixture(scope="module")
def browser():
    """For a module only, since Playwright keeps an event loop running while it is open."""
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


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()
