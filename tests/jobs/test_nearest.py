"""nearest: its default measure, its candidates and its order."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import wngraph


@pytest.fixture
def signs(tmp_path):
    """A taxonomy whose concepts have several names."""
    terms = [
        ("X:1", "Sign", None, []),
        ("X:2", "Seizure", "X:1", ["Seizures", "Epileptic seizure", "Fit"]),
        ("X:3", "Focal seizure", "X:2", ["Partial seizure"]),
        ("X:4", "Fever", "X:1", ["Pyrexia"]),
    ]
    stanzas = [
        f"[Term]\nid: {id_}\nname: {name}\n"
        + (f"is_a: {parent}\n" if parent else "")
        + "".join(f'synonym: "{synonym}" EXACT []\n' for synonym in synonyms)
        for id_, name, parent, synonyms in terms
    ]
    (path := tmp_path / "signs.obo").write_text("format-version: 1.2\n\n" + "\n".join(stanzas))
    return wngraph.ingest(path, name="nearest-signs", replace=True)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("doctor", "physician"),
        ("happy", "glad"),
        ("car", "automobile"),
        ("child", "kid"),
        ("big", "large"),
        ("quickly", "rapidly"),
        ("teacher", "instructor"),
    ],
)
def test_an_everyday_words_usual_synonym_is_in_the_first_five(graph, word, expected):
    assert expected in graph.nearest(word, 5).term.tolist()


def test_the_default_measure_suits_the_term_and_the_options(graph):
    assert graph.nearest("dog").columns[1] == "embedding"
    assert graph.nearest("dog.n.01").columns[1] == "lin"
    assert graph.nearest("dog", ic="seco").columns[1] == "lin"


@pytest.mark.parametrize(
    ("word", "left_out"),
    [("eat", "eating"), ("river", "tiber"), ("happy", "happily"), ("dog", "canis_familiaris")],
)
def test_some_words_are_left_out_unless_asked_for(graph, word, left_out):
    assert left_out not in graph.nearest(word, 1000).term.tolist()
    assert left_out in graph.nearest(word, 1000, everything=True).term.tolist()


def test_a_word_is_left_out_only_where_it_would_be_a_name(graph):
    assert "savannah" not in graph.nearest("city", 50).term.tolist()
    assert "savannah" in graph.nearest("city", 2000, everything=True).term.tolist()
    assert "crane" in graph.nearest("heron", 50).term.tolist()  # it is also a poet


def test_a_name_has_names_for_neighbours_and_a_rare_word_rare_ones(graph):
    assert "french_capital" in graph.nearest("Paris").term.tolist()
    assert "toy_poodle" in graph.nearest("poodle").term.tolist()


def test_the_list_equals_scoring_every_word(graph):
    words = np.array([word for word in graph.store.words() if word != "goose"])
    scores = graph.score("geese", words, measure="embedding")
    found = graph.nearest("geese", 20, everything=True)
    assert found.embedding.tolist() == np.sort(scores)[::-1][:20].tolist()
    assert (graph.score("geese", found.term, measure="embedding") == found.embedding).all()


@pytest.mark.parametrize("options", [{"pos": "v"}, {"within": "food.n.02"}, {"senses": "first"}])
def test_the_options_apply_to_both_sides(graph, options):
    found = graph.nearest("fish", **options)
    assert len(found) == 10 and not found.equals(graph.nearest("fish"))
    assert (
        graph.score("fish", found.term, measure="embedding", **options) == found.embedding
    ).all()


def test_a_foreign_word_has_neighbours_in_either_language(graph):
    assert "perro" not in graph.nearest("perro", lang="spa").term.tolist()
    assert "dog" in graph.nearest("perro", lang=("spa", "eng")).term.tolist()


def test_ties_go_to_the_commoner_sense(any_graph):
    found = any_graph.nearest("dog", 3, among=["andiron", "frump", "domestic dog"], measure="lin")
    assert found.lin.tolist() == [1, 1, 1]
    assert found.term.tolist() == ["domestic dog", "frump", "andiron"]


@pytest.mark.parametrize("measure", ["lin", "walk", "embedding"])
def test_among_keeps_the_exact_match_and_puts_it_first(graph, measure):
    words = graph.nearest("train", among=["gear", "trains", "bus", "Train"], measure=measure)
    assert words.term[0] == "Train" and len(words) == 4
    synsets = graph.nearest("dog.n.01", 1, among=["domestic dog", "n02084071"], measure=measure)
    assert synsets.term.tolist() == ["n02084071"]


def test_a_taxonomy_lists_other_concepts_with_id_and_label(signs, cli):
    found = signs.nearest("Fit", measure="path")
    expected = [["X:1", "Sign"], ["X:3", "Focal seizure"], ["X:4", "Fever"]]
    assert found[["id", "label"]].to_numpy().tolist() == expected
    pd.testing.assert_series_equal(signs.nearest("X:2", measure="path").id, found.id)
    lines = cli("nearest", "Seizure", "--graph", "nearest-signs").stdout.splitlines()
    assert lines[0].split()[:3] == ["id", "label", "lin"]
    assert lines[1].split()[:3] == ["X:3", "Focal", "seizure"]


def test_the_command_prints_no_empty_column(cli):
    assert cli("nearest", "doctor", "-k", 1).stdout.split()[:3] == [
        "term",
        "embedding",
        "physician",
    ]
    (row,) = json.loads(cli("nearest", "doctor", "-k", 1, "--json").stdout)
    assert row["sense"] is None


@pytest.mark.parametrize("command", ["nearest poodle", "nearest dog", "compare happy glad"])
def test_a_first_answer_needs_no_heavy_library(graph, command):
    graph.nearest("dog")  # the table may have to be trained
    arguments = [sys.executable, "-X", "importtime", "-m", "wngraph", *command.split()]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported and not imported & {"numba", "scipy", "pandas", "nltk"}


def test_compare_leads_with_a_measure_for_any_two_words(cli):
    done = cli("compare", "happy", "quickly")
    assert done.stdout.splitlines()[1].startswith("walk ")
