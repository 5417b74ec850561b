"""What the Corpus page says and asks before a download."""

import pytest
from streamlit.testing.v1 import AppTest

from embedlab.storage.downloads import Download
from embedlab.ui.widgets import downloads


def page():
    from embedlab.corpus.catalogue import find_entry
    from embedlab.ui.widgets.downloads import offer_corpus

    offer_corpus("wikipedia:mt", "Maltese", find_entry("wikipedia:mt").location)


@pytest.fixture
def opened(monkeypatch):
    def opened(size, owner=True):
        downloads._size.clear()
        monkeypatch.setattr(Download, "size", lambda _: size)
        monkeypatch.setattr(downloads, "is_owner", lambda: owner)
        app = AppTest.from_function(page, default_timeout=60).run()
        return app, " ".join(element.proto.body for element in app.get("html"))

    return opened


def test_the_owner_hears_the_size_and_names_a_contact(opened, monkeypatch):
    asked = []
    monkeypatch.setattr(
        downloads.jobs, "gather", lambda _, tasks, *a, **k: asked.extend(tasks) or [0]
    )
    app, said = opened(30e6)
    assert "Maltese: 30 MB" in said and not asked
    app.text_input[0].set_value("https://example.org/me").run().button[0].click().run()
    assert asked[0].arguments[0].contact == "https://example.org/me"


@pytest.mark.parametrize(
    ("size", "owner", "reason"), [(26e9, True, "26.0 GB"), (30e6, False, "only its operator")]
)
def test_a_dump_too_large_and_a_visitor_get_no_button(opened, size, owner, reason):
    app, said = opened(size, owner)
    assert reason in said and not app.button
