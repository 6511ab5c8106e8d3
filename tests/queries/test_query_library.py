import itertools
import json
import math
import random
import re
from importlib.resources import files
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose
from toy import toy_graph

import wngraph
from wngraph import InputError, ServerError, StaleGraphError, UnknownTermError
from wngraph.cli.common import print_table
from wngraph.ingestion.neo4j.load import write
from wngraph.jobs import query as querying
from wngraph.measures import CLASSIC
from wngraph.queries import library, load
from wngraph.terms.morphology import SUFFIX_RULES

pytestmark = pytest.mark.filterwarnings("ignore::wngraph.UnscoredWarning")

DOCS = Path(__file__).parents[2] / "docs"
AWKWARD = ['a"b', "a'b", "a\\", r"\u0022) RETURN 1 //", "$limit", "`;\n", "ü𝄞"]


def test_every_file_is_listed():
    there = {file.name for file in files(library).iterdir() if file.name.endswith(".cypher")}
    assert there == {f"{name}.cypher" for name in library.NAMES}


@pytest.mark.parametrize("measure", CLASSIC)
def test_a_measure_in_cypher_equals_the_one_in_python(graph, neo4j_graph, measure):
    draw = random.Random(measure)
    words = graph.store.words()
    verbs = [synset.name for synset in graph.synsets(pos="v")[::50]]
    pairs = [
        ("dog", "cat"),
        ("car", "automobile"),
        ("entity", "entity"),
        ("entity", "dog.n.01"),
        ("be", "break"),
        ("glasses", "Ice Cream"),
        ("woman.n.01", "girlfriend.n.02"),
        ("tax.v.02", "distance.v.01"),
        ("dog.n.01", "run.v.01"),
        ("good.a.01", "good.a.01"),
        *(draw.sample(words, 2) for _ in range(8)),
        *(draw.sample(verbs, 2) for _ in range(4)),
    ]
    for a, b in pairs:
        expected = graph.similarity(a, b, measure=measure)
        found = neo4j_graph.query(measure, a=a, b=b)[measure].tolist()
        assert found == ([] if math.isnan(expected) else [pytest.approx(expected, abs=1e-12)])


def test_measures_on_a_taxonomy_with_several_tops(scratch_server):
    parents = {"x": [], "y": [], "x1": ["x"], "x2": ["x1"], "y1": ["y"], "both": ["x2", "y"]}
    embedded = toy_graph(parents)
    write(embedded.store.index(), scratch_server.uri)
    with wngraph.open(scratch_server.uri) as served:
        for measure in CLASSIC:
            for a, b in [("x2", "y1"), ("both", "y1"), ("x", "y")]:
                expected = embedded.similarity(a, b, measure=measure)
                assert served.query(measure, a=a, b=b)[measure][0] == pytest.approx(expected)


def operators(plan):
    return [plan, *(inner for child in plan.get("children", []) for inner in operators(child))]


@pytest.mark.parametrize("name", library.NAMES[: library.NAMES.index("pairs")])
def test_a_query_starts_from_an_index_and_does_bounded_work(wordnet_server, name):
    import neo4j

    query = library.named(name)
    with neo4j.GraphDatabase.driver(wordnet_server.uri, auth=wordnet_server.auth) as driver:
        for word, other in [("entity", "be"), ("be", "break"), ("break", "break")]:
            terms = {"word": word} if "word" in query.parameters else {"a": word, "b": other}
            rows, summary, _ = driver.execute_query(f"PROFILE {query.cypher}", query.values(terms))
            steps = operators(summary.profile)
            scans = [step["args"]["Details"] for step in steps if "Scan" in step["operatorType"]]
            assert set(scans) <= {"info:WngraphInfo"}
            assert sum(step["dbHits"] for step in steps) < 60_000
            assert len(rows) <= library.DEFAULTS["limit"]


