"""Random calls of every method of wngraph.nltk, each compared with the installed NLTK's answer."""

import io
import pickle
import random
import subprocess
import sys
import types
from concurrent.futures import ThreadPoolExecutor

import nltk.corpus.reader.wordnet as theirs
import pytest
from peers import nltk_ic

import wngraph.nltk as ours
from wngraph.nltk import wordnet as wn
from wngraph.nltk.synset import Synsets
from wngraph.terms.languages import language_file

# Each shows a quirk, such as a one-sided pointer, a quote in a definition, or a marker.
ODD = """restrain.v.01 inhibit.v.04 earth.n.01 kilobyte.n.01 galore.s.01 above.s.01 entity.n.01
dog.n.01 person.n.01 stretch.v.02 rain.v.01 good.a.01 bound.a.01 paris.n.01 well.r.01 take.v.01
stride.n.03 be.v.01 john.n.02""".split()  # noqa: SIM905
WORDS = ["offer", "axes", "involucra", "Dogs", "ice cream", "better", "", "s", "was", "men", "é\0"]
# NLTK keeps these in sets, so their order changes from one process to the next.
UNORDERED = {*vars(theirs._WordNetObject), "root_hypernyms", "hypernym_paths", "common_hypernyms"}
UNSUPPORTED = """abspath abspaths add_exomw add_provs citation digraph disable_custom_lemmas doc
encoding fileids index_sense license map_to_many map_to_one map_wn merged_synsets open raw readme
split_synsets tag2pos""".split()  # noqa: SIM905


def methods(kind):
    return sorted(name for name in dir(kind) if name[0] != "_" and callable(getattr(kind, name)))


def plain(value):
    """A value with texts in place of synsets and lemmas. Numbers must be exactly equal."""
    if isinstance(value, set):
        return sorted(map(plain, value))
    if isinstance(value, list | tuple) or hasattr(value, "__next__"):
        return list(map(plain, value))
    return repr(value) if hasattr(value, "hypernyms") else value


def answer(target, method, *arguments, **options):
    try:
        value = plain(getattr(target, method)(*arguments, **options))
    except (theirs.WordNetError, ours.WordNetError):
        return "WordNetError"
    except (ValueError, KeyError, ZeroDivisionError) as error:
        return type(error).__name__
    is_synset = hasattr(target, "lemma_names")
    return sorted(value) if is_synset and method in UNORDERED - {"name"} else value


@pytest.fixture(scope="module")
def twins(graph, nltk_wordnet):
    """Pairs of our synset and NLTK's."""
    rng = random.Random(0)
    drawn = [s.name() for pos in "nnvvar" for s in rng.sample(list(wn.all_synsets(pos)), 200)]
    return [(wn.synset(name), nltk_wordnet.synset(name)) for name in ODD + drawn]


@pytest.fixture(scope="module")
def pairs(twins, nltk_wordnet):
    """Two twins: far apart, the same, or a few links from each other."""
    rng = random.Random(1)
    found = [(twin, rng.choice(twins)) for twin in twins[::2]] + [(t, t) for t in twins[::9]]
    found += zip(twins[::2], twins[1::2], strict=False)
    for twin in twins:
        near = twin[0]
        for _ in range(rng.randint(1, 4)):
            near = rng.choice(near.hypernyms() * 3 + near.hyponyms()[:3] or [near])
        found.append((twin, (near, nltk_wordnet.synset(near.name()))))
    return found


WITH_OTHER = {
    "common_hypernyms": [{}],
    "lowest_common_hypernyms": [{}, {"simulate_root": True}, {"use_min_depth": True}],
    "shortest_path_distance": [{}, {"simulate_root": True}],
    **{f"{name}_similarity": [{}, {"simulate_root": False}] for name in ("path", "lch", "wup")},
}
WITH_IC = ["res_similarity", "jcn_similarity", "lin_similarity"]
WITH_RELATION = {
    "closure": [{}, {"depth": 0}, {"depth": 2}],
    "tree": [{"depth": 3}, {"depth": 2, "cut_mark": "..."}, {"depth": -2}],
    "acyclic_tree": [{}, {"depth": 3, "cut_mark": "..."}],
    "mst": [{}],
}


@pytest.mark.parametrize(
    "method", sorted({*methods(theirs.Synset)} - {*WITH_OTHER, *WITH_IC, *WITH_RELATION})
)
def test_a_method_of_one_synset(twins, method):
    for a, b in twins:
        assert answer(a, method) == answer(b, method), a


@pytest.mark.parametrize("method", methods(theirs.Lemma))
def test_a_method_of_a_lemma(twins, method):
    for twin in twins:
        for a, b in zip(*(synset.lemmas() for synset in twin), strict=True):
            assert answer(a, method) == answer(b, method), a


