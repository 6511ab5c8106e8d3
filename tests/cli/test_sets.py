"""The command match, and --sets on score and matrix."""

import io
import math

import pandas as pd
import pytest
from numpy.testing import assert_allclose

SETS = {"pets": "dog|cat", "traffic": "car|bus|train", "wild": "wolf"}


def table(done, **options):
    return pd.read_csv(io.StringIO(done.stdout), **options)


@pytest.fixture
def files(tmp_path):
    (tmp_path / "sets.csv").write_text("set,members\n" + "\n".join(map(",".join, SETS.items())))
    (tmp_path / "mine.txt").write_text("sofa\npotted plant\ntrain\nxyzzy\n")
    (tmp_path / "theirs.txt").write_text("gear\ncouch\ntrain\nplant\n")
    (tmp_path / "kinds.txt").write_text("furniture\nvehicle\nplant\n")


def test_match(cli, files):
    done = cli("match", "mine.txt", "theirs.txt", "-m", "lin")
    assert table(done).match.fillna("").tolist() == ["couch", "plant", "train", ""]
    assert "Matched 3 of 4: 1 term by head word, 1 not found." in done.stderr
    assert "would be lost" in cli("match", "mine.txt", "-o", "mine.txt", status=2).stderr


def test_classify(cli, files):
    found = table(cli("match", "mine.txt", "kinds.txt", "--classify"))
    assert found.match.tolist()[:3] == ["furniture", "plant", "vehicle"]


def test_match_sets_with_their_own_information_content(cli, files):
    flags = ["-m", "res", "--ic", "sets:sets.csv", "--pos", "n", "--combine", "max"]
    found = table(cli("match", "-", "sets.csv", "--sets", *flags, stdin="wolf.n.01\n"))
    assert (found.match[0], found.score[0]) == ("wild", pytest.approx(math.log(3)))


def test_matrix_of_sets(cli, graph, files):
    found = table(cli("matrix", "sets.csv", "--sets", "--combine", "wups"), index_col=0)
    assert found.index.tolist() == found.columns.tolist() == list(SETS)
    assert_allclose(found, graph.matrix(graph.sets(SETS), combine="wups"))


def test_a_distance_matrix_without_its_unknown_terms(cli, files):
    done = cli("matrix", "mine.txt", "--distance", "--unknown", "drop")
    assert table(done).columns.tolist() == ["term", "sofa", "train"]
    assert done.stderr.count("'xyzzy'") == 1


def test_disambiguate_heeds_json_with_a_file(cli, tmp_path):
    cli("disambiguate", "crane", "heron", "--json", "-o", "senses.txt")
    assert pd.read_json(tmp_path / "senses.txt").name[0] == "crane.n.05"


def test_explain_sets(cli):
    shown = cli("explain", "dog|cat", "wolf", "--sets", "--combine", "wups").stdout
    assert shown.startswith("wup({dog, cat}, {wolf})")


@pytest.mark.parametrize("command", ["match", "matrix", "score"])
def test_two_formats_are_refused(cli, files, command):
    assert "not both" in cli(command, "mine.txt", "--json", "--format", "tsv", status=2).stderr


def test_score_sets(cli, graph):
    found = table(cli("score", "--sets", stdin="dog|cat,wolf|xyzzy\ncar,bus|train\n"))
    expected = graph.score(graph.sets(["dog|cat", "car"]), graph.sets(["wolf", "bus|train"]))
    assert_allclose(found.lin, expected)
    assert found.lin_right_unknown[0] == "xyzzy"
