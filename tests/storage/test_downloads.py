import bz2
import hashlib
import json
import re
import socket
import subprocess
import sys
import threading
from dataclasses import replace
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from embedlab.cli import main
from embedlab.corpus import builder, catalogue
from embedlab.corpus.catalogue import find_entry
from embedlab.corpus.io import streams
from embedlab.corpus.read import read_corpus
from embedlab.corpus.source import Source
from embedlab.errors import EmbedlabError, InputError
from embedlab.storage import client, downloads, transfer
from embedlab.storage.downloads import Download, DownloadError

BODY = np.random.default_rng(0).bytes(300_000)
CHECKSUM = f"sha1:{hashlib.sha1(BODY).hexdigest()}"
PIECE = 2**16


class Handler(BaseHTTPRequestHandler):
    """Serves `server.body` with ranges, after the `server.faults`, one for each request."""

    def do_GET(self):
        server, body = self.server, self.server.body
        server.requests.append(self.headers)
        fault = server.faults.pop(0) if server.faults else None
        if not self.headers["User-Agent"].startswith("embedlab/"):
            fault = (403, {})
        if isinstance(fault, tuple):
            return self.answer(*fault)
        status, headers = 200, dict(server.edition)
        span = re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))
        unchanged = self.headers["If-Range"] in (None, *server.edition.values())
        if span and server.has_ranges and (unchanged or fault == "ignore If-Range"):
            start, stop = int(span[1]), min(int(span[2] or len(body)) + 1, len(body))
            headers["Content-Range"] = f"bytes {start}-{stop - 1}/{len(body)}"
            status, body = 206, body[start:stop]
        self.answer(status, headers | ({} if fault == "unsized" else {"Content-Length": len(body)}))
        if self.command == "GET":
            self.wfile.write(body[:PIECE])
            if fault == "stall":
                server.go_on.wait(20)
            if fault != "cut":
                server.sent += len(body)
                self.wfile.write(body[PIECE:])

    do_HEAD = do_GET

    def answer(self, status, headers):
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def quick_and_direct(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("EMBEDLAB_CONTACT", raising=False)
    monkeypatch.setattr(transfer, "PAUSES", (0, 0))


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.edition, server.has_ranges = BODY, {"ETag": '"one"'}, True
        server.requests, server.faults, server.sent = [], [], 0
        server.go_on = threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # Some tests hang up on purpose.
        monkeypatch.setattr(catalogue, "DUMPS", server.url)
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        yield server
        server.go_on.set()
        server.shutdown()
        thread.join()


@pytest.fixture
def download(server):
    return Download(f"{server.url}/a", "a.zip", CHECKSUM)


def kept_files(home):
    return [path.name for path in (home / "downloads").iterdir() if path.suffix != ".lock"]


def ranges(server):
    return [request["Range"] for request in server.requests]


def interrupt(download):
    def cancel(stage, done):
        if done > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        download.fetch(cancel)
    assert not download.path.exists()


@pytest.mark.parametrize("faults", [[], [(302, {"Location": "/b"})], ["unsized"]])
def test_a_file_is_fetched_once_quietly_and_with_progress(server, download, home, capfd, faults):
    server.faults, heard = faults.copy(), []
    assert download.size() == (None if "unsized" in faults else len(BODY))
    server.faults = faults.copy()
    assert download.fetch(lambda *stage: heard.append(stage)) == home / "downloads" / "a.zip"
    server.faults = [(404, {})]
    assert download.fetch().read_bytes() == BODY
    size = "size unknown" if "unsized" in faults else "300 kB"
    assert heard[0] == (f"Downloading a.zip ({size})", 0)
    assert heard == sorted(heard) and len(heard) > 3 and heard[-1][1] == 1
    assert kept_files(home) == ["a.zip"] and capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ([(403, {})], "403 Forbidden"),
        ([(404, {})], "404 Not Found"),
        ([(503, {})] * 3, "503 Service Unavailable"),
        ([(302, {"Location": "/a"})] * 31, "redirects without end"),
        ([(200, {"Content-Type": "text/html"})], "web page"),
        ([(200, {"Content-Length": 10**18})], "and the disk has"),
        (["cut"] * 3, "connection was cut"),
        (["stall"] * 3, "stopped answering"),
        ([(200, {})], "checksum"),
    ],
)
def test_a_failure_says_what_to_do_and_spoils_no_later_try(
    server, download, monkeypatch, faults, cause
):
    server.faults, server.has_ranges = faults.copy(), False
    with monkeypatch.context() as patch, pytest.raises(DownloadError, match=cause) as caught:
        patch.setattr(client, "TIMEOUT", 0.1 if "stall" in faults else 30)
        download.fetch()
    assert download.url in str(caught.value) and str(download.path) in str(caught.value)
    assert not download.path.exists()
    server.faults.clear()
    assert download.fetch().read_bytes() == BODY


