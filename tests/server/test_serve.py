"""``wngraph serve`` and the Compose file."""

import functools
import http.server
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest
from toy import toy_graph

import wngraph
from wngraph._base.home import index_path
from wngraph.queries import registry
from wngraph.queries.client import Client
from wngraph.server import jars

SERVE = ("serve", "--graph", "toy", "--bolt-port", "0", "--http-port", "0")


@pytest.fixture
def home(graph, tmp_path, monkeypatch):
    """A data folder with the toy graph and the jars."""
    folder = tmp_path / "my data é"
    (folder / "graphs").mkdir(parents=True)
    (folder / "jars").symlink_to(jars.fetch_jars()[0].parent)
    monkeypatch.setenv("WNGRAPH_HOME", str(folder))
    toy_graph().store.index().save(index_path("toy"))
    return folder


@contextmanager
def serving():
    """The running command, its address, and what it has printed. Its children must end too."""
    command = [sys.executable, "-m", "wngraph", *SERVE]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as serve:
        try:
            printed = ""
            while "--graph bolt" not in printed:
                line = serve.stdout.readline()
                assert line, printed
                printed += line
            children = psutil.Process(serve.pid).children()
            yield serve, re.search(r"Address +(\S+)", printed)[1], printed
        finally:
            serve.terminate()
    assert_end(children)


def assert_end(processes):
    deadline = time.monotonic() + 90
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline, f"{process} was left running"
                time.sleep(0.1)


def test_serve_from_first_start_to_kill(home, cli):
    folder = home / "neo4j" / "toy"
    with serving() as (serve, uri, printed):
        password = (folder / "password").read_text().strip()
        assert (folder / "password").stat().st_mode & 0o777 == 0o600
        assert str(folder / "password") in printed
        java = psutil.Process(registry.serving("toy").pid)
        listening = [c.laddr for c in java.net_connections() if c.status == psutil.CONN_LISTEN]
        assert [address.ip.removeprefix("::ffff:") for address in listening] == ["127.0.0.1"] * 2
        assert not any(word.startswith("@") for word in java.cmdline())  # Windows would misread é
        assert password not in f"{printed} {java.cmdline()} {java.environ()}"
        with urlopen(re.search(r"Browser +(http\S+)", printed)[1]) as page:
            assert b"Neo4j Browser" in page.read()
        assert "0.3333" in cli("compare", "dog", "wolf", "-m", "path", "--graph", uri).stdout
        assert "already running" in cli(*SERVE, status=2).stderr
        with Client(uri) as client:
            settings = dict(client.read("SHOW SETTINGS YIELD name, value"))
            assert settings["dbms.usage_report.enabled"] == "false"
            assert settings["client.allow_telemetry"] == "false"
            with client.writing() as transaction:
                transaction.run("MATCH (s:Synset {id: 'dog'}) SET s.definition = 'barks'")
        serve.send_signal(signal.SIGINT)
        assert serve.communicate()[0] == "Neo4j has stopped.\n"
        assert serve.returncode == 0
    assert list((home / "running").iterdir()) == []
    for file in [*(folder / "logs").iterdir(), *(folder / "conf").iterdir()]:
        assert password.encode() not in file.read_bytes()

    (folder / "password").unlink()  # which asks for a new one
    with serving() as (serve, uri, printed):
        assert "Loading" not in printed
        with wngraph.open(uri) as graph:
            assert graph.synset("dog").definition == "barks"
        serve.kill()
    assert registry.find(uri) is None


def test_sigterm_during_the_start_leaves_nothing_running(home):
    with subprocess.Popen([sys.executable, "-m", "wngraph", *SERVE]) as serve:
        while len(children := psutil.Process(serve.pid).children()) < 2:
            with pytest.raises(subprocess.TimeoutExpired):
                serve.wait(0.1)
        serve.terminate()
    assert serve.returncode == 130
    assert_end(children)


@pytest.mark.parametrize("flag", ["--bolt-port", "--http-port"])
def test_a_port_in_use_gets_one_message(home, cli, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (message,) = cli(*SERVE, flag, port, status=2).stderr.splitlines()
    assert f"port {port}: address already in use" in message
    assert flag in message


def test_jars_come_from_a_mirror_and_only_with_the_right_hash(tmp_path, monkeypatch):
    jar, real = jars.locked_jars()[0], jars.fetch_jars()[0]
    mirrored = tmp_path / "mirror" / jar.place
    mirrored.parent.mkdir(parents=True)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        monkeypatch.setenv("WNGRAPH_MAVEN_URL", f"http://127.0.0.1:{mirror.server_port}")
        monkeypatch.setenv("WNGRAPH_HOME", str(tmp_path))
        monkeypatch.setattr(jars, "locked_jars", lambda: [jar])
        for fault in ("404", "wrong hash"):
            with pytest.raises(wngraph.DataError, match=f"{jar.name}.*{fault}.*WNGRAPH_MAVEN_URL"):
                jars.fetch_jars()
            assert list((tmp_path / "jars").iterdir()) == []
            mirrored.write_bytes(b"not the jar")
        shutil.copy(real, mirrored)
        (tmp_path / "jars" / jar.name).write_bytes(b"cut short")
        assert jars.fetch_jars()[0].read_bytes() == real.read_bytes()
        mirror.shutdown()


def test_the_compose_file_needs_a_password_and_keeps_to_loopback():
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(compose[0]) or subprocess.run([*compose, "version"]).returncode:
        pytest.skip("needs Docker Compose")
    config = functools.partial(
        subprocess.run,
        [*compose, "--env-file", os.devnull, "config", "--format", "json"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert "choose a password" in config().stderr
    services = json.loads(config(env=os.environ | {"NEO4J_PASSWORD": "chosen-one"}).stdout)
    neo4j, ingest = services["services"]["neo4j"], services["services"]["ingest"]
    assert [port["host_ip"] for port in neo4j["ports"]] == ["127.0.0.1"] * 2
    assert [volume["target"] for volume in neo4j["volumes"]] == ["/data"]
    assert neo4j["stop_grace_period"] == "2m0s"
    assert "chosen-one" not in str([neo4j["healthcheck"], ingest["command"]])
    assert ingest["depends_on"]["neo4j"]["condition"] == "service_healthy"