@pytest.mark.parametrize("method", WITH_OTHER)
def test_a_method_of_two_synsets(pairs, nltk_wordnet, method, monkeypatch):
    # NLTK would parse every noun to find this, and reads its version from a file in each call.
    monkeypatch.setitem(nltk_wordnet._max_depth, ("n", False), 19)
    monkeypatch.setattr(nltk_wordnet, "get_version", lambda: "3.0")
    for (a, their_a), (b, their_b) in pairs:
        for options in WITH_OTHER[method]:
            expected = answer(their_a, method, their_b, **options)
            assert answer(a, method, b, **options) == expected, (a, b, options)


def test_measures_of_information_content(pairs):
    counts, their_counts = ours.wordnet_ic.ic("ic-semcor.dat"), nltk_ic("ic-semcor.dat")
    assert counts == their_counts
    for (a, their_a), (b, their_b) in pairs:
        for method in WITH_IC:
            expected = answer(their_a, method, their_b, their_counts)
            assert answer(wn, method, a, b, counts) == expected, (a, b, method)


@pytest.mark.parametrize("equally", [False, True])
def test_counting_a_corpus(twins, nltk_wordnet, equally):
    corpus = types.SimpleNamespace(words=lambda: [s.lemma_names()[0] for s, _ in twins] + WORDS)
    counts, expected = wn.ic(corpus, equally, 0), nltk_wordnet.ic(corpus, equally, 0)
    assert counts == {pos: pytest.approx(dict(own)) for pos, own in expected.items()}
    smoothed = wn.ic(corpus, equally, 0.5)
    assert (len(smoothed["r"]), smoothed["r"][0]) == (3621 + 1, pytest.approx(counts["r"][0] + 0.5))


@pytest.mark.parametrize("method", WITH_RELATION)
def test_walks_along_a_relation(twins, method):
    def relation(synset):
        return sorted(synset.hypernyms() + synset.verb_groups())

    for a, b in twins[::5]:
        for options in WITH_RELATION[method]:
            assert answer(a, method, relation, **options) == answer(b, method, relation, **options)


def test_the_simulated_root(twins):
    for twin in twins[::5]:
        found = []
        for synset in twin:
            distances = synset.hypernym_distances(2, simulate_root=True)
            (root,) = (above for above, _ in distances if above.name() == "*ROOT*")
            found.append((plain(distances), synset.shortest_path_distance(root, True)))
        assert found[0] == found[1]


@pytest.mark.parametrize("method", ["synsets", "lemmas", "morphy", "_morphy", "synonyms"])
def test_looking_a_word_up(twins, nltk_wordnet, method):
    rng = random.Random(2)
    endings = ["", "", "s", "es", "ed", "ing", "er", "est"]
    words = [rng.choice(synset.lemma_names()) + rng.choice(endings) for synset, _ in twins]
    irregular = [form for forms in nltk_wordnet._exception_map.values() for form in forms]
    for word in WORDS + words + rng.sample(irregular, 300):
        for pos in [] if method == "synonyms" else "nvasrq":
            assert answer(wn, method, word, pos) == answer(nltk_wordnet, method, word, pos), word
        if method != "_morphy":
            assert answer(wn, method, word) == answer(nltk_wordnet, method, word), word
        if method in ("synsets", "morphy"):
            answers = (answer(w, method, word, check_exceptions=False) for w in (wn, nltk_wordnet))
            assert next(answers) == next(answers), word


@pytest.mark.filterwarnings("ignore:No WordNet synset")
def test_looking_up_by_name_offset_and_key(twins, nltk_wordnet):
    calls = [("synset", name) for name in ("dog", "dog.q.01", "dog.n.00", "DOG.N.1", "xyzzy.n.01")]
    calls += [("lemma", "dog.n.01.cat"), ("lemma_from_key", "dog%1:05:09::"), ("get_version",)]
    for synset, _ in twins:
        lemma, pos = wn.lemmas(synset.lemma_names()[-1])[0], synset.pos()
        calls += [("synset", f"{lemma.name()}.{p}.0{n}") for p in {pos, "a", "s"} for n in (1, 3)]
        calls += [("synset_from_pos_and_offset", pos, synset.offset() + n) for n in (0, 1)]
        calls += [("of2ss", wn.ss2of(synset)), ("lemma", f"{synset.name()}.{lemma.name()}")]
        calls += [("lemma_from_key", lemma.key().upper()), ("synset_from_sense_key", lemma.key())]
    for call in calls:
        assert answer(wn, *call) == answer(nltk_wordnet, *call), call