@pytest.mark.parametrize("name", [name for name in library.NAMES if library.named(name).is_ready])
def test_a_pasted_example_gives_the_rows_of_the_named_query(neo4j_graph, name):
    query = library.named(name)
    pasted = neo4j_graph.query(query.bound(query.example))
    assert len(pasted)
    assert pasted.equals(neo4j_graph.query(name, **query.example))


def test_answers_agree_with_nltk(neo4j_graph, nltk_wordnet):
    def column(query, name, **parameters):
        return neo4j_graph.query(query, limit=1000, **parameters)[name].tolist()

    def names(synsets):
        return sorted({synset.name() for synset in synsets})

    def parents(s):
        return s.hypernyms() + s.instance_hypernyms()

    def children(s):
        return s.hyponyms() + s.instance_hyponyms()

    def parts(s):
        return s.part_meronyms() + s.member_meronyms() + s.substance_meronyms()

    def wholes(s):
        return s.part_holonyms() + s.member_holonyms() + s.substance_holonyms()

    dog, cat, finger, buy = map(
        nltk_wordnet.synset, ["dog.n.01", "cat.n.01", "finger.n.01", "buy.v.01"]
    )
    assert neo4j_graph.query("senses", word="Dogs").sense.tolist() == [
        synset.name() for synset in nltk_wordnet.synsets("dog")
    ]
    assert sorted(column("paths-to-root", "path", word=dog)) == sorted(
        [synset.name() for synset in reversed(path)] for path in dog.hypernym_paths()
    )
    assert sorted(column("common-subsumers", "subsumer", a=dog, b=cat)) == names(
        dog.common_hypernyms(cat)
    )
    for levels in (1, 2, 20):
        assert sorted(column("subtree", "synset", word=dog, levels=levels)) == names(
            dog.closure(children, levels)
        )
    assert sorted(column("multiple-inheritance", "synset", word="animal.n.01", levels=5)) == names(
        s for s in nltk_wordnet.synset("animal.n.01").closure(children, 5) if len(parents(s)) > 1
    )
    assert sorted(set(column("siblings", "sibling", word=dog))) == names(
        s for parent in parents(dog) for s in children(parent) if s != dog
    )
    assert sorted(set(column("parts", "part", word=finger))) == names(
        part for owner in [finger, *finger.closure(parents)] for part in parts(owner)
    )
    assert sorted(set(column("wholes", "whole", word=finger))) == names(finger.closure(wholes))
    assert sorted(set(column("entailments", "consequence", word=buy))) == names(
        buy.closure(lambda s: s.entailments() + s.causes())
    )


def test_paths_are_the_shortest(graph, neo4j_graph):
    is_a = neo4j_graph.query("is-a-path", a="dog", b="cat").iloc[0]
    assert is_a.pathA == ["dog.n.01", "canine.n.02", "carnivore.n.01"]
    assert is_a.pathB == ["cat.n.01", "feline.n.01", "carnivore.n.01"]
    for a, b in [("sleep.v.01", "bed.n.01"), ("dog.n.01", "cat.n.01"), ("car.n.01", "car.n.01")]:
        near = graph.to_networkx([a, b], radius=2).to_undirected(as_view=True)
        expected = nx.shortest_path_length(near, graph.synset(a).id, graph.synset(b).id)
        assert neo4j_graph.query("any-path", a=a, b=b)["length"].tolist() == [expected]


def test_pasted_cypher_finds_the_senses_that_python_does(graph, neo4j_graph):
    typed = ["Paris", " ice cream", "violins", "trumpet.n.01", "good.a.02", "02084071-n", "geese"]
    typed += ["saw", "leaves", "better", "glasses", "adept.s.01", "dog.n.99", "xyzzy", "3.14.15"]
    bases = {"n": "bus wolf box waltz church dish woman city", "v": "try hope push", "a": "late"}
    for pos, rules in SUFFIX_RULES.items():
        for base, (old, new) in itertools.product(bases.get(pos, "").split(), rules):
            typed += [base.removesuffix(new) + old] * base.endswith(new)
    cypher = f"UNWIND $terms AS term {load('fragments/senses')} RETURN term, sense.id AS id"
    found = neo4j_graph.query(cypher, terms=typed)
    assert set(zip(found.term, found.id, strict=True)) == {
        (term, sense.id) for term in typed for sense in graph.senses(term)
    }


