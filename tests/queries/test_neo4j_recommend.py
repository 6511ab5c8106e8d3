"""The user's own nodes: found by Cypher alone, and linked by any measure."""

import random
import re
from pathlib import Path

import numpy as np
import pytest
from neo4j_fixtures import load_part
from numpy.testing import assert_allclose
from toy import toy_graph
from wndb import SYNSETS, write_wndb

import wngraph
from wngraph import InputError
from wngraph.cli.common import print_table
from wngraph.ingestion.neo4j.load import write
from wngraph.measures import CLASSIC
from wngraph.queries import library, quoted

TAGS = {"leash": ["dog"], "bowl": ["cat", "dog"], "den": ["wolf"], "nail": ["hammer"], "box": []}
LINKS = "MATCH (a)-[r:RELATED]->(b) RETURN a.name, b.name, r.score ORDER BY a.name, r.rank"


def add_items(cypher, tags, label="Product", via="TAGGED", key="id"):
    cypher(
        f"UNWIND $items AS row CREATE (item:{quoted(label)} {{name: row[0], sku: row[2]}}) "
        f"WITH item, row UNWIND row[1] AS tag MATCH (synset:Synset {{{key}: tag}}) "
        f"CREATE (item)-[:{quoted(via)}]->(synset)",
        items=[[name, own, sku] for sku, (name, own) in enumerate(tags.items())],
    )


