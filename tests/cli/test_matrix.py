"""``wngraph matrix`` and its heat map."""

import csv
import io
from functools import partial

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.spatial.distance import is_valid_dm

from wngraph.jobs.drawing.heatmap import heat_map

WORDS = ["dog", "car", "cat", "bus", "term"]


@pytest.fixture
def words(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    return "words.txt"


def test_imagenet_goes_to_npy_with_a_picture(cli, graph, shared_data, tmp_path):
    classes = shared_data / "formats/imagenet-1k-synsets.txt"
    cli("matrix", classes, "-m", "wup", "--dtype", "float32", "-o", "m.npy", "--plot", "m.png")
    expected = graph.matrix(classes.read_text().split(), measure="wup", dtype="float32")
    np.testing.assert_array_equal(np.load(tmp_path / "m.npy"), expected, strict=True)
    assert min(Image.open(tmp_path / "m.png").size) > 1000


def test_a_matrix_of_several_blocks_is_whole(cli, graph, tmp_path):
    ids = [synset.id for synset in graph.synsets(pos="v")[::3]]
    (tmp_path / "ids.txt").write_text("\n".join(["xyzzy", *ids]))
    done = cli("matrix", "ids.txt", "-m", "path", "--dtype", "float32", "-o", "m.npy")
    assert done.stderr.count("xyzzy") == 1
    found = np.load(tmp_path / "m.npy")
    assert found.size > 20_000_000
    assert np.isnan(found[0]).all()
    np.testing.assert_array_equal(found[1:, 1:], graph.matrix(ids, measure="path", dtype="float32"))


@pytest.mark.parametrize("ending", ["parquet", "xlsx"])
def test_tables_are_labelled_with_the_terms(cli, graph, words, tmp_path, ending):
    cli("matrix", words, "-o", f"m.{ending}")
    read = pd.read_parquet if ending == "parquet" else partial(pd.read_excel, engine="openpyxl")
    table = read(tmp_path / f"m.{ending}").set_index("term_")
    assert list(table.index) == list(table.columns) == WORDS
    np.testing.assert_allclose(table, graph.matrix(WORDS), rtol=1e-15)


def test_a_second_file_gives_the_columns(cli, graph, words):
    done = cli("matrix", words, "-", "-m", "path", stdin="id;Word\n1;wolf\n2;xyzzy\n")
    header, *rows = csv.reader(io.StringIO(done.stdout))
    assert header == ["term", "wolf", "xyzzy"]
    assert rows[0] == ["dog", repr(graph.similarity("dog", "wolf", measure="path")), ""]
    assert "'xyzzy'" in done.stderr


def test_distances_are_what_scipy_wants(cli, words, tmp_path):
    cli("matrix", words, "-m", "res", "--distance", "-o", "d.npy")
    assert is_valid_dm(np.load(tmp_path / "d.npy"))


def test_distances_with_an_unknown_term_write_nothing(cli):
    done = cli("matrix", "-", "--distance", stdin="dog\nxyzzy\n", status=2)
    assert done.stdout == ""
    assert "'xyzzy'" in done.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["-o", "m.npy"], "takes about 8,000.0 GB"), (["--plot", "m.png"], "too large to plot")],
)
def test_too_large_a_matrix_is_refused_with_its_size(cli, tmp_path, flags, message):
    terms = 1_000_000 if "-o" in flags else 6000
    done = cli("matrix", "-", *flags, stdin="ox\n" * terms, status=2)
    assert f"{terms:,} x {terms:,} matrix" in done.stderr
    assert message in done.stderr
    assert not list(tmp_path.iterdir())


def labels(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


@pytest.mark.parametrize("distance", [False, True])
def test_the_heat_map_brings_like_terms_together(graph, distance):
    terms = ["dog.n.01", "car.n.01", "cat.n.01", "bus.n.01", "wolf.n.01"]
    matrix = graph.matrix(terms, distance=distance)
    axes = heat_map(matrix, terms, None, "lin", distance).axes[3]
    shown = labels(axes.yaxis)
    assert labels(axes.xaxis) == shown
    assert abs(shown.index("car.n.01") - shown.index("bus.n.01")) == 1
    assert abs(shown.index("dog.n.01") - shown.index("wolf.n.01")) == 1
    np.testing.assert_array_equal(
        axes.images[0].get_array(), graph.matrix(shown, distance=distance)
    )


@pytest.mark.parametrize("shape", [(1, 1), (1, 3), (3, 2)])
def test_the_heat_map_takes_any_shape_gaps_and_labels(shape):
    matrix = np.arange(float(np.prod(shape))).reshape(shape)
    matrix[0, 0] = np.nan
    rows, columns = ([rf"$\bad{i}$" for i in range(n)] for n in shape)
    figure = heat_map(matrix, rows, columns, "lin", False)
    figure.savefig(io.BytesIO(), format="svg")
    assert sorted(labels(figure.axes[3].xaxis)) == columns
