"""walk, against a slow version that reads WordNet through NLTK."""

import math
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.stats import spearmanr
from toy import toy_graph

import wngraph
from wngraph.evaluation.sets import load
from wngraph.measures.walk import network, overlaps, push, saved
from wngraph.measures.walk.measure import WalkScorer
from wngraph.measures.walk.overlaps import walker
from wngraph.terms.options import checked

TERMS = ["hot", "cold", "legal", "geese", "buy", "sell", "quickly", "ice cream", "dog.n.01"]
HUBS = ["person", "city", "change"]
SYNSET_LINKS = [
    "hypernyms",
    "hyponyms",
    "instance_hypernyms",
    "instance_hyponyms",
    "member_holonyms",
    "member_meronyms",
    "part_holonyms",
    "part_meronyms",
    "substance_holonyms",
    "substance_meronyms",
    "entailments",
    "causes",
    "topic_domains",
    "in_topic_domains",
    "also_sees",
    "similar_tos",
    "attributes",
    "verb_groups",
]


def number_of(graph, synset):
    return int(graph.resolve(synset).senses.values[0])


def slow_seeds(wordnet, term):
    """Each sense's weight, as NLTK counts and orders the senses."""
    if "." in term:
        return {wordnet.synset(term): 1.0}
    weights = {}
    for pos in "nvar":
        for base in wordnet._morphy(term.replace(" ", "_"), pos):
            senses = [wordnet.synset_from_pos_and_offset(pos, offset) for offset in
                      wordnet._lemma_pos_offset_map[base][pos]]  # fmt: skip
            for rank, synset in enumerate(senses, 1):
                lemma = next(lemma for lemma in synset.lemmas() if lemma.name().lower() == base)
                weights.setdefault(synset, math.sqrt((lemma.count() + 1) / rank))
    return {synset: weight / sum(weights.values()) for synset, weight in weights.items()}


def slow_walk(edges_of, seeds):
    held, received = Counter(seeds), Counter(seeds)
    while ready := {node: m for node, m in held.items() if m > 1e-5 * len(edges_of(node))}:
        held.subtract(ready)
        for node, mass in ready.items():
            degree = sum(edges_of(node).values())
            for neighbour, weight in edges_of(node).items():
                held[neighbour] += 0.85 * mass * weight / degree
                received[neighbour] += 0.85 * mass * weight / degree
    vector = {
        node: math.sqrt(0.15 * mass) / (1 + sum(edges_of(node).values())) ** 0.25
        for node, mass in received.items()
        if 0.15 * mass >= 2e-6
    }
    length = math.hypot(*vector.values())
    return {node: value / length for node, value in vector.items()}


def slow_opposition(antonyms, a, b):
    a, b = Counter(a), Counter(b)
    return math.sqrt(max(0, -sum((a[u] - a[v]) * (b[u] - b[v]) for u, v in antonyms)))


@pytest.fixture(scope="module")
def edges_of(graph):
    """A node's neighbours with their weights."""
    built, known = network.network(graph.store), {}

    def edges(node):
        if node not in known:
            places = slice(*built["edges.starts"][node : node + 2])
            weights = built["share"][places] * built["degree"][node]
            known[node] = dict(
                zip(built["edges.values"][places].tolist(), weights.tolist(), strict=True)
            )
        return known[node]

    return edges


def test_scores_equal_the_slow_version(graph, nltk_wordnet, edges_of):
    seeds = [slow_seeds(nltk_wordnet, term) for term in TERMS]
    walks = [
        slow_walk(edges_of, {number_of(graph, s): w for s, w in seed.items()}) for seed in seeds
    ]
    related = np.array([[sum(v * b.get(n, 0) for n, v in a.items()) for b in walks] for a in walks])
    related **= 0.25
    ends = zip(*(side.tolist() for side in graph.store.index().links(("ANTONYM",))), strict=True)
    antonyms = {(min(pair), max(pair)) for pair in ends}
    opposition = np.array([[slow_opposition(antonyms, a, b) for b in walks] for a in walks])
    assert (opposition > 0.2).sum() == 4  # hot and cold, buy and sell
    similar = np.maximum(related - 4 * opposition**2, 0)
    assert graph.matrix(TERMS, measure="walk_related") == pytest.approx(related, abs=1e-5)
    assert graph.matrix(TERMS, measure="walk") == pytest.approx(similar, abs=1e-5)


