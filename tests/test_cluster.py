"""Scoring on a real Dask cluster: two worker processes on loopback, which lack the index."""

import csv
import io
import os
import shutil
import signal
import socket
import subprocess
import sys
import time

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

import wngraph
from wngraph import cluster
from wngraph.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::wngraph.errors.UnscoredWarning")


@pytest.fixture(scope="module")
def workers(tmp_path_factory):
    """A cluster whose machines have an empty data folder. It starts with no workers."""
    folder = tmp_path_factory.mktemp("cluster")
    with LocalCluster(
        n_workers=0,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=folder,
        env={"WNGRAPH_HOME": str(folder / "empty")},
    ) as local:
        yield local


@pytest.fixture
def index(graph, tmp_path):
    """A copy of the index, to delete once it is open, so that no worker can find it."""
    return shutil.copy(graph.store.path, tmp_path / "elsewhere.wng")


@pytest.fixture(scope="module")
def pairs(graph):
    words = np.array([*graph.store.words()[::400], "xyzzy", "null"], object)
    left, right = np.random.default_rng(0).choice(words, (2, 60_000))
    return pd.DataFrame({"word1": left, "word2": right, "pos": ["n", "v"] * 30_000})


def test_the_command_survives_a_killed_worker(graph, workers, index, pairs, tmp_path):
    pairs.to_csv(tmp_path / "in.csv", index=False)
    flags = ["--graph", index, "--scheduler", workers.scheduler_address]
    command = [sys.executable, "-m", "wngraph", "score", tmp_path / "in.csv", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    workers.scale(0)
    with subprocess.Popen(command, text=True, **pipes) as process, Client(workers) as client:
        assert process.stderr.readline().startswith("Waiting for a worker")
        index.unlink()
        workers.scale(2)
        client.wait_for_workers(2)
        # The command stalls on the unread pipe, with finished batches held by the workers.
        text = "".join(process.stdout.readline() for _ in range(6000))
        while not (holders := [worker for worker, keys in client.has_what().items() if keys]):
            assert process.poll() is None
            time.sleep(0.05)
        os.kill(client.run(os.getpid)[holders[0]], signal.SIGKILL)
        text += process.stdout.read()
        assert process.wait() == 0, process.stderr.read()
    rows = list(csv.DictReader(io.StringIO(text)))
    expected = graph.compare(pairs.word1, pairs.word2, pos=pairs.pos)
    assert [row["word1"] for row in rows] == pairs.word1.tolist()
    assert [row["status"] for row in rows] == expected.status.tolist()
    np.testing.assert_array_equal([float(row["lin"] or "nan") for row in rows], expected.lin)


def test_a_dask_dataframe_gets_the_same_scores(graph, workers, index, pairs):
    opened = wngraph.open(index)
    index.unlink()
    workers.scale(2)
    pairs = pairs[:2000]
    frame = dd.from_pandas(pairs, npartitions=4)
    with Client(workers):
        frame["wup"] = cluster.score(opened, frame.word1, frame.word2, measure="wup", pos=frame.pos)
        scores = frame.compute().wup
        table = cluster.compare(opened, frame.word1, "dog", measures=["path"]).compute()
    expected = graph.score(pairs.word1, pairs.word2, measure="wup", pos=pairs.pos)
    np.testing.assert_array_equal(scores, expected)
    assert np.isfinite(expected).sum() > 100
    local = graph.compare(pairs.word1, "dog", measures=["path"])
    pd.testing.assert_frame_equal(table, local.astype(table.dtypes))


def test_it_works_without_a_cluster_and_checks_options_at_once(graph):
    frame = dd.from_dict({"a": ["car", None], "b": ["auto", "cat"]}, npartitions=2)
    np.testing.assert_array_equal(cluster.score(graph, frame.a, frame.b).compute(), [1, np.nan])
    with pytest.raises(InputError, match="no measure"):
        cluster.score(graph, frame.a, frame.b, measure="lynn")
    with pytest.raises(InputError, match="column of that DataFrame"):
        cluster.score(graph, frame.a, ["auto", "cat"])


def test_an_absent_scheduler_gets_one_message(cli):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, so that nothing else listens there
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        env = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "0.3s"}
        done = cli("score", "--scheduler", address, stdin="dog,cat\n", env=env, status=2)
    assert done.stderr.startswith(f"Error: Cannot reach a Dask scheduler at {address}")
    assert done.stdout == ""