@pytest.mark.parametrize("measure", CLASSIC)
def test_many_pairs_equal_those_in_python(graph, neo4j_graph, measure):
    left, right = ["dogs", "be", "xyzzy", "good.a.01", "car"], ["cat", "break", "a", "dog", "car"]
    options = {"measure": measure, **({"ic": "sanchez"} if measure in ("lin", "res") else {})}
    with pytest.warns(wngraph.UnscoredWarning, match="2 of 5 pairs"):
        found = neo4j_graph.query("pairs", left=left, right=right, **options)
    assert (found.left.tolist(), found.right.tolist()) == (left, right)
    assert_allclose(found.score, graph.score(left, right, **options), atol=1e-12)


@pytest.mark.parametrize(
    ("word", "measure"),
    [("violins", "lin"), ("abjure", "wup"), ("entity", "jcn"), ("tax.v.02", "path")],
)
def test_no_word_is_nearer_than_the_nearest_words(graph, neo4j_graph, word, measure):
    found = neo4j_graph.query("nearest-words", word=word, measure=measure, k=25)
    index = graph.store.index()
    scores = graph.matrix(word, index.strings("id").tolist(), measure=measure)[0]
    senses = index.ragged("senses")
    best = np.fmax.reduceat(scores[senses.values], senses.starts[:-1])
    ranked = sorted(
        (-round(score, 12), text)
        for score, text in zip(best.tolist(), graph.store.words(), strict=True)
        if score == score and text != word.removesuffix("s")
    )[:25]
    assert found.word.tolist() == [text for _, text in ranked]
    assert_allclose(found.score, [-score for score, _ in ranked], atol=1e-11)


def test_options_choose_the_senses(neo4j_graph):
    assert neo4j_graph.query("senses", word="dog", pos="v").sense.tolist() == ["chase.v.01"]


def test_a_cut_answer_says_so(neo4j_graph):
    with pytest.warns(UserWarning, match="first 3 rows"):
        assert len(neo4j_graph.query("subtree", word="entity", limit=3)) == 3


def test_an_empty_answer_keeps_its_columns(neo4j_graph):
    answer = neo4j_graph.query("siblings", word="entity")
    assert (len(answer), list(answer)) == (0, ["sense", "parent", "sibling"])


@pytest.mark.parametrize(
    ("name", "parameters", "error", "message"),
    [
        ("sense", {}, InputError, "They are: senses"),
        ("senses", {}, InputError, "needs word="),
        ("senses", {"word": "dog", "wrod": 1}, InputError, "no parameter 'wrod'"),
        ("subtree", {"word": "dog", "levels": "two"}, InputError, "whole number"),
        ("senses", {"word": "dgo"}, UnknownTermError, "Did you mean"),
        ("pairs", {"left": "a,b", "right": "c"}, InputError, "differ in length"),
        ("nearest-words", {"word": "dog", "measure": "hso"}, InputError, "one of path"),
        ("nearest-words", {"word": "dog", "measure": "wup", "ic": "seco"}, InputError, "not used"),
        ("embedding", {"a": "dog", "b": "cat"}, InputError, "--embedding"),
        ("RETURN RETURN (", {}, ServerError, "Invalid input"),
    ],
)
def test_mistakes_are_named(neo4j_graph, name, parameters, error, message):
    with pytest.raises(error, match=message):
        neo4j_graph.query(name, **parameters)


def test_the_embedded_index_says_that_it_runs_no_cypher(graph):
    with pytest.raises(InputError, match="wngraph serve"):
        graph.query("senses", word="dog")


