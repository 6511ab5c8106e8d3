"""Downloads, from servers and proxies on this machine that fail as real ones do."""

import hashlib
import http.server
import os
import signal
import socket
import subprocess
import sys
import threading

import pytest

from wngraph._base import downloads
from wngraph._base.downloads import Download, download, download_all
from wngraph.errors import DataError

BODY = b"0123456789" * 1000
DIGEST = hashlib.sha256(BODY).hexdigest()


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(downloads, "PAUSES", (0, 0))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def site():
    """Answers with each of ``site.answers`` in turn, and then with the file."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked += 1
            answer = server.answers.pop(0) if server.answers else 200
            self.send_response(200 if answer == "cut" else answer)
            self.send_header("Content-Length", str(len(BODY)))
            self.end_headers()
            self.wfile.write(BODY[:100] if answer == "cut" else BODY)

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.asked = [], 0
        server.url = f"http://127.0.0.1:{server.server_port}/file"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def silent():
    """A socket that takes connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


def address(listener):
    return f"127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize("failures", [[429, 503], ["cut"]])
def test_a_passing_failure_is_tried_again(failures, site, tmp_path):
    site.answers += failures
    download(site.url, DIGEST, tmp_path / "file")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"file": BODY}
    assert site.asked == len(failures) + 1


@pytest.mark.parametrize(
    ("answer", "cause", "tries"),
    [
        (403, "403 Forbidden", 1),
        (404, "404 Not Found", 1),
        (429, "429 Too Many Requests", 3),
        ("cut", "broke off", 3),
    ],
)
def test_a_failure_gives_its_cause_and_no_password(answer, cause, tries, site, tmp_path, capsys):
    site.answers += [answer] * 3
    with pytest.raises(DataError, match=f"{site.url}: .*{cause}") as raised:
        download(site.url.replace("//", "//me:secret@"), DIGEST, tmp_path / "file")
    assert "secret" not in str(raised.value) + capsys.readouterr().err
    assert (site.asked, list(tmp_path.iterdir())) == (tries, [])


def test_a_wrong_hash_keeps_the_earlier_file(site, tmp_path):
    (tmp_path / "file").write_text("earlier")
    with pytest.raises(DataError, match="wrong hash"):
        download(site.url, "md5:" + "0" * 32, tmp_path / "file")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_many_files_come_at_once(site, tmp_path):
    digest = "md5:" + hashlib.md5(BODY).hexdigest()
    download_all([Download(site.url, digest, tmp_path / str(n)) for n in range(20)], "files")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [BODY] * 20


@pytest.mark.parametrize("proxy", [None, "http", "socks5"])
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_server_or_proxy_that_stalls_is_given_up(scheme, proxy, silent, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "TIMEOUT", 0.05)
    if proxy:
        monkeypatch.setenv("all_proxy", f"{proxy}://{address(silent)}")
    with pytest.raises(DataError, match=r"no answer for 0\.05 seconds"):
        download(f"{scheme}://{address(silent)}/file", DIGEST, tmp_path / "file")


@pytest.mark.parametrize(("proxy", "cause"), [("http", "the proxy"), ("socks5", "SOCKS proxy")])
def test_a_proxy_that_refuses_is_named(proxy, cause, site, tmp_path, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("all_proxy", f"{proxy}://me:secret@{address(deaf)}")
        with pytest.raises(DataError, match=rf"{cause} failed \(Connection refused\)"):
            download(site.url, DIGEST, tmp_path / "file")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -15)])
def test_the_first_run_stops_when_asked_and_leaves_nothing(name, status, silent, tmp_path):
    script = (
        "import signal, wngraph.cli; from wngraph._base import corpora, downloads\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler); downloads.TIMEOUT = 600\n"
        f"corpora._PINNED, corpora._data_folders = 'http://{address(silent)}', list\n"
        "wngraph.cli.main(['ingest'])"
    )
    env = {**os.environ, "WNGRAPH_HOME": str(tmp_path)}
    silent.settimeout(60)
    with subprocess.Popen([sys.executable, "-c", script], env=env) as process, silent.accept()[0]:
        process.send_signal(getattr(signal, name))
        assert process.wait(60) == status
    assert list((tmp_path / "corpora").iterdir()) == []
