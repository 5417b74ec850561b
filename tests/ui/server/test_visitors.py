"""Who is taken for whom, by the cookies that the server gives and gets."""

import asyncio
import os
import queue
import re
import shutil
import stat
from http.cookies import SimpleCookie
from pathlib import Path
from types import SimpleNamespace

import pytest
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response

from embedlab.storage.store import Store
from embedlab.storage.uploads import VISIT, Uploads
from embedlab.ui.server import cookies, owner
from embedlab.ui.server import launch as server

RELEASED = Path(__file__).parents[2] / "storage" / "version-1" / "uploads"


@pytest.fixture(autouse=True)
def options(monkeypatch):
    """Those of a laptop, where the server has just started."""
    options = {"server.address": "127.0.0.1", "server.port": 8501, "server.baseUrlPath": ""}
    options["server.headless"] = True
    monkeypatch.setattr(owner.st, "get_option", options.get)
    monkeypatch.delenv("EMBEDLAB_SHARED", raising=False)
    owner.key.cache_clear()
    yield options
    owner.key.cache_clear()


def get(jar, link="/", answer=None):
    """Ask from loopback, keep the cookies in `jar`, and give the answer's headers."""
    path, _, query = link.partition("?")
    cookie = "; ".join(f"{name}={value}" for name, value in jar.items())
    scope = {"type": "http", "method": "GET", "scheme": "http", "client": ("127.0.0.1", 1)}
    scope |= {"path": path, "query_string": query.encode()}
    scope["headers"] = Headers({"cookie": cookie, "accept": "text/html"}).raw
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(cookies.VisitorCookies(answer or HTMLResponse(""))(scope, None, send))
    headers = Headers(raw=sent[0]["headers"])
    for line in headers.getlist("set-cookie"):
        jar.update({name: morsel.value for name, morsel in SimpleCookie(line).items()})
    return headers


def printed_link(capsys):
    owner.announce()
    return re.search(r"http://127\.0\.0\.1:8501(\S+)", capsys.readouterr().out)[1]


def test_nobody_is_the_owner_for_coming_from_loopback():
    ann, bob = {}, {cookies.VISITOR: "", cookies.OWNER: "ħ".encode().decode("latin-1")}
    assert cookies.upload_folder(ann) is cookies.upload_folder(bob) is None
    get(bob, "/?owner=guess")
    get(bob)
    get(ann, answer=Response(status_code=304))  # The page was in her browser's cache.
    names = [cookies.upload_folder(ann), cookies.upload_folder(bob)]
    assert len({*names, owner.FOLDER, None}) == 4
    assert "private" in get(ann)["cache-control"] and cookies.upload_folder(ann) == names[0]


def test_the_link_opens_the_uploads_of_the_first_release_and_brings_newer_ones(home, capsys):
    shutil.copytree(RELEASED, home / "uploads")
    get(jar := {})
    Uploads(cookies.upload_folder(jar)).add("corpus", "village", [("a.txt", b"newer")], {})
    link = printed_link(capsys).replace("/", "/lab/map") + "&word=%C4%A7ob%C5%BC"
    assert get(jar, link)["location"] == "./map?word=%C4%A7ob%C5%BC"
    owner.key.cache_clear()  # A restart.
    own = Uploads(cookies.upload_folder(jar))
    assert [upload.name for upload in own.all()] == ["village", "village (2)"]
    assert own.paths(own.all()[1])[0].read_bytes() == b"newer"
    assert os.name == "nt" or stat.S_IMODE((home / "owner.key").stat().st_mode) == 0o600


def test_the_link_that_a_browser_is_started_with_works_once(options, monkeypatch):
    options["server.headless"] = False
    opened = queue.SimpleQueue()
    monkeypatch.setattr(owner.webbrowser, "open", opened.put)
    owner.announce()
    link, first, second = opened.get(timeout=60).partition("8501")[2], {}, {}
    for jar in (first, second):
        assert get(jar, link)["location"] == "./"
    assert (cookies.upload_folder(first), cookies.upload_folder(second)) == (owner.FOLDER, None)


@pytest.mark.parametrize("how", ["variable", "address"])
def test_a_shared_server_has_no_owner(options, monkeypatch, capsys, how):
    get(earlier := {}, link := printed_link(capsys))
    if how == "variable":
        monkeypatch.setenv("EMBEDLAB_SHARED", "1")
    else:
        options["server.address"] = "0.0.0.0"
    get(later := {}, link)
    owner.announce()
    assert cookies.upload_folder(earlier) is None and not later and not capsys.readouterr().out


def test_the_uploads_of_a_visit_without_a_cookie_go_with_their_results(home, monkeypatch):
    store = Store()
    monkeypatch.setattr(server, "job_queue", lambda: SimpleNamespace(forget=store.forget))
    for name in (f"{VISIT}gone", f"{VISIT}here", "local"):
        upload = Uploads(name).add("corpus", "notes", [("a.txt", b"text")], {})
        store.put(name, "result", frozenset([upload.id]))
        os.utime(Uploads(name).folder, (0, 0))
    Uploads(f"{VISIT}here").touch()
    server.remove_ended_visits()
    for folder in (home / "uploads", store.folder):
        assert {path.stem for path in folder.iterdir()} == {f"{VISIT}here", "local"}