def test_cypher_of_ones_own_cannot_write(toy_uri, cypher):
    with wngraph.open(toy_uri) as served, pytest.raises(ServerError, match="read"):
        served.query("CREATE (:Mine)")
    assert cypher("MATCH (node:Mine) RETURN node") == []


def test_an_edited_graph_is_not_scored_from_old_annotations(toy_uri, cypher):
    with wngraph.open(toy_uri) as served:
        cypher("MATCH (a {id: 'wolf'}), (b {id: 'pet'}) CREATE (a)-[:HYPERNYM]->(b)")
        with pytest.raises(StaleGraphError):
            served.query("lin", a="wolf", b="cat")


def test_users_text_stays_text_when_run_and_when_pasted(scratch_server):
    names = [name.strip() for name in AWKWARD]
    write(
        toy_graph({"top": [], **{name: ["top"] for name in names}}).store.index(),
        scratch_server.uri,
    )
    with wngraph.open(scratch_server.uri) as served:
        for name in names:
            pasted = querying.pasteable(served.store, "paths-to-root", {"word": name})
            assert served.query(pasted).path.tolist() == [[name, "top"]]
            assert served.query("paths-to-root", word=name).path.tolist() == [[name, "top"]]


def test_a_pasted_query_means_the_senses_that_a_run_one_does(neo4j_graph):
    plain, inflected = (
        querying.pasteable(neo4j_graph.store, "path", {"a": word, "b": "glass"})
        for word in ("Ice cream", "glasses")
    )
    assert plain.splitlines()[1] == 'WITH "Ice cream" AS termA, "glass" AS termB'
    assert neo4j_graph.query(inflected).path[0] == 1


def test_the_command_lists_runs_and_shows(cli, wordnet_server, neo4j_graph, tmp_path):
    assert [line.split()[0] for line in cli("query").stdout.splitlines()[1:]] == list(library.NAMES)
    run = ("query", "wholes", "word=finger.n.01", "--graph", wordnet_server.uri)
    assert json.loads(cli(*run, "--json").stdout)[0]["path"] == ["finger.n.01", "hand.n.01"]
    cli(*run, "-o", "out.csv")
    assert 'hand.n.01,1,"finger.n.01, hand.n.01"' in (tmp_path / "out.csv").read_text()
    assert neo4j_graph.query(cli(*run, "--show").stdout).whole[0] == "hand.n.01"


def test_the_command_with_no_server(cli, tmp_path):
    alone = {"WNGRAPH_HOME": str(tmp_path)}
    assert '"Ice cream"' in cli("query", "senses", "word=Ice cream", "--show", env=alone).stdout
    assert "wngraph serve" in cli("query", "senses", "word=dog", env=alone, status=2).stderr
    assert "PARAMETER=VALUE" in cli("query", "senses", "dog", env=alone, status=2).stderr


def blocks(language):
    pattern = rf"^```{language}\n(.*?)^```\n(?:\n```text\n(.*?)^```$)?"
    pages = [(DOCS / f"{name}.md").read_text("utf-8") for name in ("cookbook", "schema")]
    pages[0] = pages[0].partition("## The query library")[2]  # the recipe before it writes
    return [found for page in pages for found in re.findall(pattern, page, re.M | re.S)]


@pytest.mark.parametrize(("cypher", "shown"), blocks("cypher"), ids=lambda text: text[:30])
def test_the_docs_cypher_gives_what_they_show(neo4j_graph, capsys, cypher, shown):
    print_table(neo4j_graph.query(cypher).to_dict("records"))
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize(("code", "shown"), blocks("python"), ids=lambda text: text[:30])
def test_the_docs_python_gives_what_they_show(wordnet_server, capsys, code, shown):
    exec(code.replace("bolt://localhost:7687", wordnet_server.uri), {})
    assert capsys.readouterr().out == shown


def test_the_cookbook_lists_every_query():
    page = (DOCS / "cookbook.md").read_text("utf-8")
    assert [name for name in library.NAMES if f"`{name}`" not in page] == []
