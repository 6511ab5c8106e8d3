"""Real files of each format, read a second way and scored by plain networkx."""

import csv
import math
import random
import re
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from ingesting import home, parents_in  # noqa: F401

import wngraph


def obo(path):
    import obonet

    whole = obonet.read_obo(path)
    return taxonomy(whole, [(a, b) for a, b, kind in whole.edges(keys=True) if kind == "is_a"])


def skos(path):
    import rdflib
    from rdflib import RDF, SKOS

    triples = rdflib.Graph().parse(path)
    edges = [(str(a), str(b)) for a, b in triples.subject_objects(SKOS.broader)]
    is_a = taxonomy(map(str, triples.subjects(RDF.type, SKOS.Concept)), edges)
    for node in {str(s) for s, p, _ in triples if p.endswith("#deprecated")} & set(is_a):
        is_a.add_edges_from([(a, b) for a in is_a.pred[node] for b in is_a.succ[node]])
        is_a.remove_node(node)
    return is_a


def iab(path):
    rows = list(csv.reader(path.read_text("utf-8").splitlines()[2:], delimiter="\t"))
    return taxonomy([row[0] for row in rows], [row[:2] for row in rows if row[1]])


def google(path):
    lines = path.read_text("utf-8").splitlines()[1:]
    ids = {text: id_ for id_, text in (line.split(" - ", 1) for line in lines)}
    edges = [(ids[text], ids[text.rpartition(" > ")[0]]) for text in ids if " > " in text]
    return taxonomy(ids.values(), edges)


def lmf(path):
    nouns = ElementTree.parse(path).findall("Lexicon[1]/Synset[@partOfSpeech='n']")
    up = "SynsetRelation[@relType='hypernym']"
    edges = [(noun.get("id"), link.get("target")) for noun in nouns for link in noun.findall(up)]
    return taxonomy([noun.get("id") for noun in nouns], edges)


def japanese(path):
    ours = {f"test-en-000{n}-n": f"test-ja-000{n}-n" for n in (1, 2)}
    return nx.relabel_nodes(lmf(path.with_name("mini-lmf-1.0.xml")), ours)


def taxonomy(nodes, edges):
    is_a = nx.DiGraph()
    is_a.add_nodes_from(nodes)
    is_a.add_edges_from(edges)
    return is_a


def plain_scores(is_a, pairs, is_joined):
    depth = {}
    for node in reversed(list(nx.topological_sort(is_a))):
        depth[node] = 1 + max((depth[parent] for parent in is_a[node]), default=0)
    height = max(max(depth.values()) - 1, 1)
    if len(tops := [node for node in is_a if depth[node] == 1]) > 1 and is_joined:
        is_a = nx.DiGraph([*is_a.edges, *((top, "*") for top in tops)])
        depth["*"], height = 1, height + 1
    ic = {
        node: 1 - math.log(len(nx.ancestors(is_a, node)) + 1) / math.log(len(tree))
        for tree in nx.weakly_connected_components(is_a)
        for node in tree
    }
    for a, b in pairs:
        up_a, up_b = (nx.single_source_shortest_path_length(is_a, node) for node in (a, b))
        links = {c: up_a[c] + up_b[c] for c in up_a.keys() & up_b.keys()}
        if not links:
            yield dict.fromkeys(["path", "lch", "wup", "res", "lin", "jcn"], math.nan)
            continue
        length, shared = min(links.values()), max(ic[c] for c in links)
        yield {
            "path": 1 / (1 + length),
            "lch": max(0, -math.log((length + 1) / (2 * height))),
            "wup": max(2 * depth[c] / (links[c] + 2 * depth[c]) for c in links),
            "res": shared,
            "lin": 1 if a == b else 2 * shared / (ic[a] + ic[b]),
            "jcn": 1 / (1 + ic[a] + ic[b] - 2 * shared),
        }


SAMPLES = {
    "goslim_generic.obo": (obo, 149, "reproductive physiological process", "GO:0000003"),
    "so.obo": (obo, 2615 - 211, "G tetrad", "SO:0000003"),
    "physh-skos.ttl": (skos, 3925 - 8, "zincblende structure", ".*/008b6eb7-.*"),
    "iab-content-3.1.tsv": (iab, 704, "Bars & Restaurants", "179"),
    "google-product-taxonomy.txt": (google, 5582, "Animals & Pet Supplies > Live Animals", "3237"),
    "mini-lmf-1.0.xml": (lmf, 6, "data", "test-en-0006-n"),
    "mini-lmf-1.1.xml": (japanese, 6, "事例", "test-ja-0002-n"),
    "gwa-example-1.4.xml": (lmf, 3, "paternal grandfathers", "example-en-1-n"),
}


