"""Files of word vectors, the measure that reads them, and fitting them to WordNet."""

import gzip
import pickle
import shutil
import zipfile

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

import wngraph
from wngraph._base.corpora import corpus
from wngraph.measures.vectors import fitting
from wngraph.measures.vectors.files import Vectors, read_vectors

GLOVE = (
    "dog 3 4 0\ncat 4.0 3e0 0\nParis 0 0 2\nice_cream 0 -1 0\ncafé 0 1 1\nDog 0 0 1\nnull 0 0 0\n"
)
WORDS = ["dog", "cat", "Paris", "ice_cream", "café", "Dog", "null"]
TABLE = [[3, 4, 0], [4, 3, 0], [0, 0, 2], [0, -1, 0], [0, 1, 1], [0, 0, 1], [0, 0, 0]]
BINARY = b"7 3\n" + b"".join(
    b"%s %s\n" % (word.encode(), np.array(row, "<f4").tobytes())
    for word, row in zip(WORDS, TABLE, strict=True)
)


@pytest.fixture
def glove(tmp_path):
    (path := tmp_path / "glove.txt").write_text(GLOVE, "utf-8")
    return path


@pytest.fixture(scope="module")
def sample(graph, tmp_path_factory):
    """NLTK's 43,981 word2vec vectors."""
    path = tmp_path_factory.mktemp("vectors") / "sample.txt"
    with (
        (corpus("word2vec_sample") / "pruned.word2vec.txt").open("rb") as file,
        path.open("wb") as copy,
    ):
        shutil.copyfileobj(file, copy)
    return path