def test_a_broken_transfer_resumes_as_long_as_it_gets_further(server, download):
    server.faults = ["cut"] * 4
    assert download.fetch().read_bytes() == BODY
    assert ranges(server) == [None, *(f"bytes={n * PIECE}-" for n in (1, 2, 3, 4))]


@pytest.mark.parametrize(
    ("edition", "resumed"),
    [
        ({"ETag": '"one"'}, True),
        ({"ETag": 'W/"one"', "Last-Modified": formatdate(0, usegmt=True)}, True),
        ({"ETag": 'W/"one"'}, False),
    ],
)
def test_the_next_run_resumes_if_it_can_tell_that_the_file_is_the_same(
    server, download, edition, resumed
):
    server.edition = edition
    interrupt(download)
    assert download.fetch().read_bytes() == BODY
    assert ranges(server) == [None, f"bytes={PIECE}-" if resumed else None]


@pytest.mark.parametrize("fault", [None, "ignore If-Range", (416, {})])
def test_two_editions_are_never_joined(server, download, fault):
    download = replace(download, checksum=None)
    interrupt(download)
    server.body, server.edition, server.faults = BODY[::-1], {"ETag": '"two"'}, [fault]
    assert download.fetch().read_bytes() == BODY[::-1]


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"Retry-After": 120}),
        (503, {"Date": formatdate(0, usegmt=True), "Retry-After": formatdate(120, usegmt=True)}),
    ],
)
def test_it_waits_as_long_as_the_server_says(server, download, monkeypatch, answer):
    slept, stages = [], []
    clock = SimpleNamespace(sleep=slept.append, time=lambda: sum(slept))
    clock.monotonic = clock.time
    for module in (client, transfer):
        monkeypatch.setattr(module, "time", clock)
    server.faults = [answer]
    assert download.fetch(lambda stage, _: stages.append(stage)).read_bytes() == BODY
    assert sum(slept) == pytest.approx(120) and len(server.requests) == 2
    assert stages[0] == "Waiting 120 s before asking for a.zip"


def test_a_long_wait_is_told_and_binds_the_next_run(server, download):
    server.faults = [(429, {"Retry-After": 3600})]
    for each in (download, replace(download, name="b.zip")):
        with pytest.raises(DownloadError, match="left alone for 60 minutes"):
            each.fetch()
    assert download.size() is None and len(server.requests) == 1


def test_with_no_network_a_file_put_there_by_hand_is_checked_and_used(monkeypatch):
    monkeypatch.setattr(transfer, "PAUSES", (1000,))  # So a second try would fail differently.
    with socket.socket() as deaf:  # Bound, so that the port is ours, but not listening.
        deaf.bind(("127.0.0.1", 0))
        download = Download(f"http://127.0.0.1:{deaf.getsockname()[1]}/a", "a.zip", CHECKSUM)
        assert download.size() is None
        with pytest.raises(DownloadError, match=r"cannot be reached.*save it as"):
            download.fetch()
        download.path.write_bytes(b"another file")
        with pytest.raises(DownloadError, match="does not have the checksum"):
            download.fetch()
        assert download.path.read_bytes() == b"another file"
        download.path.write_bytes(BODY)
        assert download.fetch() == download.path


