import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import wngraph
from wngraph._base.records import LINK_TYPES

ROOT = Path(__file__).parent.parent
SHARED_DATA = ROOT.parent / "shared" / "data"
pytest_plugins = ["judgement_sets", "neo4j_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keep the tests out of the user's data folder. Downloads are kept; indexes are rebuilt."""
    if not (home := os.environ.get("WNGRAPH_TEST_HOME")):
        home = ROOT / ".test-home"
        if not hasattr(config, "workerinput"):
            shutil.rmtree(home / "graphs", ignore_errors=True)
    os.environ["WNGRAPH_HOME"] = str(home)
    if SHARED_DATA.is_dir():  # otherwise the judgement sets are downloaded, as for a user
        os.environ["WNGRAPH_DATA_DIR"] = str(SHARED_DATA)
    for name in ("NEO4J_USERNAME", "NEO4J_PASSWORD", "WNGRAPH_GRAPH"):
        os.environ.pop(name, None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process runs all that need WordNet in Neo4j, so that it is loaded once."""
    for item in items:
        chosen = item.callspec.params.values() if hasattr(item, "callspec") else ()
        on_neo4j = "wordnet_server" in item.fixturenames or "neo4j" in map(str, chosen)
        item.add_marker(
            pytest.mark.xdist_group("neo4j" if on_neo4j else str(item.path.relative_to(ROOT)))
        )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skipped test: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def graph():
    """WordNet 3.0 in the embedded index."""
    from wngraph._base import corpora

    # Asked for together, so that one download serves all where they come in a bundle.
    corpora.fetch("wordnet", "brown", "stopwords", "wordnet_ic", "word2vec_sample")
    return wngraph.open()


@pytest.fixture(scope="session", params=["embedded", "neo4j"])
def any_graph(request):
    """WordNet 3.0 in each store."""
    return request.getfixturevalue("graph" if request.param == "embedded" else "neo4j_graph")


@pytest.fixture(scope="session")
def shared_data():
    """Judgement sets, sample taxonomies and other tools' values, which are not ours to commit."""
    if not SHARED_DATA.is_dir():
        pytest.skip(f"needs the outside data in {SHARED_DATA}")
    return SHARED_DATA


@pytest.fixture(scope="session")
def nltk_wordnet(graph):
    """NLTK's own reader of the same files."""
    from peers import nltk_reader

    return nltk_reader()


@pytest.fixture(scope="session")
def chromium():
    """The path of a Chromium for Playwright to drive."""
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    pytest.skip("needs Chromium on the PATH")


@pytest.fixture
def cli(graph, tmp_path):
    """Run the real command in an empty folder. It must exit with `status` and show no traceback."""

    def run(*arguments, status=0, stdin=None, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "wngraph", *map(str, arguments)],
            cwd=tmp_path,
            input=stdin,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def draw_pairs(graph):
    """Seeded pairs of ids: random ones, or close ones that are one to four links apart."""
    index = graph.store.index()
    ids = np.array(index.strings("id").tolist(), object)
    neighbours = {
        "close": index.neighbours(("HYPERNYM",), ("HYPERNYM",)),
        "linked": index.neighbours(LINK_TYPES, LINK_TYPES),
    }

    def draw(pos, kind, count):
        rng, span = np.random.default_rng(7), graph.info.span(pos)
        a, b = rng.integers(span.start, span.stop, (2, count))
        if kind != "random":
            b = a.copy()
            for i in range(count):
                for _ in range(rng.integers(1, 5)):
                    onward = [n for n in neighbours[kind].row(b[i]) if int(n) in span]
                    b[i] = rng.choice(onward or [b[i]])
        return ids[a].tolist(), ids[b].tolist()

    return draw