@pytest.mark.parametrize(
    ("name", "content"),
    {
        "glove.txt": GLOVE.encode(),
        "fasttext.vec": ("7 3\n" + GLOVE.replace("\n", " \n")).encode(),
        "head.vec": ("2000000 3\n" + GLOVE).encode(),
        "paragram.txt": GLOVE.replace(" ", "\t").encode(),
        "windows.txt": ("\n7 3\n" + GLOVE + "\n").replace("\n", "\r\n").encode("utf-8-sig"),
        "powershell.txt": GLOVE.encode("utf-16"),
        "pandas.csv": (",0,1,2\n" + GLOVE.replace(" ", ",")).encode(),
        "pandas.tsv": ("word 0 1 2\n" + GLOVE).replace(" ", "\t").encode(),
        "r.csv": ('"";"V1";"V2";"V3"\n' + GLOVE.replace(" ", ";").replace(".", ",")).encode(),
        "text.bin": GLOVE.encode(),
        "glove.txt.gz": gzip.compress(GLOVE.encode()),
        "binary.txt": BINARY,
        "word2vec.bin.gz": gzip.compress(BINARY),
    }.items(),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_format_is_told_from_the_content(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    vectors = read_vectors(tmp_path / name)
    assert (vectors.words, vectors.table.tolist()) == (WORDS, TABLE)


def test_the_width_in_the_first_line_lets_a_word_end_in_a_number(tmp_path):
    (tmp_path / "a.vec").write_text("3 2\nhighway 12 0 1 \ncup  1  0\nmug 3 4\n")
    vectors = read_vectors(tmp_path / "a.vec")
    assert vectors.words == ["highway 12", "cup", "mug"]
    assert vectors.table.tolist() == [[0, 1], [1, 0], [3, 4]]


def test_the_odd_words_of_published_files_are_kept(tmp_path):
    words = [". . .", "at\xa0name@domain.com", "\x85", "1990", "#", '"', "nan"]
    content = "".join(f"{word} 1 {i}\n" for i, word in enumerate(words)).encode() + b"\xff 2 2"
    (tmp_path / "odd").write_bytes(content)
    assert read_vectors(tmp_path / "odd").words == [*words, "\N{REPLACEMENT CHARACTER}"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no vectors"),
        (b"0 300\n", "holds no vectors"),
        (b"dog 1 2 3\ncat 1 2 3\nfox 1 2", "line 3: expected a word and 3 numbers"),
        (b"2 4\ndog 1 2 3\ncat 1 2 3\n", "line 2: expected a word and 4 numbers"),
        (b"2 2\ndog 1 2 3\ncat 1 2 3\n", "expected a word and 2 numbers"),
        (b"dog 0,5 0,25\n", "line 1"),
        (b"<html>Not found</html>", "line 1"),
        (b"dog 1 2\ncat 1 nan\n", "'cat' is not finite"),
        (BINARY[:-30], "binary word2vec"),
        ((793712314).to_bytes(4, "little") + b"\0" * 9, "fastText"),
    ],
)
def test_a_bad_file_gets_a_clear_error(tmp_path, content, message):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(wngraph.InputError, match=message):
        read_vectors(tmp_path / "bad")


def test_pickles_and_archives_are_not_opened(tmp_path, glove):
    KeyedVectors.load_word2vec_format(glove, no_header=True).save(str(tmp_path / "saved.kv"))
    (tmp_path / "old.pkl").write_bytes(pickle.dumps({"dog": [1.0, 2.0]}, protocol=0))
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.write(glove, "glove.50d.txt")
        archive.write(glove, "glove.100d.txt")
    for name, message in ("saved.kv", "a pickle"), ("old.pkl", "line 1"), ("glove.zip", "Unpack"):
        with pytest.raises(wngraph.InputError, match=message):
            read_vectors(tmp_path / name)


def test_the_score_is_the_cosine(any_graph, glove):
    left = ["dog", "DOG", "Dog", "paris", "ice cream", "dog.n.01", "café"]
    right = ["cat", "dog", "dog", "café", "dog", "cat", "café"]
    scores = any_graph.score(left, right, measure="vectors", vectors=glove)
    assert scores == pytest.approx([24 / 25, 1, 0, 0.5**0.5, -4 / 5, 24 / 25, 1])
    assert (
        np.diag(any_graph.matrix(left, right, measure="vectors", vectors=glove)) == scores
    ).all()
    assert scores[-1] == 1


def test_a_term_with_no_vector_is_not_found(graph, glove):
    terms = ["horse", "null", "", "horse.n.01", "café"]
    table = graph.compare("café", terms, measures=["vectors"], vectors=glove)
    assert table.status.tolist() == ["right not found"] * 4 + ["ok"]
    with pytest.warns(wngraph.UnscoredWarning, match="horse"):
        assert np.isnan(graph.matrix(["horse"], ["dog"], measure="vectors", vectors=glove))
    with pytest.raises(wngraph.UnknownTermError, match="no vector for 'horse'"):
        graph.nearest("horse", measure="vectors", vectors=glove)


def test_the_file_must_be_named(cli):
    assert "--vectors FILE" in cli("compare", "dog", "cat", "-m", "vectors", status=2).stderr


def test_fasttext_makes_a_vector_for_any_word(graph, tmp_path):
    model = FastText([["dog", "cat", "horse"]], vector_size=8, min_count=1, bucket=500, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    for source in tmp_path / "model.bin", model.wv:
        scores = graph.score("dog", ["cat", "doggish"], measure="vectors", vectors=source)
        expected = [model.wv.similarity("dog", word) for word in ("cat", "doggish")]
        assert scores == pytest.approx(expected, abs=1e-6)


def test_the_sample_scores_as_in_gensim(graph, sample):
    theirs = KeyedVectors.load_word2vec_format(sample, limit=1000)
    left, right = theirs.index_to_key[:500], theirs.index_to_key[500:]
    expected = list(map(theirs.similarity, left, right))
    assert graph.score(left, right, measure="vectors", vectors=sample) == pytest.approx(
        expected, abs=1e-6
    )
    assert "cat" in graph.nearest("dog", 5, measure="vectors", vectors=sample).term.tolist()


def links(matrix, words):
    return {(words[i], words[j]) for i, j in zip(*matrix.nonzero(), strict=True) if i < j}


@pytest.fixture(scope="module")
def few():
    """Random vectors, in so few dimensions that some start near each other."""
    words = ["car", "Automobile", "cab", "taxi", "hot", "cold", "frigid", "xqz", "zzx", "qqv"]
    table = np.random.default_rng(1).normal(size=(len(words), 3)).astype(np.float32)
    table[7] = table[0] + 0.1
    return Vectors(words, table)


def test_constraints_come_from_the_graph(graph, few):
    narrow, wide = (
        fitting.constraints(graph.store.index(), few, hypernyms=h) for h in (False, True)
    )
    synonyms = {("car", "Automobile"), ("cab", "taxi"), ("cold", "frigid")}
    assert links(narrow.alike, few.words) == synonyms
    assert links(wide.alike, few.words) == synonyms | {
        (a, b) for a in few.words[:2] for b in ("cab", "taxi")
    }
    assert links(wide.opposite, few.words) == {("hot", "cold")}


def units(table):
    return table / np.linalg.norm(table, axis=1, keepdims=True)


def test_retrofitting_equals_the_slow_version(graph, few):
    wanted = fitting.constraints(graph.store.index(), few, hypernyms=True)
    expected = units(few.table)
    for _ in range(10):
        for word, alike in enumerate(wanted.alike.toarray()):
            if alike.any():
                expected[word] = (units(few.table)[word] + expected[alike].mean(axis=0)) / 2
    assert fitting.retrofit(few.table, wanted) == pytest.approx(units(expected), abs=1e-5)


def test_counterfitting_equals_the_slow_version(graph, few):
    wanted = fitting.constraints(graph.store.index(), few, hypernyms=True)
    alike, opposite = (matrix.toarray() for matrix in wanted)
    linked = (alike | opposite).any(axis=1)
    start = now = units(few.table.astype(float))
    for _ in range(20):
        moved = now.copy()
        for i, u in enumerate(now):
            steps = []
            for j, v in enumerate(now):
                gradient, before = v - u * (u @ v), start[i] @ start[j]
                if opposite[i, j]:
                    steps += [-gradient] * int(u @ v > 1e-6)
                elif i != j:
                    steps += [gradient] * int(alike[i, j])
                    drifted = before > 0.8 and u @ v < before - 1e-6
                    steps += [gradient] * int(drifted and (linked[i] or linked[j]))
            if steps:
                moved[i] += 0.1 * np.mean(steps, axis=0)
        now = units(moved)
    assert not np.allclose(now[7], start[7], atol=0.01)  # xqz follows car
    assert fitting.counterfit(few.table, wanted) == pytest.approx(now, abs=1e-4)


def test_near_pairs_stay_few_when_all_vectors_are_alike():
    table = units(1 + np.random.default_rng(0).normal(0, 0.01, (2000, 20)))
    assert fitting._near(table, np.arange(2000)).nnz <= 2 * 100 * 2000


def test_fitting_the_sample_parts_antonyms_and_joins_synonyms(graph, cli, sample, tmp_path):
    cli("fit-vectors", sample, "fitted.bin")
    before, after = (
        graph.score(["hot", "car"], ["cold", "automobile"], measure="vectors", vectors=path)
        for path in (sample, tmp_path / "fitted.bin")
    )
    assert after[0] < before[0] - 0.1 and after[1] > before[1] + 0.1
    assert len(KeyedVectors.load_word2vec_format(tmp_path / "fitted.bin", binary=True)) == 43_981


def test_fit_vectors_writes_text_and_spares_its_input(cli, glove, tmp_path):
    assert "same file" in cli("fit-vectors", glove, "glove.txt", status=2).stderr
    assert (
        "nothing to fit" in cli("fit-vectors", glove, "out.txt", "--no-hypernyms", status=2).stderr
    )
    glove.write_text(GLOVE + "hound 0 0 1\n", "utf-8")
    cli("fit-vectors", glove, "out.txt.gz", "--method", "retrofit")
    fitted = read_vectors(tmp_path / "out.txt.gz")
    assert fitted.words == [*WORDS, "hound"]
    assert fitted.table[0] @ fitted.table[-1] > 0.5 and not fitted.table[6].any()