def test_a_synset_is_joined_to_its_links_and_its_words(graph, nltk_wordnet, edges_of):
    words, size = graph.store.words(), graph.info.size
    for name in "dog.n.01", "city.n.01", "snore.v.01", "hot.a.01", "quickly.r.01", "paris.n.01":
        synset = nltk_wordnet.synset(name)
        linked = {other for link in SYNSET_LINKS for other in getattr(synset, link)()}
        for lemma in synset.lemmas():
            linked.update(
                o.synset() for o in lemma.derivationally_related_forms() + lemma.pertainyms()
            )
        strong = {n for n, weight in edges_of(number_of(graph, synset)).items() if weight > 0.5}
        assert {words[n - size] for n in strong if n >= size} == set(
            map(str.lower, synset.lemma_names())
        )
        assert strong >= {number_of(graph, other) for other in linked}
        # NLTK does not follow these few kinds of link backwards.
        for node in {n for n in strong if n < size} - {number_of(graph, o) for o in linked}:
            other = nltk_wordnet.synset(graph.store.texts("name", np.array([node]))[0])
            ends = [o for lemma in other.lemmas() for o in lemma.pertainyms() + lemma.also_sees()]
            assert synset in other.entailments() + other.causes() + other.also_sees() + [
                lemma.synset() for lemma in ends
            ]


def test_a_definition_joins_a_synset_weakly_to_the_usual_senses_of_its_words(graph, edges_of):
    assert (
        graph.synset("whelp.n.01").definition
        == "young of any of various canines such as a dog or wolf"
    )
    edges = edges_of(number_of(graph, "whelp.n.01"))
    weak = graph.store.texts(
        "name", np.array([n for n, w in edges.items() if w == pytest.approx(0.1)])
    )
    assert {"young.a.01", "assorted.s.02", "canine.n.01", "dog.n.01", "wolf.n.01"} <= set(weak)
    assert not {"angstrom.n.01", "oregon.n.01", "arsenic.n.01"} & set(weak)  # a, or, as


def test_adjectives_are_ranked_as_people_would(graph):
    warm, cold = graph.score("hot", ["warm", "cold"], measure="walk")
    assert warm > graph.similarity("hot", "cold", measure="walk_related") > 2 * cold


def test_the_antonym_of_a_rare_sense_counts_for_little(graph):
    legal, table, cold = graph.score("hot", ["legal", "table", "cold"], measure="walk")
    assert legal > table > cold  # hot can mean stolen


def test_every_route_gives_the_same_bits(graph, monkeypatch):
    matrix = graph.matrix(TERMS, measure="walk")
    assert (matrix == matrix.T).all() and (np.diag(matrix) == 1).all() and (matrix >= 0).all()
    assert graph.similarity("hot", "dog.n.01", measure="walk") == matrix[0, TERMS.index("dog.n.01")]
    monkeypatch.setattr(overlaps, "_BLOCK", 7)
    left, right = np.repeat(TERMS, len(TERMS)), np.tile(TERMS, len(TERMS))
    assert (graph.score(left, right, measure="walk") == matrix.ravel()).all()
    assert (graph.matrix(TERMS, TERMS[3:], measure="walk") == matrix[:, 3:]).all()


def test_a_word_that_is_its_own_antonym_scores_one_with_itself(graph, nltk_wordnet):
    lemmas = nltk_wordnet.lemmas("kern")
    assert any(other in lemmas for lemma in lemmas for other in lemma.antonyms())
    assert graph.similarity("kern", "kern", measure="walk") == 1


def test_a_missing_word_is_nan(graph):
    with pytest.warns(wngraph.UnscoredWarning, match="1 left not found"):
        scores = graph.score(["xqzzy", "dog"], ["dog", "cat"], measure="walk")
    assert np.isnan(scores).tolist() == [True, False]
    with pytest.warns(wngraph.UnscoredWarning):
        matrix = graph.matrix(["xqzzy", "dog", None], measure="walk")
    assert np.flatnonzero(~np.isnan(matrix)).tolist() == [4]
    assert graph.score([], [], measure="walk").shape == (0,)
    assert graph.matrix([], ["dog"], measure="walk").shape == (0, 1)


