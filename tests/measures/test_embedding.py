"""embedding: on WordNet, whose table all tests share, and on small wordnets with their own."""

import os
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import random_array
from scipy.stats import spearmanr
from toy import toy_graph
from wndb import write_wndb

import wngraph
from wngraph.evaluation.sets import load
from wngraph.measures.embedding import teacher
from wngraph.measures.embedding.table import table
from wngraph.measures.walk.saved import cache_path

TERMS = ["hot", "cold", "geese", "saws", "buy", "quickly", "ice cream", "dog", "dog.n.01"]
SCORE = (
    "import wngraph; "
    "print(wngraph.open('family').similarity('n7', 'n8', measure='embedding', workers=1))"
)


def family(size=210):
    """A binary tree of nouns, with a word for each and one for each two cousins."""
    return {
        f"{i:08} n": (f"n{i} cousin{i // 4}", [f"@ {i // 2:08} n"] if i > 1 else [])
        for i in range(1, size)
    }


@pytest.fixture
def ingested(graph, tmp_path, monkeypatch):
    """Ingests a small wordnet into a new data folder, which has the downloads of the usual one."""
    home = tmp_path / "home"
    home.mkdir()
    (home / "corpora").symlink_to(wngraph.open().store.path.parent.parent / "corpora")
    monkeypatch.setenv("WNGRAPH_HOME", str(home))

    def ingest(name, *synsets):
        return wngraph.ingest(write_wndb(tmp_path / name, *synsets), name=name, ic="seco")

    return ingest


def tables(tmp_path):
    return list((tmp_path / "home" / "cache").glob("embedding-*"))


@pytest.mark.parametrize("options", [{}, {"senses": "first"}, {"within": "entity.n.01"}])
@pytest.mark.filterwarnings("ignore::wngraph.UnscoredWarning")
def test_every_route_gives_the_same_bits(graph, options):
    options = {"measure": "embedding", **options}
    matrix = graph.matrix(TERMS, **options)
    known = ~np.isnan(matrix[-1])
    assert known.sum() >= 7 and (np.diag(matrix)[known] == 1).all()
    np.testing.assert_array_equal(matrix, matrix.T)
    left, right = np.repeat(TERMS, len(TERMS)), np.tile(TERMS, len(TERMS))
    np.testing.assert_array_equal(graph.score(left, right, **options), matrix.ravel())
    np.testing.assert_array_equal(graph.matrix(TERMS[:1], TERMS, **options), matrix[:1])
    assert graph.similarity("saws", "dog", **options) == matrix[3, 7]
    assert graph.explain("saws", "dog", **options).score == matrix[3, 7]
    vectors = graph.embed(TERMS, **options)
    np.testing.assert_allclose(vectors @ vectors.T, matrix, atol=1e-5)


def test_a_large_matrix_equals_its_pairs(graph):
    words = graph.resolve(graph.store.words()[::97])
    matrix = graph.matrix(words, measure="embedding")
    i, j = np.random.default_rng(0).integers(len(words), size=(2, 100_000))
    assert (graph.score(words[i], words[j], measure="embedding") == matrix[i, j]).all()
    single = graph.matrix(words, measure="embedding", dtype="float32", workers=1)
    assert (single == matrix.astype(np.float32)).all()


def test_both_stores_find_one_table(graph, any_graph):
    expected = graph.matrix(TERMS, measure="embedding")
    assert cache_path(any_graph.store, "embedding", 0) == cache_path(graph.store, "embedding", 0)
    assert (any_graph.matrix(TERMS, measure="embedding") == expected).all()
    assert any_graph.nearest("happy").equals(graph.nearest("happy"))


def test_every_word_has_a_row_of_its_own_in_each_part_of_speech(graph):
    words = graph.resolve(graph.store.words())
    for pos in (None, *"nvar"):
        some = graph.resolve(words, pos=pos)
        assert (table(graph.store).rows(some.senses) >= 0).tolist() == some.found.tolist()


def test_an_inflection_has_the_vector_of_its_word(graph):
    scores = graph.score(["Dogs", "geese", "ran"], ["dog", "goose#n", "run#v"], measure="embedding")
    assert scores.tolist() == [1, 1, 1]


def test_a_word_with_no_row_lies_among_its_senses(graph):
    options = {"measure": "embedding", "within": "organism.n.01"}
    assert table(graph.store).rows(graph.resolve("dog", within="organism.n.01").senses) == [-1]
    usual, rare, other = graph.score("dog", ["dog.n.01", "frump.n.01", "oak.n.02"], **options)
    assert usual > 0.9 > rare > other


def test_a_foreign_word_is_near_its_translation(graph):
    dog, table_ = graph.score("perro", ["dog", "table"], measure="embedding", lang=("spa", "eng"))
    assert dog > 0.6 > 0.3 > table_


