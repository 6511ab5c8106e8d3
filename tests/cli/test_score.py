"""``wngraph score``, run as a user runs it."""

import csv
import datetime
import io
import json
import os
import resource
import signal
import subprocess
import sys
import time

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

PAIRS = "id,word1,word2\n007,null,zero\n2, Ice Cream ,cake\n3,dog,xyzzy\n4,good,bad\n5,,cat\n"
COMMAND = [sys.executable, "-m", "wngraph", "score"]


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def scores(rows, name):
    return [float(row[name] or "nan") for row in rows]


def test_every_row_is_kept_and_gets_scores_senses_and_a_status(cli, graph):
    done = cli("score", "-", "-m", "lin", "-m", "wup", stdin=PAIRS)
    rows = rows_of(done.stdout)
    left, right = ["null", "Ice Cream", "dog", "good", ""], ["zero", "cake", "xyzzy", "bad", "cat"]
    expected = graph.compare(left, right, measures=["lin", "wup"])
    assert list(rows[0]) == ["id", "word1", "word2", *expected.columns[2:]]
    assert [(row["id"], row["word1"]) for row in rows[:2]] == [("007", "null"), ("2", "Ice Cream")]
    for name in ("lin", "wup"):
        np.testing.assert_array_equal(scores(rows, name), expected[name])
    assert rows[1]["wup_left"] == "ice_cream.n.01"
    assert [row["status"] for row in rows[2::2]] == ["right not found", "left not found"]
    assert "Scored 3 of 5 rows (word1 against word2)" in done.stderr


def test_simlex_is_scored_by_its_own_parts_of_speech(cli, graph, shared_data, tmp_path):
    cli("score", shared_data / "judgements/simlex-999.txt", "-m", "lin", "-m", "wup", "-o", "s.csv")
    rows = rows_of((tmp_path / "s.csv").read_text())
    assert len(rows) == 999
    assert {row["status"] for row in rows if row["POS"] == "A"} == {"not comparable"}
    for pos, count in (("N", 666), ("V", 222)):
        part = [row for row in rows if row["POS"] == pos]
        sides = [[row[name] for row in part] for name in ("word1", "word2")]
        assert len(part) == count
        assert scores(part, "wup") == graph.score(*sides, measure="wup", pos=pos).tolist()


@pytest.mark.parametrize(
    ("flags", "statuses"),
    [
        ([], ["left not found", "ok", "neither found"]),
        (["--pos", "v"], ["ok", "ok", "neither found"]),
        (["--pos", "any"], ["ok", "ok", "ok"]),
    ],
)
def test_pos_overrides_the_column(cli, flags, statuses):
    table = "w1,w2,POS\nsit,lounge,N\nsit,lounge,verb\ncar,owl,V\n"
    assert [row["status"] for row in rows_of(cli("score", *flags, stdin=table).stdout)] == statuses


def test_each_side_can_have_its_own_part_of_speech(cli):
    rows = rows_of(cli("score", stdin="walk:run:1:n:n\nwalk:run:2:n:v\n").stdout)
    assert [row["status"] for row in rows] == ["ok", "not comparable"]
    assert list(rows[0])[:2] == ["word1", "word2"]


def test_columns_are_chosen_by_name_or_number_and_old_scores_are_kept(cli):
    table = "cue,near,far,lin\ncar,automobile,owl,old\n"
    (row,) = json.loads(cli("score", "--columns", "CUE,2", "--brief", "--json", stdin=table).stdout)
    assert list(row.items())[3:] == [("lin", "old"), ("lin_2", 1.0), ("status", "ok")]


def test_the_graph_tells_words_from_other_text(cli):
    table = "p1x,dog,car\np2x,cat,bus\n"
    assert cli("score", "--brief", stdin=table).stdout.startswith("column1,word1,word2,lin")


def test_neo4j_gives_the_same_table(cli, wordnet_server):
    embedded, neo4j = (
        cli("score", "-m", "wup", *flags, stdin=PAIRS)
        for flags in ([], ["--graph", wordnet_server.uri])
    )
    assert neo4j.stdout == embedded.stdout


def test_a_header_alone_gives_a_header(cli):
    assert cli("score", "--brief", stdin="word1,word2\n").stdout == "word1,word2,lin,status\n"


def test_a_workbook_keeps_its_types_and_gains_no_formula(cli, tmp_path):
    day = datetime.datetime(2024, 1, 2, 3, 4)
    book = openpyxl.Workbook()
    for row in (["Study 2"], [], ["prime", "target", "rt", "at"], ["car", "auto", 512, day]):
        book.active.append(row)
    book.active.append(["=cmd", "cat", 1.5])
    book.active["A5"].data_type = "s"
    book.save(tmp_path / "in.xlsx")
    assert "Study 2" in cli("score", "in.xlsx", "--brief", "-o", "out.xlsx").stderr
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in sheet[2]] == ["car", "auto", 512, day, 1, "ok"]
    assert (sheet["A3"].value, sheet["A3"].data_type, sheet["E3"].value) == ("=cmd", "s", None)


def test_parquet_keeps_its_types_and_nulls(cli, tmp_path):
    table = pa.table({"n": pa.array([1, None], pa.int16()), "a": ["car", None], "b": ["auto"] * 2})
    pq.write_table(table, tmp_path / "in.parquet")
    cli("score", "in.parquet", "-o", "out.parquet")
    found = pq.read_table(tmp_path / "out.parquet")
    assert found.select(["n", "a", "b"]) == table
    assert found["lin"].to_pylist() == [1.0, None]
    assert found["lin_left"].to_pylist() == ["car.n.01", None]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "Cannot read missing.csv"),
        (["in.csv", "-m", "lynn"], "no measure 'lynn'"),
        (["in.csv", "--columns", "word1,verb"], "no column 'verb'"),
        (["in.csv", "-o", "nowhere/out.csv"], "Cannot write nowhere/out.csv"),
        (["in.csv", "-o", "./in.csv"], "also the input"),
    ],
)
def test_a_mistake_gets_one_message_and_changes_nothing(cli, tmp_path, arguments, message):
    (tmp_path / "in.csv").write_text(PAIRS)
    done = cli("score", *arguments, status=2)
    assert message in done.stderr
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert [file.read_text() for file in tmp_path.iterdir()] == [PAIRS]


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet"])
def test_running_out_of_space_keeps_the_old_output(graph, tmp_path, ending):
    output = tmp_path / f"out.{ending}"
    output.write_text("old")
    done = subprocess.run(
        [*COMMAND, "-o", output],
        input=PAIRS,
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (done.returncode, done.stderr) == (2, f"Error: Cannot write {output}: File too large.\n")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl-C", "kill"])
def test_stopping_part_way_keeps_the_old_output(graph, tmp_path, stop):
    source, output = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text("ox,elk\n" * 2_000_000)
    output.write_text("old")
    with subprocess.Popen(
        [*COMMAND, source, "-o", output],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any(file.stat().st_size for file in tmp_path.glob(".out.*")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(stop)
        message = process.stderr.read()
    assert output.read_text() == "old"
    if stop == signal.SIGINT:
        assert (process.returncode, message) == (130, b"Interrupted.\n")
        assert sorted(tmp_path.iterdir()) == [source, output]


def test_a_closed_pipe_ends_it_quietly(graph, tmp_path):
    (tmp_path / "in.csv").write_text("car,auto\n" * 3000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, tmp_path / "in.csv"], **pipes) as process:
        assert process.stdout.readline().startswith(b"word1,word2,lin")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
