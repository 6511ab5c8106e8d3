"""Words of other languages, on WordNet 3.0."""

import numpy as np
import pytest

import wngraph
from wngraph._base.corpora import corpus
from wngraph.terms import languages


def test_a_pair_in_one_language_or_across_two(any_graph):
    def path(a, b, lang):
        return any_graph.similarity(a, b, measure="path", pos="n", lang=lang)

    assert path("perro", "dog", ("spa", "eng")) == path("chien", "perro", ("fra", "es")) == 1
    assert path("cat", "Gato", ("en", "spa")) == 1
    assert path("perro", "cat.n.01", "spa") == 1 / 5
    with pytest.raises(wngraph.UnknownTermError, match="'spa'"):
        path("perro", "dog", "spa")


def test_senses_are_those_that_the_data_lists(any_graph):
    listed = {}
    for line in (corpus("omw-1.4") / "mcr" / "wn-data-spa.tab").read_text("utf-8").splitlines()[1:]:
        offset, kind, word, *_ = line.split("\t")
        if kind.endswith("lemma"):
            listed.setdefault(word.lower().replace("_", " ").strip(), set()).add(offset)
    words = sorted(listed)[::40]
    found = any_graph.resolve(words, lang="spa").senses
    ids = iter(any_graph.store.texts("id", found.values))
    assert [{next(ids).replace("s", "a") for _ in own} for own in found.lists()] == [
        listed[word] for word in words
    ]


def test_the_first_sense_is_the_commonest_concept(graph):
    senses = graph.senses("gato", lang="spa", pos="n")
    own = graph.store.column("own_count")[graph.store.find("id", [s.id for s in senses])]
    assert len(set(own)) > 1
    assert list(own) == sorted(own, reverse=True)


@pytest.mark.parametrize(
    ("lang", "word", "synset"),
    [
        ("jpn", "犬", "dog.n.01"),
        ("cmn", "可以", "able.a.01"),
        ("cmn", "可以的", "able.a.01"),
        ("heb", "ישות", "entity.n.01"),
        ("arb", "وجود", "entity.n.01"),
        ("fra", "entite\N{COMBINING ACUTE ACCENT}", "entity.n.01"),
    ],
)
def test_words_are_found_as_people_type_them(graph, lang, word, synset):
    assert synset in [s.name for s in graph.senses(word, lang=lang)]


def test_a_gap_is_no_word(graph):
    assert graph.senses("GAP!", lang="ita") == []


def test_every_language_of_the_collection_is_listed():
    folders = (folder for folder in corpus("omw-1.4").iterdir() if folder.is_dir())
    files = {(f.name, x.name) for f in folders for x in f.iterdir() if x.name.endswith(".tab")}
    assert files == {
        (languages._FOLDERS.get(code, code), f"wn-data-{code[:3]}.tab")
        for code in languages.LANGUAGES
    }


def test_nearest_and_matrix_take_a_language(graph):
    near = graph.nearest("perro", k=5, measure="path", pos="n", lang="spa")
    words = near.iloc[:, 0].tolist()
    assert set(words) < set(languages.words_in_language(graph.store, "spa")) - {"perro"}
    matrix = graph.matrix(["perro"], words, measure="path", pos="n", lang="spa")
    np.testing.assert_array_equal(matrix[0], near["path"])


def test_an_unknown_language_lists_the_known_ones(graph):
    with pytest.raises(wngraph.InputError, match=r"no wordnet for 'deu'.*spa"):
        graph.senses("Hund", lang="deu")