def test_two_processes_share_one_download(server, download):
    server.faults = ["stall"]
    script = (
        "from math import inf; from embedlab.storage.downloads import Download\n"
        f"{download!r}.fetch(lambda *stage: print(*stage, flush=True))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as other:
        assert other.stdout.readline().startswith(b"Downloading")
        assert not download.path.exists()
        stages = []
        download.fetch(lambda stage, _: (stages.append(stage), server.go_on.set()))
        other.communicate()
    assert other.returncode == 0
    assert set(stages) == {"Waiting for another download of a.zip"}
    assert len(server.requests) == 1
    assert download.path.read_bytes() == BODY


def test_a_folder_that_cannot_be_made_is_reported(download, home):
    (home / "downloads").write_text("a file in the way")
    with pytest.raises(EmbedlabError, match="Cannot write"):
        download.fetch()


def test_a_name_stays_inside_the_downloads_folder(server):
    with pytest.raises(InputError, match="plain file name"):
        Download(server.url, "../a.zip")


def test_only_wikimedia_is_told_how_to_reach_the_user(server, download, monkeypatch):
    server.faults = [(403, {})]
    with pytest.raises(DownloadError, match="set EMBEDLAB_CONTACT"):
        find_entry("wikipedia:mt").fetch()
    monkeypatch.setenv("EMBEDLAB_CONTACT", "https://example.org/ħ;\n(me)")
    find_entry("wikipedia:mt").fetch()
    download.fetch()
    named, unnamed = (request["User-Agent"] for request in server.requests[1:])
    contact = re.fullmatch(r"embedlab/[\d.]+ \((.*)\) python-requests/[\d.]+", named)[1]
    assert contact == "https://example.org/%C4%A7;%0A%28me%29" and "example" not in unnamed


@pytest.mark.parametrize(
    ("code", "wiki"),
    [("be-tarask", "be_x_old"), ("be-x-old", "be_x_old"), ("yue", "zh_yue"), ("nds-nl", "nds_nl")],
)
def test_a_wikipedia_has_its_dumps_name(code, wiki):
    entry = find_entry(f"wikipedia:{code}")
    assert entry.location.url.endswith(
        f"/{wiki}wiki/latest/{wiki}wiki-latest-pages-articles.xml.bz2"
    )
    assert entry == find_entry(f"wikipedia:{wiki}")


@pytest.fixture(scope="module")
def dump():
    """200,000 tokens in ten blocks of bzip2."""
    texts = np.random.default_rng(0).integers(0, 5000, (400, 500))
    page = "<page><title>A</title><ns>0</ns><revision><text>{}</text></revision></page>"
    pages = "".join(page.format(" ".join(f"w{n}" for n in text)) for text in texts)
    return bz2.compress(f"<mediawiki>{pages}</mediawiki>".encode(), 1)


@pytest.fixture
def wikipedia(server, dump, monkeypatch):
    """A large Wikipedia in miniature."""
    server.body = dump
    monkeypatch.setattr(catalogue, "LARGEST_DUMP", len(dump) - 1)
    monkeypatch.setattr(downloads, "STEP", 20_000)
    monkeypatch.setattr(streams, "_BLOCK", 20_000)
    monkeypatch.setattr(builder, "CHUNK", 20_000)
    return find_entry("wikipedia:en")


def stats(*words):
    return CliRunner().invoke(main, ["stats", "wikipedia:en", "--json", *words])


def test_a_slice_from_the_start_fetches_only_what_it_needs(server, wikipedia, dump):
    assert re.search(r"has \d+ kB, too much.*--first", stats().stderr)
    assert "EMBEDLAB_CONTACT" not in (first := stats("--first", "10k")).stderr  # Said once.
    assert json.loads(first.stdout)["tokens"] == 10_000
    assert re.search(r"only as much as is needed of .* \(\d+ kB in all\)", first.stderr)
    fetched = sum(path.stat().st_size for path in wikipedia.path.parent.glob("*.part"))
    assert fetched < len(dump) / 4 and wikipedia.needs_download

    server.faults = [(404, {})]  # What is here needs no network.
    assert stats("--first", "5k").exit_code == 0 and server.faults.pop()
    server.sent = 0
    start = read_corpus("wikipedia:en", stop_after=60_000).first(60_000)
    whole = read_corpus("wikipedia:en", stop_after=10**6)
    assert start.digest == whole.first(60_000).digest and len(whole) == 200_000
    assert fetched + server.sent == len(dump) and wikipedia.path.read_bytes() == dump


def test_a_server_without_ranges_still_gives_the_start(server, wikipedia):
    server.has_ranges = False
    assert len(read_corpus("wikipedia:en", stop_after=30_000)) > 30_000
    assert wikipedia.needs_download


def test_a_newer_dump_is_not_read_on_from_the_start_of_the_old(server, wikipedia):
    read_corpus("wikipedia:en", stop_after=1000)
    old, server.edition = Source(("wikipedia:en",)).digest, {"ETag": '"two"'}
    with pytest.raises(DownloadError, match="has a newer enwiki"):
        read_corpus("wikipedia:en", stop_after=60_000)
    assert len(read_corpus("wikipedia:en", stop_after=60_000)) > 60_000
    assert Source(("wikipedia:en",)).digest != old


def test_a_command_says_the_size_and_asks_for_a_contact(server, dump):
    server.body = dump
    said = stats().stderr
    assert "EMBEDLAB_CONTACT" in said and f"bz2 ({len(dump) // 1000 + 1} kB)." in said
