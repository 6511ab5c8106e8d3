"""Links, is-a and the details of a synset, in Python and from the shell."""

import json
import random
import shutil

import numpy as np
import pytest
from toy import toy_graph

import wngraph
from wngraph._base.corpora import corpus
from wngraph._base.records import LINK_TYPES
from wngraph.jobs.browse import LINKS
from wngraph.stores.index import Index

NLTK_METHODS = {
    "hypernym": ["hypernyms", "instance_hypernyms"],
    "hyponym": ["hyponyms", "instance_hyponyms"],
    "meronym": ["part_meronyms", "member_meronyms", "substance_meronyms"],
    "part_holonym": ["part_holonyms"],
    "entails": ["entailments"],
    "similar_to": ["similar_tos"],
    "attribute": ["attributes"],
    "in_topic_domain": ["in_topic_domains"],
}


def names(synsets):
    return [synset.name for synset in synsets]


def test_related_gives_the_nearest_first_and_each_once():
    toy = toy_graph()
    assert names(toy.related("dog")) == ["canine", "pet"]
    assert names(toy.related("dog", depth=None)) == ["canine", "pet", "animal", "mammal", "thing"]
    assert names(toy.related("pet", "Children", depth=2)) == ["cat", "dog", "puppy"]
    assert toy.related("dog", depth=0) == toy.related("dog", "antonyms") == []


@pytest.mark.parametrize("link", NLTK_METHODS)
def test_links_are_nltks(any_graph, nltk_wordnet, link):
    found = 0
    for name in ["car.n.01", "paris.n.01", "snore.v.01", "hot.a.01", "biology.n.01", "river.n.01"]:
        synset = nltk_wordnet.synset(name)
        expected = {s.name() for method in NLTK_METHODS[link] for s in getattr(synset, method)()}
        assert set(names(any_graph.related(name, link))) == expected
        found += len(expected)
    assert found


@pytest.mark.parametrize("link_type", LINK_TYPES)
def test_every_link_has_a_name_in_both_directions(graph, link_type):
    ends = graph.store.index().links((link_type,))
    a, b = graph.store.synsets(next(pair for pair in np.transpose(ends) if pair[0] != pair[1]))
    back = next(name for name, leg in LINKS.items() if leg.backward == (link_type,))
    assert b in graph.related(a, link_type)
    assert a in graph.related(b, back)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: g.related("dog", "uncle"), "no kind of link. They are hypernym, hyponym"),
        (lambda g: g.related("dog", depth=-1), "depth is a number of links"),
        (lambda g: g.related("dogg"), "Did you mean dog"),
        (lambda g: g.is_a("dog", "animl"), "Did you mean animal"),
        (lambda g: g.synsets(within="xyzzy"), "not found"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(wngraph.InputError, match=message):
        call(toy_graph())


def test_is_a_holds_for_a_synset_and_those_below_it():
    toy = toy_graph()
    every = names(toy.synsets())
    for top in every:
        below = {top, *names(toy.related(top, "hyponym", depth=None))}
        expected = [name in below for name in every]
        assert [toy.is_a(name, top) for name in every] == toy.is_a(every, top).tolist() == expected
        assert set(names(toy.synsets(within=top))) == below


def test_is_a_on_words(any_graph):
    assert any_graph.is_a("dog", "person") is True
    assert any_graph.is_a("dog", "person", senses="first") is False
    assert any_graph.is_a(("dog", "v"), "animal") is False
    assert not any_graph.is_a("run", "think", pos="v")  # a virtual root makes nothing a kind
    with pytest.warns(wngraph.UnscoredWarning, match="1 of 3 pairs"):
        assert any_graph.is_a(["Paris", "xyzzy", "oak"], "city").tolist() == [True, False, False]


def test_within_and_pos_choose_synsets(any_graph):
    assert len(any_graph.synsets(within="bird.n.01")) == 872
    assert {synset.pos for synset in any_graph.synsets(within="dog", pos="v")} == {"v"}


def test_a_synset_has_nltks_supersense_keys_and_counts(any_graph, nltk_wordnet):
    for synset in any_graph.senses("light"):
        theirs = nltk_wordnet.synset(synset.name)
        assert synset.supersense == theirs.lexname()
        assert synset.keys == tuple(lemma.key() for lemma in theirs.lemmas())
        assert synset.tag_counts == tuple(lemma.count() for lemma in theirs.lemmas())
        assert synset.key("Light").startswith("light%")


def test_every_key_and_count_is_that_of_the_sense_index(graph):
    rows = map(str.split, (corpus("wordnet") / "index.sense").read_text().splitlines())
    listed = {key: (offset, int(count)) for key, offset, _, count in rows}
    for synset in random.Random(1).sample(graph.synsets(pos="a"), 3000):
        for key, count in zip(synset.keys, synset.tag_counts, strict=True):
            assert listed[key] == (synset.id[:8], count)


def test_verb_frames(graph):
    assert graph.synset("snore.v.01").frames == ("Somebody ----s",)
    assert graph.synset("dog.n.01").frames == ()


def test_the_default_index_of_0_1_0_gains_details_and_keeps_the_rest(graph, tmp_path, monkeypatch):
    new = graph.store.index()
    names_ = list(new.arrays)
    old = {name: new[name] for name in names_[: names_.index("supersense.data")]}
    source = corpus("wordnet")
    monkeypatch.setattr("wngraph._base.corpora.corpus", lambda _: source)
    monkeypatch.setattr("wngraph._base.corpora.is_here", lambda _: True)
    monkeypatch.setenv("WNGRAPH_HOME", str(tmp_path))
    (tmp_path / "graphs").mkdir()
    Index(new.info, old).save(path := tmp_path / "graphs" / "wordnet.wng")
    as_it_was = wngraph.open(shutil.copy(path, tmp_path / "copy.wng")).synset("snore.v.01")
    assert (as_it_was.supersense, as_it_was.frames) == ("verb.body", ())
    assert as_it_was.keys == graph.synset("snore.v.01").keys
    upgraded = wngraph.open().store.index()
    assert (upgraded.info, list(upgraded.arrays)) == (new.info, names_)
    assert all(upgraded[name].tobytes() == new[name].tobytes() for name in names_)


def test_the_senses_command(cli):
    header, first, *rest = cli("senses", "geese").stdout.splitlines()
    assert header.split() == ["name", "id", "supersense", "tagged", "meaning"]
    assert first.split()[:5] == ["goose.n.01", "01855672-n", "noun.animal", "3", "goose:"]
    assert len(rest) == 2
    (verb,) = json.loads(cli("senses", "dogs", "--pos", "VBZ", "--json").stdout)
    assert (verb["name"], verb["key"], verb["tagged"]) == ("chase.v.01", "dog%2:38:00::", 2)
    assert "Did you mean" in cli("senses", "hammmer", status=2).stderr


def test_the_tree_command_draws_a_shared_branch_once(cli, tmp_path):
    toy_graph().store.index().save(tmp_path / "toy.wng")
    assert cli("tree", "dog", "--graph", "toy.wng").stdout.splitlines() == [
        "dog",
        "Above:",
        "├ canine",
        "│ └ mammal",
        "│   └ animal",
        "│     └ thing",
        "└ pet",
        "  └ animal (shown above)",
        "Below, 1 in all:",
        "└ puppy",
    ]
    below = cli("tree", "thing", "--graph", "toy.wng", "--depth", 2).stdout.splitlines()[2:]
    assert below == ["├ animal", "│ ├ mammal (+5)", "│ └ pet (+3)", "└ tool", "  └ hammer"]
