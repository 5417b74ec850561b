import socket
import tomllib
from types import SimpleNamespace

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from embedlab.resources import ROOT
from embedlab.ui.server import addresses


@pytest.mark.parametrize(
    ("host", "path", "printed"),
    [
        ("127.0.0.1", "", ["http://127.0.0.1:8501/"]),
        ("::1", "/lab", ["http://[::1]:8501/lab/"]),
        ("0.0.0.0", "", ["http://localhost:8501/", "http://192.0.2.7:8501/"]),
    ],
)
def test_the_terminal_says_where_the_app_is(monkeypatch, capsys, host, path, printed):
    options = {"server.address": host, "server.port": 8501, "server.baseUrlPath": path}
    monkeypatch.setattr(addresses.st, "get_option", options.get)
    interfaces = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in (("lo", "127.0.0.1"), ("wifi", "192.0.2.7"))
    }
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: interfaces)
    addresses.announce()
    assert capsys.readouterr().out.partition("at:")[2].split() == printed


def test_streamlit_is_told_not_to_greet_or_to_send_statistics():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert config["logger"]["hideWelcomeMessage"] and not config["browser"]["gatherUsageStats"]


def test_another_site_is_refused_without_asking_for_the_public_address(monkeypatch):
    asked = []
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "get_external_ip", lambda: asked.append("outside"))
    assert not is_url_from_allowed_origins("https://example.org") and asked == ["outside"]
    addresses.forgo_public_address()
    assert not is_url_from_allowed_origins("https://example.org") and asked == ["outside"]