def test_listing_words_and_synsets(nltk_wordnet):
    known = set(wn.words())  # NLTK's list gains each unknown word that synset() is asked for
    assert len(known) == 147_306
    assert list(wn.words()) == [word for word in nltk_wordnet.words() if word in known]
    for pos in "nvasr":
        assert list(wn.all_lemma_names(pos)) == list(nltk_wordnet.all_lemma_names(pos))
    for pos in "vr":
        assert answer(wn, "all_synsets", pos) == answer(nltk_wordnet, "all_synsets", pos)
    for pos in (None, "n", "a", "s"):
        first = (zip(range(50), w.all_synsets(pos), strict=False) for w in (wn, nltk_wordnet))
        assert plain(next(first)) == plain(next(first))
    assert sum(1 for _ in wn.all_synsets()) == 117_659


@pytest.mark.parametrize("lang", ["als", "dan"])
def test_another_language(twins, nltk_wordnet, lang, monkeypatch):
    # NLTK's own reader of these tables is given the same file.
    monkeypatch.setitem(nltk_wordnet.provenances, lang, lang)
    nltk_wordnet.custom_lemmas(io.StringIO(language_file(lang).read_text("utf-8")), lang)
    nltk_wordnet.disable_custom_lemmas(lang)
    assert set(wn.words(lang)) == set(nltk_wordnet.words(lang))
    listed = list(wn.all_synsets(lang=lang))
    assert plain(listed) == plain(nltk_wordnet.all_synsets(lang=lang))
    for synset in listed[::20] + [synset for synset, _ in twins[:50]]:
        other = nltk_wordnet.synset(synset.name())
        for method in ("lemma_names", "lemmas", "definition", "examples"):
            assert answer(synset, method, lang) == answer(other, method, lang)
        for a, b in zip(synset.lemmas(lang), other.lemmas(lang), strict=True):
            assert all(answer(a, name) == answer(b, name) for name in methods(theirs.Lemma))
            for call in [
                (m, a.name(), pos, lang) for m in ("synsets", "lemmas") for pos in (None, "a")
            ]:
                assert answer(wn, *call) == answer(nltk_wordnet, *call)
    assert lang in wn.langs()
    with pytest.raises(ours.WordNetError, match="Language xyz is not supported"):
        wn.synsets("dog", lang="xyz")


def test_a_language_of_ones_own(graph):
    wn.custom_lemmas(io.BytesIO(b"# Esperanto\n02084071-n\tepo:lemma\thundo\n"), "epo")
    assert wn.synsets("Hundo", lang="epo") == [wn.synset("dog.n.01")]


def test_each_of_nltks_methods_is_here_or_says_that_it_is_not():
    assert set(methods(theirs.WordNetCorpusReader)) <= set(dir(wn))
    for name in UNSUPPORTED:
        with pytest.raises(NotImplementedError, match=name):
            getattr(wn, name)()


def test_objects_are_pickled_shared_and_taken_as_terms(graph, pairs):
    dog, lemma = wn.synset("dog.n.01"), wn.lemma("good.a.01.good")
    copies = pickle.loads(pickle.dumps((wn, dog, lemma)))
    assert copies[0].synset("dog.n.01") is copies[1] is dog
    assert copies[2].antonyms() == [wn.lemma("bad.a.01.bad")]
    left, right = ([pair[side][0] for pair in pairs] for side in (0, 1))
    with ThreadPoolExecutor(4) as pool:
        scores = list(pool.map(wn.wup_similarity, left, right))
    assert graph.score(left, right, measure="wup_nltk").tolist() == scores
    assert [
        graph.similarity(*p, measure="wup_nltk") for p in zip(left, right, strict=True)
    ] == scores
    assert graph.synset(lemma).name == "good.a.01"


def test_a_batch_that_is_compiled_gives_the_same_wu_palmer(graph):
    synsets = list(wn.all_synsets())
    left, right = synsets[:-1], synsets[1:]  # neighbours in the file are often close kin
    ids = graph.resolve([wn.ss2of(synset) for synset in synsets])
    scores = graph.score(ids[:-1], ids[1:], measure="wup_nltk")
    assert scores.tolist() == list(map(wn.wup_similarity, left, right))


def test_synsets_of_two_wordnets_are_not_compared(graph):
    dog, stranger = wn.synset("dog.n.01"), Synsets("wordnet")[0]
    for method in WITH_OTHER:
        with pytest.raises(ours.WordNetError, match="not two synsets of one wordnet"):
            getattr(dog, method)(stranger)


def test_a_first_score_imports_nothing_heavy(graph):
    program = (
        "import sys; from wngraph.nltk import wordnet as wn;"
        "wn.synsets('dog')[0].wup_similarity(wn.synset('cat.n.01'));"
        "print({'nltk', 'numba', 'pandas', 'scipy', 'wngraph.graph'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
