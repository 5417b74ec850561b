import hashlib
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from embedlab.errors import EmbedlabError, InputError
from embedlab.storage import downloads
from embedlab.storage.downloads import Download, DownloadError

BODY = b"0123456789" * 30_000
CHECKSUM = f"sha1:{hashlib.sha1(BODY).hexdigest()}"


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        if not self.headers["User-Agent"].startswith("embedlab/"):
            self.send_response(403)
        elif self.path in ("/403", "/404"):
            self.send_response(int(self.path[1:]))
        elif self.path in ("/moved", "/loop"):
            self.send_response(302)
            self.send_header("Location", "/file" if self.path == "/moved" else "/loop")
        else:
            self.send_response(200)
            if self.path != "/unsized":
                self.send_header("Content-Length", str(len(BODY)))
            if self.path == "/login":
                self.send_header("Content-Type", "text/html")
        self.end_headers()

    def do_GET(self):
        self.server.requests.append(self.path)
        self.do_HEAD()
        if self.path in ("/file", "/unsized"):
            self.wfile.write(BODY)
        elif self.path in ("/cut", "/slow"):
            self.wfile.write(BODY[:100_000])
        if self.path == "/slow":
            self.server.go_on.wait(20)
            self.wfile.write(BODY[100_000:])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.go_on = [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # Some tests hang up on purpose.
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        yield server
        server.go_on.set()
        server.shutdown()
        thread.join()


def kept_files(home):
    return [path.name for path in (home / "downloads").iterdir() if path.suffix != ".lock"]


@pytest.mark.parametrize("route", ["/file", "/moved", "/unsized"])
def test_a_file_is_fetched_once_quietly_and_with_progress(server, home, capfd, route):
    download, shares = Download(server.url + route, "a.zip", CHECKSUM), []
    assert download.size() == (None if route == "/unsized" else len(BODY))
    assert download.fetch(lambda _, done: shares.append(done)) == home / "downloads" / "a.zip"
    assert download.fetch().read_bytes() == BODY
    assert server.requests.count(route) == 1
    assert shares == sorted(shares) and len(shares) > 3 and shares[-1] == 1
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("route", "checksum", "cause"),
    [
        ("/403", None, "403 Forbidden"),
        ("/404", None, "404 Not Found"),
        ("/cut", None, "connection was cut"),
        ("/loop", None, "redirects without end"),
        ("/login", None, "web page"),
        ("/slow", None, "stopped answering"),
        ("/file", "md5:" + "0" * 32, "checksum"),
    ],
)
def test_a_failure_leaves_nothing_and_says_what_to_do(
    server, home, monkeypatch, route, checksum, cause
):
    if route == "/slow":
        monkeypatch.setattr(downloads, "TIMEOUT", 0.1)
    download = Download(server.url + route, "a.zip", checksum)
    with pytest.raises(DownloadError, match=cause) as caught:
        download.fetch()
    assert download.url in str(caught.value) and str(download.path) in str(caught.value)
    assert kept_files(home) == []


def test_with_no_network_a_file_put_there_by_hand_is_checked_and_used():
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


def test_progress_can_cancel(server, home):
    def cancel(stage, done):
        if done > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Download(server.url + "/file", "a.zip").fetch(cancel)
    assert kept_files(home) == []


def test_two_processes_share_one_download(server):
    download = Download(server.url + "/slow", "a.zip", CHECKSUM)
    script = (
        "from embedlab.storage.downloads import Download\n"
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
    assert server.requests == ["/slow"]
    assert download.path.read_bytes() == BODY


def test_a_folder_that_cannot_be_made_is_reported(server, home):
    (home / "downloads").write_text("a file in the way")
    with pytest.raises(EmbedlabError, match="Cannot write"):
        Download(server.url + "/file", "a.zip").fetch()


def test_a_name_stays_inside_the_downloads_folder(server):
    with pytest.raises(InputError, match="plain file name"):
        Download(server.url, "../a.zip")
