"""Scores equal NLTK's, Perl WordNet::Similarity's and HESML's wherever the definitions agree."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from peers import nltk_ic, reference

IC_FILE = "ic-brown-resnik-add1.dat"


def close(ours, theirs):
    assert len(ours) > 0
    assert_allclose(ours, theirs, rtol=1e-9, atol=1e-9)


def nltk_synsets(reader, ids):
    return [reader.synset_from_pos_and_offset(id_[-1], int(id_[:8])) for id_ in ids]


@pytest.fixture(scope="module", params=["perl-synset-pairs.tsv", "perl-word-senses.tsv"])
def perl(request, shared_data):
    return reference(shared_data, request.param)


def test_path_and_lch_equal_perl(any_graph, perl):
    close(any_graph.score(perl.a, perl.b, measure="path"), perl.path)
    shift = np.where(perl.pos == "n", math.log(20 / 19), math.log(14 / 13))
    close(any_graph.score(perl.a, perl.b, measure="lch") + shift, perl.lch)


def test_information_measures_equal_perl(any_graph, perl):
    # The file lacks inhibit.v.04 and the verbs below it, to which Perl gives no information.
    lacking = {"within": "02423762-v"}
    rows = perl[
        ~(any_graph.resolve(perl.a, **lacking).found | any_graph.resolve(perl.b, **lacking).found)
    ]
    assert len(rows) > 0.97 * len(perl)
    for name in ("res", "lin"):
        close(any_graph.score(rows.a, rows.b, measure=name, ic=IC_FILE), rows[name])
    distance = any_graph.score(rows.a, rows.b, measure="jcn_distance", ic=IC_FILE)
    apart = (rows.jcn < 1e7).to_numpy()
    close(1 / distance[apart], rows.jcn[apart])
    close(distance[~apart], 0)


def test_words_get_the_best_of_their_senses_as_in_perl(any_graph, shared_data):
    rows = reference(shared_data, "perl-word-pairs.tsv")
    close(any_graph.score(rows.word1, rows.word2, measure="path", pos=rows.pos), rows.path)
    nouns = rows[rows.pos == "n"]
    close(any_graph.score(nouns.word1, nouns.word2, pos="n", ic=IC_FILE), nouns.lin)


def test_hso_equals_perl_on_four_rows_in_five(graph, shared_data):
    rows = reference(shared_data, "perl-synset-pairs.tsv")
    assert round(np.mean(graph.score(rows.a, rows.b, measure="hso") == rows.hso), 2) == 0.82


def test_raw_lesk_equals_perl_but_for_its_quirks(graph, shared_data):
    rows = reference(shared_data, "perl-synset-pairs.tsv")
    differing = rows[graph.score(rows.a, rows.b, measure="lesk_raw") != rows.lesk]
    hash_order = ["oblique_angle#n#1"]
    lemma_keeps_its_capitals = ["Received_Pronunciation#n#1", "acidity#n#3"]
    also_see_of_one_lemma_only = ["break#v#42", "change_by_reversal#v#1", "hand_over#v#1"]
    also_see_of_one_lemma_only += ["follow#v#1", "boil#v#3", "serve#v#11"]
    quirks = hash_order + lemma_keeps_its_capitals + also_see_of_one_lemma_only
    assert sorted(differing.sense1) == sorted(quirks)


def test_annotations_equal_hesml(any_graph, shared_data):
    rows = reference(shared_data, "hesml-intrinsic-ic.tsv")
    ids = rows.offset + "-n"
    synsets = any_graph.store.synsets(any_graph.resolve(ids).senses.values)
    assert [s.hyponym_count for s in synsets] == rows.descendants.tolist()
    assert [s.leaf_count for s in synsets] == rows.leaves.tolist()
    assert [s.depth - 1 for s in synsets] == rows.max_depth.tolist()
    assert [s.min_depth - 1 for s in synsets] == rows.min_depth.tolist()
    close(any_graph.score(ids, ids, measure="res", ic="seco"), rows.seco)
    close(any_graph.score(ids, ids, measure="res", ic="sanchez"), rows.sanchez_bits * math.log(2))


@pytest.mark.parametrize("kind", ["random", "close"])
def test_nouns_equal_live_nltk(graph, nltk_wordnet, draw_pairs, kind):
    left, right = draw_pairs("n", kind, 1500)
    pairs = list(zip(*(nltk_synsets(nltk_wordnet, ids) for ids in (left, right)), strict=True))
    ic = nltk_ic(IC_FILE)
    close(graph.score(left, right, measure="path"), [a.path_similarity(b) for a, b in pairs])
    close(graph.score(left, right, measure="lch"), [a.lch_similarity(b) for a, b in pairs])
    for name in ("res", "lin"):
        theirs = [getattr(a, f"{name}_similarity")(b, ic) for a, b in pairs]
        close(graph.score(left, right, measure=name, ic=IC_FILE), theirs)
    ours = graph.score(left, right, measure="jcn", ic=IC_FILE)
    theirs = np.array([a.jcn_similarity(b, ic) for a, b in pairs])
    close(ours[ours < 1] / (1 - ours[ours < 1]), theirs[ours < 1])
    assert (theirs[ours == 1] == 1e300).all()


@pytest.mark.parametrize("root", [True, False])
def test_wup_nltk_equals_live_nltk(any_graph, nltk_wordnet, draw_pairs, root):
    drawn = [draw_pairs(pos, kind, 400) for pos in "nv" for kind in ("random", "close")]
    drawn += [draw_pairs("a", "random", 20), (drawn[0][0][:50], drawn[2][0][:50])]
    left, right = ([id_ for pair in drawn for id_ in pair[side]] for side in (0, 1))
    pairs = zip(*(nltk_synsets(nltk_wordnet, ids) for ids in (left, right)), strict=True)
    theirs = [a.wup_similarity(b, simulate_root=root) or np.nan for a, b in pairs]
    close(any_graph.compare(left, right, measures="wup_nltk", virtual_root=root).wup_nltk, theirs)


def test_words_have_the_senses_that_nltk_finds(graph, nltk_wordnet):
    lemmas = sorted(nltk_wordnet.all_lemma_names())[::150]
    for word in [*lemmas, *(word + "s" for word in lemmas), "saw", "boss", "glasses", "better"]:
        if theirs := dict.fromkeys(s.name() for s in nltk_wordnet.synsets(word)):
            assert [s.name for s in graph.senses(word)] == list(theirs), word