def test_spelling_and_inflection_keep_the_weights_of_the_senses(graph):
    assert graph.score(
        ["Dog", "geese", "ice-cream"], ["dog", "goose", "ice cream"], measure="walk", pos="n"
    ).tolist() == [1, 1, 1]


def test_both_stores_agree(graph, any_graph):
    assert (any_graph.matrix(TERMS, measure="walk") == graph.matrix(TERMS, measure="walk")).all()


@pytest.mark.parametrize("query", ["person", "hot.a.01"])
def test_no_cosine_exceeds_its_ceiling(graph, query):
    scorer = WalkScorer(graph.store, checked({}), antonyms=False)
    everything = graph.resolve([*TERMS, *HUBS, *graph.store.words()[::10]])
    bounds = scorer.upper_bounds(graph.resolve(query), everything, None)
    some = np.r_[np.argsort(-bounds)[:100], 0:200]
    assert (graph.score(query, everything[some], measure="walk_related") <= bounds[some]).all()
    assert np.median(bounds) < 0.8  # or it would rule nothing out


def test_nearest_equals_scoring_every_candidate(graph):
    words = [s.lemmas[0] for s in graph.synsets(pos="r")[:1500] if s.lemmas[0] != "quickly"]
    found = graph.nearest("quickly", 5, among=words, measure="walk")
    scores = graph.score("quickly", words, measure="walk")
    best = np.argsort(-scores, kind="stable")[:5]
    assert found.term.tolist() == [words[i] for i in best]
    assert found.walk.tolist() == scores[best].tolist()
    scorer = WalkScorer(graph.store, checked({}))
    assert np.isnan(scorer.top_k(graph.resolve("quickly"), graph.resolve(words), 5, None)).any()


def test_nearest_over_all_words(cli):
    done = cli("nearest", "aspirin", "-m", "walk", "-k", 4, "--everything")
    assert "acetylsalicylic_acid" in done.stdout


def test_threads_share_a_small_cache(graph, monkeypatch):
    words = random.Random(0).sample(graph.store.words(), 80)
    expected = graph.score("dog", words, measure="walk", workers=1)
    monkeypatch.setattr(push, "_REMEMBERED", 10)
    fresh = wngraph.open()
    assert (fresh.score("dog", words, measure="walk", workers=4) == expected).all()
    with ThreadPoolExecutor(8) as pool:
        scores = pool.map(lambda word: fresh.similarity("dog", word, measure="walk"), words)
    assert list(scores) == expected.tolist()
    assert len(walker(fresh.store)._recent) == 10
    assert (
        pickle.loads(pickle.dumps(fresh)).similarity("dog", words[0], measure="walk") == expected[0]
    )


def test_a_damaged_network_file_is_made_again(graph, monkeypatch, tmp_path):
    monkeypatch.setenv("WNGRAPH_HOME", str(tmp_path))
    monkeypatch.setattr(saved, "_WORTH_SAVING", 0)
    expected = network.network(toy_graph().store)["share"].tolist()
    (path,) = (tmp_path / "cache").iterdir()
    whole = path.read_bytes()
    path.write_bytes(whole[:-100])
    assert network.network(toy_graph().store)["share"].tolist() == expected
    assert path.read_bytes() == whole


def test_explain_gives_the_numbers_of_the_score(graph):
    explained = graph.explain("hot", "cold", measure="walk")
    assert explained.facts["opposition"] > 0.2
    cosine, opposition = explained.facts.values()
    assert explained.score == pytest.approx(cosine**0.25 - 4 * opposition**2)


@pytest.mark.parametrize(("name", "least"), [("simlex-999", 0.68), ("simverb-test", 0.69)])
def test_agreement_with_people(graph, judgement_files, name, least):
    pairs = load(name)
    scores = graph.score(pairs.left, pairs.right, pos=pairs.pos, measure="walk")
    assert spearmanr(scores, pairs.human).statistic >= least