def test_pruning_loses_no_item(scratch_server, cypher):
    """The taxonomy has several tops, many second parents, and links that skip levels."""
    draw, names = random.Random(1), [f"c{i}" for i in range(300)]
    parents = {
        name: draw.sample(names[i // 4 : i], draw.choice([1, 1, 2])) if i > 3 else []
        for i, name in enumerate(names)
    }
    tags = {f"item{i:03}": draw.sample(names, draw.randint(1, 3)) for i in range(150)}
    embedded = toy_graph(parents)
    write(embedded.store.index(), scratch_server.uri)
    add_items(cypher, tags)
    add_items(cypher, {"other label": names}, label="Order")
    add_items(cypher, {"other type": names}, via="HIDES")

    def check(found, terms, k, options, besides=None):
        scores = {
            name: round(embedded.matrix(terms, own, **options).max(), 12)
            for name, own in tags.items()
            if name != besides
        }
        best = sorted(scores, key=lambda name: (-scores[name], name))[:k]
        assert found["item"].tolist() == best
        assert_allclose(found.score, [scores[name] for name in best], atol=1e-11)

    with wngraph.open(scratch_server.uri) as graph:
        for options in [*({"measure": measure} for measure in CLASSIC), {"ic": "sanchez"}]:
            given = {"label": "Product", "via": "TAGGED", **options}
            for word, k in [("c0", 3), ("c299", 1), ("c150", 8), ("c77", 200)]:
                check(graph.query("similar-items", word=word, k=k, **given), [word], k, options)
            found = graph.query("items-like", key="name", value="item007", k=5, **given)
            check(found, tags["item007"], 5, options, besides="item007")


def test_items_are_known_by_any_key_and_mistakes_are_named(toy_uri, cypher):
    add_items(cypher, TAGS)
    names = {"label": "Product", "via": "TAGGED"}
    with wngraph.open(toy_uri) as graph:
        assert graph.query("items-like", key="sku", value="0", **names)["item"][0] == 1
        pasted = library.named("similar-items").bound({"word": "Puppy", **names})
        assert graph.query(pasted)["item"].tolist() == ["bowl", "leash", "den", "nail"]
        with pytest.raises(InputError, match="No Product has the name 'lead'"):
            graph.query("items-like", value="lead", **names)
        with pytest.raises(InputError, match="No node with the label 'product'"):
            graph.query("similar-items", word="dog", label="product", via="TAGGED")


def test_link_writes_the_matches_and_replaces_only_its_own(toy_uri, cypher, cli):
    add_items(cypher, TAGS)
    cypher("MATCH (a {name: 'box'}), (b {name: 'nail'}) CREATE (a)-[:RELATED {score: 7}]->(b)")
    cypher("MATCH (w:Word {text: 'puppy'}) CREATE (:Product {name: 'chew'})-[:TAGGED]->(w)")

    def expected(tags, k, measure):
        sets = {name: own for name, own in tags.items() if own} | {"chew": ["puppy"]}
        found = toy_graph().match(sets, k=k, measure=measure)
        pairs = zip(found.term, found.score.round(9), strict=True)
        return sorted([("box", 7), *pairs])

    def written():
        return sorted((a, round(score, 9)) for a, _, score in cypher(LINKS))

    flags = ("--label", "Product", "--via", "TAGGED", "-m", "wup", "-k", 2)
    said = cli("link", *flags, env={"WNGRAPH_GRAPH": toy_uri}).stderr
    assert "Wrote 10 RELATED links" in said
    assert "no TAGGED link: 1 of 6" in said
    assert written() == expected(TAGS, 2, "wup")
    cypher("MATCH ({name: 'den'})-[tag:TAGGED]->() DELETE tag")
    with wngraph.open(toy_uri) as graph:
        assert graph.link("Product", "TAGGED", k=1, measure="agi") == 4
        assert written() == expected(TAGS | {"den": []}, 1, "agi")
        for kind in ("SIMILAR_TO", "SENSE", "TAGGED", ""):
            with pytest.raises(InputError, match="type"):
                graph.link("Product", "TAGGED", kind)
        with pytest.raises(InputError, match="No node with the label"):
            graph.link("Product", "TAGS")
    assert written() == expected(TAGS | {"den": []}, 1, "agi")


def test_the_cookbooks_recipe(graph, scratch_server, cypher, cli, capsys):
    page = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text("utf-8")
    recipe = page.partition("## The query library")[0]
    tag, search, link, recommend, shown = re.findall(r"```\w+\n(.*?)```", recipe, re.DOTALL)
    load_part(graph, ["banjo.n.01", *re.findall(r"\w+\.n\.01", tag)], scratch_server.uri)
    cypher(tag)
    env = {"WNGRAPH_GRAPH": scratch_server.uri}
    by_word, by_item, _ = (cli(*line.split()[1:], env=env) for line in (search + link).splitlines())
    assert by_word.stdout.splitlines()[1].startswith("Stratocaster")
    assert by_item.stdout.splitlines()[1].startswith("Stradivarius")
    print_table([{"product": name, "score": score} for name, score in cypher(recommend)])
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("name", ["a`b) DETACH DELETE item //", r"\u0060 $k <type> ü", "x\\"])
def test_labels_and_types_stay_text(toy_uri, cypher, name):
    add_items(cypher, TAGS, label=name, via=name)
    with wngraph.open(toy_uri) as graph:
        found = graph.query("items-like", value="leash", label=name, via=name)
        assert found["item"].tolist() == ["bowl", "den", "nail"]
        assert graph.link(name, name, f"{name}2", k=1) == 4
    count = "MATCH (a)-[r]->() WHERE labels(a) = [$name] AND type(r) = $name + '2' RETURN count(r)"
    assert cypher(count, name=name) == [[4]]


def test_stored_vectors_give_the_scores_of_the_measure(scratch_server, cypher, tmp_path):
    more = {"00000600 n": ("control", ["@ 00000100 n"]), "00000700 n": ("goose", ["@ 00000100 n"])}
    more["00000400 v"] = ("goose", ["@ 00000100 v"])  # which geese is no form of
    source, uri = write_wndb(tmp_path / "small", SYNSETS | more), scratch_server.uri
    terms = ["control", "geese", "goose.n.01", "fine", "goose"]
    with wngraph.ingest(source, to=uri, ic="seco", embedding=True) as graph:
        expected = graph.score(terms, "dog", measure="embedding")
        found = [graph.query("embedding", a=term, b="dog").embedding[0] for term in terms]
        assert_allclose(found, expected, atol=1e-5)
        pasted = graph.query(library.named("embedding").bound({"a": "Geese", "b": "dog"}))
        assert_allclose(pasted.embedding, expected[1], atol=1e-5)

        others = [synset.name for synset in graph.synsets() if synset.name != "dog.n.01"]
        scores = np.sort(graph.score(others, "dog", measure="embedding"))[::-1]
        nearest = graph.query("embedding-nearest", word="dog", k=3)
        assert_allclose(nearest.score, scores[:3], atol=1e-5)
        add_items(cypher, {"x": ["goose.n.01", "fine.s.01"]}, key="name")
        items = graph.query("embedding-items", word="dog", label="Product", via="TAGGED")
        assert_allclose(items.score, [expected[2:4].max()], atol=1e-5)

        cypher("MATCH (s {name: 'dog.n.01'}) CREATE (:Synset {name: 'pup.n.01'})-[:HYPERNYM]->(s)")
        wngraph.annotate(uri)
        with pytest.raises(InputError, match="edited since they were stored"):
            graph.query("embedding", a="dog", b="pup.n.01")
        wngraph.ingest(source, to=uri, ic="seco", embedding=True).close()
        assert len(graph.query("embedding", a="dog", b="pup.n.01")) == 1
