"""Ways to connect, and what is said when that fails."""

import copy
import json
import logging
import os
import pickle
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import neo4j
import py2neo
import pytest

import wngraph
from wngraph import InputError, ServerError
from wngraph.queries import client as client_module
from wngraph.queries.client import Client


def dog_to_wolf(graph):
    return graph.similarity("dog", "wolf", measure="path")


def test_a_driver_is_used_and_left_open(toy_uri, scratch_server):
    with neo4j.GraphDatabase.driver(toy_uri, auth=scratch_server.auth) as driver:
        with wngraph.open(driver) as graph:
            assert dog_to_wolf(graph) == dog_to_wolf(copy.deepcopy(graph)) == 1 / 3
            with pytest.raises(InputError, match="by its address"):
                pickle.dumps(graph)
        assert driver.execute_query("RETURN 1").records[0][0] == 1


def test_a_py2neo_graph_is_opened(toy_uri, scratch_server):
    with wngraph.open(py2neo.Graph(toy_uri, auth=scratch_server.auth)) as graph:
        assert dog_to_wolf(graph) == 1 / 3


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
@pytest.mark.parametrize("login", ["found", "argument", "environment"])
def test_each_way_to_log_in_works_and_logs_no_password(
    toy_uri, scratch_server, monkeypatch, caplog, scheme, login
):
    password = scratch_server.auth[1]
    if login == "environment":
        monkeypatch.setenv("NEO4J_PASSWORD", password)
    auth = scratch_server.auth if login == "argument" else None
    uri = f"{scheme}://localhost:{scratch_server.bolt_port}"
    with caplog.at_level(logging.DEBUG, "neo4j"), wngraph.open(uri, auth=auth) as graph:
        assert dog_to_wolf(graph) == 1 / 3
        assert "LOGON" in caplog.text
        assert password not in f"{caplog.text} {graph!r} {graph.store.client!r}"


def test_database_names_another_database(toy_uri):
    with wngraph.open(toy_uri, database="neo4j") as graph:
        assert dog_to_wolf(graph) == 1 / 3
    with pytest.raises(ServerError, match="elsewhere"):
        wngraph.open(toy_uri, database="elsewhere")


def test_an_empty_database_says_how_to_load_it(scratch_server):
    with pytest.raises(ServerError, match=f"wngraph ingest --to {scratch_server.uri}"):
        wngraph.open(scratch_server.uri)


def test_a_newer_format_is_refused(toy_uri, cypher):
    cypher("MATCH (info:WngraphInfo) SET info.format = info.format + 1")
    with pytest.raises(ServerError, match="upgrade wngraph"):
        wngraph.open(toy_uri)


def test_an_unreachable_server_gets_one_message(cli):
    with socket.socket() as deaf:  # bound, so that the port is ours, but not listening
        deaf.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{deaf.getsockname()[1]}"
        (message,) = cli("compare", "car", "bus", "--graph", uri, status=2).stderr.splitlines()
    assert f"Cannot reach Neo4j at {uri}" in message


def test_browsers_port_gets_advice(scratch_server):
    with pytest.raises(ServerError, match="7687"):
        wngraph.open(f"bolt://127.0.0.1:{scratch_server.http_port}")


def test_a_wrong_password_gets_one_message(toy_uri, cli):
    done = cli("compare", "a", "b", "--graph", toy_uri, status=2, env={"NEO4J_PASSWORD": "not-it"})
    (message,) = done.stderr.splitlines()
    assert "refused the login" in message
    assert "not-it" not in message


@pytest.mark.parametrize(
    "address", ["bolt://me:secret@{}", "bolt://{}?password=secret", "http://{}", "bolt://{}x", 7]
)
def test_a_bad_address_is_refused_without_repeating_a_password(scratch_server, address):
    place = scratch_server.uri.removeprefix("bolt://")
    with pytest.raises(InputError) as raised:
        wngraph.open(address.format(place) if isinstance(address, str) else address)
    assert "secret" not in str(raised.value)


def test_reads_cannot_write_and_have_a_time_limit(scratch_server, monkeypatch):
    with Client(scratch_server.uri) as client, pytest.raises(ServerError, match="read access"):
        client.read("CREATE ()")
    monkeypatch.setenv("WNGRAPH_NEO4J_TIMEOUT", "0.2")
    with Client(scratch_server.uri) as client, pytest.raises(ServerError, match="time limit"):
        client.read("UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN sum(a % b)")


def test_a_stale_record_gives_its_password_to_nobody(
    toy_uri, scratch_server, tmp_path, monkeypatch
):
    """The dead server's password would open this one, so a refusal shows that it was not sent."""
    record = Path(os.environ["WNGRAPH_HOME"], "running", f"{scratch_server.bolt_port}.json")
    stale = json.loads(record.read_text()) | {"folder": str(tmp_path)}
    (tmp_path / "password").write_text(scratch_server.auth[1])
    (tmp_path / "running").mkdir()
    (tmp_path / "running" / record.name).write_text(json.dumps(stale))
    monkeypatch.setenv("WNGRAPH_HOME", str(tmp_path))
    with pytest.raises(ServerError, match="Set NEO4J_USERNAME and NEO4J_PASSWORD"):
        wngraph.open(toy_uri)


def test_a_restart_is_waited_out_and_a_successor_is_not_called(
    toy_uri, scratch_server, monkeypatch
):
    monkeypatch.setattr(client_module, "RETRY_SECONDS", 300)
    patient = wngraph.open(toy_uri)
    monkeypatch.setattr(client_module, "RETRY_SECONDS", 0)
    hasty = wngraph.open(toy_uri)
    with patient, hasty, ThreadPoolExecutor() as pool:
        follow = patient.store.follow
        restarts = []

        def stop_in_mid_batch(*arguments):
            scratch_server.stop()
            try:
                with socket.create_server(("127.0.0.1", scratch_server.bolt_port)) as successor:
                    with pytest.raises(ServerError, match="Cannot reach"):
                        dog_to_wolf(hasty)
                    successor.setblocking(False)
                    with pytest.raises(BlockingIOError):
                        successor.accept()
            finally:
                restarts.append(pool.submit(scratch_server.start))
            return follow(*arguments)

        monkeypatch.setattr(patient.store, "follow", stop_in_mid_batch)
        assert patient.score(["dog"], ["wolf"], measure="path").tolist() == [1 / 3]
        (restart,) = restarts
        restart.result()