def test_like_words_are_close_and_opposites_are_not(graph):
    warm, legal, cold = graph.score("hot", ["warm", "legal", "cold"], measure="embedding")
    assert warm > 0.5 > legal > cold


def test_embed_gives_unit_rows_and_names_unknown_terms(graph):
    with pytest.warns(wngraph.UnscoredWarning, match="'xqzzy'"):
        vectors = graph.embed(["cat", "xqzzy", "dog.n.01"])
    assert vectors.dtype == np.float32 and vectors.shape == (3, 256)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), [1, np.nan, 1], atol=1e-6)
    assert (graph.embed("cat") == vectors[0]).all()
    assert graph.embed([]).shape == (0, 256)
    with pytest.raises(wngraph.UnknownTermError):
        graph.embed("xqzzy")
    with pytest.raises(wngraph.InputError, match="lin gives no vectors"):
        graph.embed(["cat"], measure="lin")
    with pytest.raises(wngraph.InputError, match="needs a wordnet"):
        toy_graph().embed(["dog"])


def test_the_teachers_products_equal_a_matrix_product():
    sparse = random_array((40, 300), density=0.1, rng=0, format="csr")
    sparse.data = (sparse.data * 4000 - 2000).astype(np.int16)
    dense = sparse.toarray() / teacher.ONE
    expected = dense @ dense.T * (1 - np.eye(40))
    np.testing.assert_allclose(teacher._all_products(sparse), expected, atol=1e-7)


@pytest.mark.parametrize("size", [2, 11])
def test_a_tiny_wordnet_has_an_embedding(ingested, size):
    graph = ingested("tiny") if size == 11 else ingested("tiny", family(size + 1))
    matrix = graph.matrix(graph.synsets(), measure="embedding")
    assert matrix.shape == (size, size) and (np.diag(matrix) == 1).all()
    assert np.isfinite(matrix).all()
    if size == 11:
        assert graph.nearest("good").term.tolist() == ["fine"]
        assert graph.nearest("geese", 2).term.tolist() == ["animal", "beast"]


def test_a_small_wordnets_table_imitates_walk_on_any_number_of_threads(ingested, tmp_path):
    graph = ingested("family", family())
    words = graph.store.words()
    matrix = graph.matrix(words, measure="embedding", workers=1)
    assert spearmanr(matrix.ravel(), graph.matrix(words, measure="walk").ravel()).statistic > 0.9
    (path,) = tables(tmp_path)
    whole = path.read_bytes()
    graph.close()
    path.write_bytes(whole[:-100])
    assert (graph.matrix(words, measure="embedding", workers=3) == matrix).all()
    assert path.read_bytes() == whole
    copy = pickle.loads(pickle.dumps(graph))
    assert copy.similarity(*words[:2], measure="embedding") == matrix[0, 1]


def test_a_table_belongs_to_one_version_of_a_wordnet(ingested):
    changed = family() | {"00000007 n": ("n7", ["@ 00000002 n"])}
    graphs = ingested("a", family()), ingested("b", family()), ingested("c", changed)
    a, same, other = (cache_path(graph.store, "embedding", 0) for graph in graphs)
    assert a == same != other


def test_training_survives_a_kill_and_two_processes_at_once(ingested, tmp_path):
    ingested("family", family())
    cache = tmp_path / "home" / "cache"
    die_when_saving = "import os; os.fsync = lambda file: os._exit(9); "
    assert subprocess.run([sys.executable, "-c", die_when_saving + SCORE]).returncode == 9
    assert not tables(tmp_path) and list(cache.glob(".*.partial*"))
    both = [subprocess.Popen([sys.executable, "-c", SCORE], stdout=subprocess.PIPE) for _ in "ab"]
    first, second = (float(process.communicate()[0]) for process in both)
    assert first == second and len(tables(tmp_path)) == 1 and not list(cache.glob(".*.partial*"))

    elsewhere = shutil.copytree(tmp_path / "home", tmp_path / "copy", symlinks=True)
    done = subprocess.run(
        [sys.executable, "-c", "import sys; sys.modules['scipy'] = None; " + SCORE],  # no training
        env=os.environ | {"WNGRAPH_HOME": str(elsewhere)},
        capture_output=True,
    )
    assert float(done.stdout) == first


@pytest.mark.parametrize(("name", "least"), [("simlex-999", 0.72), ("simverb-test", 0.72)])
def test_agreement_with_people(graph, judgement_files, name, least):
    pairs = load(name)
    scores = graph.score(pairs.left, pairs.right, pos=pairs.pos, measure="embedding")
    assert spearmanr(scores, pairs.human).statistic >= least
