import pytest
from click.testing import CliRunner

from embedlab.cli import main
from embedlab.methods.dirichlet import LAMBDAS
from embedlab.storage.store import Store
from embedlab.ui import fill

CHOSEN = LAMBDAS[25]


@pytest.fixture(autouse=True)
def one_lambda(monkeypatch):
    monkeypatch.setattr(fill, "LAMBDAS", [CHOSEN])


def run_fill():
    return CliRunner().invoke(main, ["cache", "fill", "toy", "--first", "200", "--no-maps"])


def test_after_a_fill_a_visitor_waits_for_nothing(open_tab, caplog):
    result = run_fill()
    assert result.exit_code == 0, result.output
    assert not caplog.records
    query = f"corpus=toy&slice=first&tokens=200&lambda={CHOSEN:.3g}"
    assert open_tab("learn", f"{query}&step=handout").computed == []
    for page in ("tune", "neighbours", "corpus", "rare_words"):
        tab = open_tab(page, query)
        assert tab.computed == [], page
    folded = [box.key for box in tab.app.main.expander if box.key]
    for key in folded:
        tab.unfold(key)
    assert folded and tab.computed == []
    assert open_tab("neighbours", f"{query}&window=2").computed


def test_a_store_that_is_too_small_does_not_keep_it_going(monkeypatch):
    monkeypatch.setenv("EMBEDLAB_STORE_GB", "1e-9")
    monkeypatch.setattr(fill, "ONCE", [])
    monkeypatch.setattr(fill, "AT_EVERY_LAMBDA", ["neighbours"])
    assert run_fill().exit_code == 0
    assert Store().usage()[0] <= 1
