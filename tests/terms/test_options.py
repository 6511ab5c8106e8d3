"""An option is applied or refused, and shows in signatures, help and flags."""

import inspect

import numpy as np
import pytest

import wngraph
from wngraph.cli import main
from wngraph.terms.options import OPTIONS

RATED = [("car", "automobile", 9), ("car", "bicycle", 5), ("car", "banana", 1)]
SCORING = ["similarity", "score", "compare", "matrix", "nearest", "explain"]


@pytest.mark.parametrize("name", SCORING)
def test_options_are_real_keywords_and_flags(name):
    method = getattr(wngraph.Graph, name)
    parameters = inspect.signature(method).parameters
    assert all(parameters[option].kind is inspect.Parameter.KEYWORD_ONLY for option in OPTIONS)
    assert parameters["virtual_root"].annotation is bool
    assert not any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    assert OPTIONS["within"].help in method.__doc__
    if command := main.get_command(None, name):
        assert set(OPTIONS) <= {flag.name for flag in command.params}


def test_ingest_is_an_ordinary_function(graph):
    assert inspect.isfunction(wngraph.ingest)
    assert {"source", "name", "to", "parent"} <= set(inspect.signature(wngraph.ingest).parameters)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: g.similarity("dog", "cat", measure="wup", ic="seco"), "ic is not used by wup"),
        (lambda g: g.score(["dog"], ["cat"], vectors="v.txt"), "vectors is not used by lin"),
        (lambda g: g.compare("dog", "cat", measure="wup", measures=["lin"]), "not both"),
        (lambda g: g.senses("dog", ic="seco"), "ic does not apply"),
        (lambda g: g.resolve(["dog"], workers=2), "workers does not apply"),
        (lambda g: g.similarity("dog", "cat", within=[]), "within names no synset"),
        (lambda g: wngraph.open(database="other"), "are for Neo4j"),
        (lambda g: wngraph.evaluate("wup", {"mine": RATED}, ic="seco"), "not used"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(graph, call, message):
    with pytest.raises(wngraph.InputError, match=message):
        call(graph)


def test_an_option_serves_those_of_several_measures_that_read_it(graph):
    table = graph.compare("dog", "cat", measures=["wup", "lin"], ic="seco")
    assert table.lin.item() == graph.similarity("dog", "cat", ic="seco")
    assert table.wup.item() == graph.similarity("dog", "cat", measure="wup")


def test_within_may_be_a_generator(graph):
    tops = ["animal.n.01", "plant.n.02"]
    expected = graph.similarity("crane", "oak", within=tops)
    assert graph.similarity("crane", "oak", within=iter(tops)) == expected
    assert graph.matrix(["crane", "oak"], within=(top for top in tops))[0, 1] == expected
    assert graph.score(["crane"], ["oak"], within=iter(tops), pos=iter("n")) == [expected]


def test_a_square_matrix_has_a_language_for_each_side(graph):
    words = ["pan", "pie"]
    matrix = graph.matrix(words, lang=("spa", "eng"))
    assert matrix.tolist() == graph.matrix(words, words, lang=("spa", "eng")).tolist()
    assert matrix[1, 1] < 1  # a foot is no pie


def test_a_measure_that_depends_on_order_gives_no_distance(graph, draw_pairs):
    verbs = draw_pairs("v", "close", 40)
    terms = [*verbs[0], *verbs[1], "person.n.01", "boy.n.01", "organism.n.01", "dog.n.01"]
    similarities = graph.matrix(terms, measure="wup_nltk")
    assert not np.allclose(similarities, similarities.T, equal_nan=True)
    with pytest.raises(wngraph.InputError, match="order of its two terms"):
        graph.matrix(terms, measure="wup_nltk", distance=True)


@pytest.mark.parametrize(
    ("option", "measure", "before", "after"),
    [
        ({"ic": "counts:~/file"}, "res", "dog,5000\ncat,4000\n", "dog,1000\ncat,2000\n"),
        ({"vectors": "~/file"}, "vectors", "dog 1 0\ncat 1 1\n", "dog 1 0\ncat 1 3\n"),
    ],
)
def test_an_edit_of_an_options_file_is_noticed(
    graph, tmp_path, monkeypatch, option, measure, before, after
):
    monkeypatch.setenv("HOME", str(tmp_path))
    scores = []
    for text in (before, after, before):
        (tmp_path / "file").write_text(text)
        single = graph.similarity("dog", "cat", measure=measure, **option)
        assert graph.score(["dog"], ["cat"], measure=measure, **option) == [single]
        scores.append(single)
    assert scores[0] == scores[2] != scores[1]


def test_one_name_in_two_folders_is_two_files(graph, tmp_path, monkeypatch):
    scores = set()
    for folder, text in {"a": "dog 1 0\ncat 1 1\n", "b": "dog 1 0\ncat 1 3\n"}.items():
        (tmp_path / folder).mkdir()
        monkeypatch.chdir(tmp_path / folder)
        (tmp_path / folder / "v.txt").write_text(text)
        scores.add(graph.similarity("dog", "cat", measure="vectors", vectors="v.txt"))
    assert len(scores) == 2
