import pytest
from rapidfuzz import process
from rapidfuzz.distance import OSA

from wngraph.proofreading.nouns import Nouns
from wngraph.proofreading.usage import attraction, frequency


@pytest.fixture(scope="module")
def nouns(graph):
    return Nouns.of(graph.store)


def variations(nouns, word):
    return {variation.word for variation in nouns.variations(nouns.read(word))}


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        *[("diaries", "diary"), ("geese", "goose"), ("churches", "church"), ("women", "woman")],
        *[
            ("years", "year"),
            ("dive", "dive"),
            ("boss", "boss"),
            ("data", "data"),
            ("news", "news"),
        ],
        *[("paris", None), ("might", None), ("can", None), ("quickly", None), ("ox", None)],
    ],
)
def test_a_word_is_read_as_its_common_noun(nouns, word, lemma):
    noun = nouns.read(word)
    assert (noun and noun.lemma) == lemma


def test_each_kind_of_edit_gives_a_variation(nouns):
    assert {"cause", "cease"} & variations(nouns, "case") == {"cease"}  # cause is a synonym
    assert {"cage", "ease", "chase"} <= variations(nouns, "case")
    assert "bride" in variations(nouns, "bridge")
    assert "dairy" in variations(nouns, "diary")


def test_variations_keep_the_number(nouns):
    assert variations(nouns, "diaries") == {"dairies"}
    assert "batches" in variations(nouns, "matches")
    assert "lives" in variations(nouns, "wives")
    assert "years" not in variations(nouns, "year")
    assert "boys" not in variations(nouns, "bodies")


def test_another_spelling_of_the_same_noun_is_no_variation(nouns):
    assert "color" not in variations(nouns, "colour")
    assert "center" not in variations(nouns, "centre")


def test_the_index_of_word_ends_misses_no_spelling(nouns, graph):
    lemmas = [w for w in graph.store.words() if (noun := nouns.read(w)) and noun.lemma == w]
    known = set(lemmas)
    for lemma in lemmas[::150]:
        near = process.extract(lemma, lemmas, scorer=OSA.distance, score_cutoff=1, limit=None)
        assert known.intersection(nouns._one_edit_from(lemma)) == {word for word, _, _ in near}


def test_american_and_british_spellings_both_have_a_frequency():
    for american, british in [("labor", "labour"), ("neighbors", "neighbours")]:
        assert 0.1 < frequency(american) / frequency(british) < 10


def test_an_unlisted_pair_counts_against_only_common_words():
    assert attraction("of", "the") > 1
    assert attraction("the", "of") < -1
    assert attraction("okapi", "fjord") == 0