@pytest.mark.filterwarnings("ignore::wngraph.UnscoredWarning")
@pytest.mark.parametrize("file", SAMPLES)
def test_both_stores_score_a_sample_as_networkx_does(file, shared_data, scratch_server):
    read, size, term, its_id = SAMPLES[file]
    path = shared_data / "formats" / file
    is_a = read(path)
    base = {"base": path.with_name("mini-lmf-1.0.xml")} if read is japanese else {}
    server = {"to": scratch_server.uri, "auth": scratch_server.auth}
    draw = random.Random(0)
    nodes, edges = sorted(is_a), sorted(is_a.edges)
    pairs = [draw.choices(nodes, k=2) for _ in range(150)] + draw.choices(edges, k=50)
    pairs += [(a, draw.choice(sorted(is_a.pred[b]))) for a, b in draw.choices(edges, k=100)]
    expected = list(plain_scores(is_a, pairs, is_joined=file != "goslim_generic.obo"))

    with wngraph.ingest(path, name="sample", ic="seco", **server, **base) as in_neo4j:
        embedded = wngraph.open("sample")
        assert len(embedded.synsets(pos="n")) == len(is_a) == size
        found = parents_in(embedded, "id")
        assert {node: found[node] for node in is_a} == {node: sorted(is_a[node]) for node in is_a}
        for graph in (embedded, in_neo4j):
            assert re.fullmatch(its_id, graph.synset(term).id)
            for measure in expected[0]:
                scores = graph.score(*zip(*pairs, strict=True), measure=measure)
                np.testing.assert_allclose(scores, [row[measure] for row in expected], atol=1e-9)


def test_a_graph_comes_back_from_neo4j_and_is_replaced_only_when_asked(cli, scratch_server, home):  # noqa: F811
    uri, login = scratch_server.uri, {"auth": scratch_server.auth}
    pets, tools = nx.DiGraph([("dog", "pet"), ("cat", "pet")]), nx.DiGraph([("saw", "tool")])
    wngraph.ingest(pets, to=uri, **login).close()
    assert not list(home.glob("graphs/*.wng"))
    with pytest.raises(wngraph.InputError, match="--replace"):
        wngraph.ingest(tools, to=uri, **login)
    copy = wngraph.ingest(uri, name="copy", **login)
    assert parents_in(copy) == {"cat": ["pet"], "dog": ["pet"], "pet": []}

    wngraph.ingest(tools, name="tools")
    env = dict(zip(("NEO4J_USERNAME", "NEO4J_PASSWORD"), scratch_server.auth, strict=True))
    cli("ingest", "tools", "--to", uri, "--replace", env=env)
    assert re.search(r"concepts +2\n", cli("info", uri, env=env).stdout)


@pytest.mark.parametrize("file", ["bnc-lemma.al", "imagenet-1k-synsets.txt"])
def test_a_file_that_is_no_taxonomy_is_refused(file, shared_data):
    with pytest.raises(wngraph.SourceError, match=file):
        wngraph.ingest(shared_data / "formats" / file)


def test_rdf_xml_and_n_triples_give_the_same_graph_as_turtle(shared_data):
    import rdflib

    path = shared_data / "formats" / "physh-skos.ttl"
    triples = rdflib.Graph().parse(path)
    triples.serialize("a.rdf", "xml")
    triples.serialize("b.nt", "nt", encoding="utf-8")
    assert len({wngraph.ingest(file).info.fingerprint for file in (path, "a.rdf", "b.nt")}) == 1


def test_a_lexicon_takes_words_links_and_counts_from_lmf(shared_data):
    graph = wngraph.ingest(shared_data / "formats" / "mini-lmf-1.0.xml")
    example = graph.synset("illustration.n.01")
    assert (example.name, example.lemmas) == ("example.n.01", ("example", "illustration"))
    assert example.definition == "something that exemplifies"
    assert example.examples == ("this is an example",)
    assert graph.synset("random_sample.n.02").id == "test-en-0008-n"
    assert graph.synset("exemplified").pos == "v"
    assert graph.info.default_ic == "brown"
    assert example.frequency > 100
    assert len(graph.store.index().links(("DERIVATION",))[0]) == 2


def test_a_lexicon_with_no_links_borrows_them(shared_data):
    folder = shared_data / "formats"
    spanish = wngraph.ingest(folder / "mini-lmf-1.0.xml", name="es", lexicon="test-es")
    assert spanish.similarity("información", "muestra aleatoria", measure="path") == 1 / 4
    assert spanish.similarity("información", "ejemplo", measure="path", lang="es") == 1 / 2
    assert (spanish.info.language, spanish.info.default_ic) == ("spa", "seco")
    assert spanish.senses("information") == []
    swedish = {"name": "sv", "lexicon": "example_sv"}
    assert wngraph.ingest(folder / "gwa-example-1.4.xml", **swedish).senses("farfäder")
    with pytest.raises(wngraph.SourceError, match=r"no is-a links.*\(test-en\), with --base"):
        wngraph.ingest(folder / "mini-lmf-1.1.xml")


def test_an_extension_adds_to_its_base(shared_data):
    file, base = (shared_data / "formats" / f"mini-lmf-1.{n}.xml" for n in (1, 0))
    graph = wngraph.ingest(file, lexicon="test-en-ext", base=base, ic="seco")
    assert graph.similarity("resignate", "fire", measure="path") == 1 / 2
    assert graph.similarity("info", "information", measure="path") == 1
    assert len(graph.senses("illustrate")) == 2
    with pytest.raises(wngraph.SourceError, match="extends test-en 1"):
        wngraph.ingest(file, lexicon="test-en-ext")
    with pytest.raises(wngraph.InputError, match="It has: test-ja, test-en-ext"):
        wngraph.ingest(file, lexicon="test-fr")
