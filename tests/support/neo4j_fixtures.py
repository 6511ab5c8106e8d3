"""Real Neo4j servers for the tests, started by the same code as ``wngraph serve``."""

import os
from types import SimpleNamespace

import pytest

import wngraph


def free_server(folder):
    from wngraph.server.process import Server

    return Server(folder, bolt_port=0, http_port=0)


def load_part(graph, synsets, uri):
    """Load these synsets of WordNet and their ancestors, each with its first word."""
    from toy import toy_tables

    from wngraph._base.tables import SenseRow
    from wngraph.ingestion.build import build
    from wngraph.ingestion.neo4j.load import write

    above = {s.name for name in synsets for s in graph.related(name, "hypernym", depth=None)}
    names = sorted({*synsets, *above})
    tables = toy_tables({n: [s.name for s in graph.related(n, "hypernym")] for n in names})
    tables.senses += [SenseRow(name.partition(".")[0], name) for name in names]
    write(build(tables), uri)


def running_server(variable):
    """The `wngraph serve` whose address is in this variable. It must use the tests' data folder."""
    from wngraph.queries import registry

    if not (uri := os.environ.get(variable)):
        return None
    running = registry.find(uri)
    assert running, f"{variable} is set, but no `wngraph serve` runs at {uri}"
    auth = (registry.USER, running.password())
    return SimpleNamespace(**vars(running), uri=uri, auth=auth, browser_url=running.browser_url)


@pytest.fixture(scope="session")
def wordnet_server(graph, tmp_path_factory):
    """A server that holds WordNet, with .uri, .auth and .browser_url. Never edit it.

    To save its start and load, set WNGRAPH_TEST_NEO4J to the address of a running one.
    """
    from wngraph.ingestion.neo4j.load import write

    if running := running_server("WNGRAPH_TEST_NEO4J"):
        yield running
        return
    with free_server(tmp_path_factory.mktemp("wordnet-server")) as server:
        write(graph.store.index(), server.uri)
        yield server


@pytest.fixture(scope="session")
def neo4j_graph(wordnet_server):
    """WordNet 3.0 in Neo4j."""
    with wngraph.open(wordnet_server.uri) as opened:
        yield opened


@pytest.fixture(scope="session")
def _second_server(tmp_path_factory):
    """WNGRAPH_TEST_SCRATCH_NEO4J may name a running one, WHOSE DATA THE TESTS DELETE."""
    if running := running_server("WNGRAPH_TEST_SCRATCH_NEO4J"):
        yield running
        return
    with free_server(tmp_path_factory.mktemp("scratch-server")) as server:
        yield server


@pytest.fixture
def cypher(_second_server):
    """Run Cypher on the scratch server, as a user would, and get the rows as lists."""
    import neo4j

    login = {"auth": _second_server.auth, "notifications_min_severity": "OFF"}
    with neo4j.GraphDatabase.driver(_second_server.uri, **login) as driver:
        yield lambda text, **values: [list(row) for row in driver.execute_query(text, values)[0]]


@pytest.fixture
def scratch_server(_second_server, cypher):
    """An empty server for toy graphs and edits, with .uri and .auth."""
    cypher("MATCH (node) DETACH DELETE node")
    return _second_server


@pytest.fixture
def toy_uri(scratch_server):
    """The address of the scratch server, with the toy taxonomy in it."""
    from toy import toy_graph

    from wngraph.ingestion.neo4j.load import write

    write(toy_graph().store.index(), scratch_server.uri)
    return scratch_server.uri
