"""OBO, OBO Graphs, OWL, SKOS and WN-LMF files, as they come."""

import bz2
import contextlib
import gzip
import http.server
import inspect
import json
import math
import threading
import zipfile
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from ingesting import home, parents_in, saved  # noqa: F401
from ontologies import CASES, LMF, OBO, PETS, PREFIXES, RDF, TURTLE, obo

import wngraph
from wngraph.ingestion import readers
from wngraph.ingestion.build import build
from wngraph.ingestion.hints import KEYWORDS, Hints

PURL, IN_OWL = "http://purl.obolibrary.org/obo/", "http://www.geneontology.org/formats/oboInOwl#"
OWL_PREFIXES = f"""@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix : <{PURL}> . @prefix o: <{IN_OWL}> .
"""
RDFS = OWL_PREFIXES + "".join(
    f":{name} rdfs:subClassOf {':' + parents[0] if parents else 'owl:Thing'} .\n"
    for name, parents in PETS.items()
)
JSON = json.dumps(
    {
        "nodes": [{"id": name, "lbl": name} for name in PETS],
        "edges": [{"sub": a, "pred": "is_a", "obj": b} for a in PETS for b in PETS[a]],
    }
)
TRIPLES = "".join(
    f"<urn:{a}> <http://www.w3.org/2004/02/skos/core#{predicate}> {value} .\n"
    for a in PETS
    for predicate, value in [("prefLabel", f'"{a}"'), *(("broader", f"<urn:{b}>") for b in PETS[a])]
)
TEXTS = {
    "OBO": OBO,
    "OBO with no blank lines": OBO.replace("\n\n", "\n"),
    "OBO with a comment and no version": "! ours\nontology: x\n" + OBO.partition("\n")[2],
    "OBO with tight comments": OBO.replace(" ! ", "!"),
    "OBO Graphs": JSON,
    "Turtle": "# ours\n" + TURTLE,
    "N-Triples": TRIPLES,
    "RDF/XML": RDF,
    "RDFS": RDFS,
}


@pytest.mark.parametrize("kind", TEXTS)
def test_each_format_gives_the_same_taxonomy_however_it_is_saved(kind):
    text = TEXTS[kind]
    graph = wngraph.ingest(saved("plain", text))
    assert parents_in(graph) == PETS
    Path("a.gz").write_bytes(gzip.compress(text.encode("utf-8-sig")))
    Path("b.bz2").write_bytes(bz2.compress(text.encode()))
    with zipfile.ZipFile("c.zip", "w") as archive:
        archive.writestr("pets", text)
        archive.writestr("__MACOSX/._pets", "")
    for file in ("a.gz", "b.bz2", "c.zip", saved("d", text.replace("\n", "\r\n"), "utf-16")):
        assert wngraph.ingest(file).info.fingerprint == graph.info.fingerprint


@pytest.mark.parametrize(
    ("file", "a", "b", "score"),
    [
        ("broader-transitive.ttl", "saw", "tool", 1 / 2),
        ("urn-triples.nt", "urn:x:a", "urn:x:b", 1 / 2),
        ("conditional-is-a.obo", "T:4", "T:3", 1 / 4),
        ("stanza-twice.obo", "a", "root", 1 / 2),
        ("replaced-by.obo", "T:9", "T:3", 1),
    ],
)
def test_a_file_that_was_misread(file, a, b, score):
    assert wngraph.ingest(CASES / file).similarity(a, b, measure="path") == score


def test_xz_is_read():
    assert wngraph.ingest(CASES / "packed.obo.xz").store.path.stem == "packed"


def test_xml_is_read_in_the_encoding_that_it_declares():
    text = '<?xml version="1.0" encoding="ISO-8859-2"?>\n' + RDF.replace(">Dog<", ">Łoś<")
    assert wngraph.ingest(saved("a.rdf", text, "iso-8859-2")).synset("łoś").name == "Łoś"


def test_obo_reads_quotes_and_escapes_and_counts_the_links_that_it_leaves_out(capsys):
    more = (
        'def: "A \\"tame\\" one ! truly" [PMID:1]\nsynonym: "companion" EXACT []\nalt_id: X:9\n'
        'relationship: part_of X:Fox\nis_a: X:Animal {source="x"} ! again\n'
        'relationship: part_of X:Cat\nis_a: X:Fox {gci_filler="Y:1", gci_relation="part_of"}\n'
        "\n[Typedef]\nid: part_of\nis_a: overlaps\n"
    )
    graph = wngraph.ingest(saved("a.obo", OBO + more))
    assert parents_in(graph) == PETS
    assert graph.synset("companion") == graph.synset("X:9") == graph.synset("x:pet")
    assert graph.synset("pet").definition == 'A "tame" one ! truly'
    assert "Left out 3 links: part_of 2, conditional is_a 1." in capsys.readouterr().err


def test_an_obsolete_id_finds_its_heir_or_is_called_obsolete():
    gone = "is_obsolete: true"
    more = obo(
        f"X:1; {gone}; replaced_by: X:2; alt_id: X:0",
        f"X:2; {gone}; replaced_by: X:Dog",
        f"X:3; {gone}; consider: X:Dog",
        f"X:4; {gone}; replaced_by: X:Dog; replaced_by: X:Cat",
        f"X:5; {gone}; replaced_by: X:5",
        "X:Pug; name: Pug; is_a: X:1",
    )
    graph = wngraph.ingest(saved("a.obo", f"{OBO}\n{more}"))
    assert parents_in(graph) == {**PETS, "Pug": ["Dog"]}
    assert {graph.synset(id_).name for id_ in ("X:0", "X:1", "X:2")} == {"Dog"}
    for id_, heirs in [("X:3", "nothing"), ("X:4", "X:Cat, X:Dog"), ("X:5", "nothing")]:
        with pytest.raises(wngraph.UnknownTermError, match=f"is obsolete .* replaced by {heirs}"):
            graph.similarity(id_, "dog")
    statuses = graph.compare(["X:3", "dog", "X:99"], ["dog", "X:4", "dog"]).status.tolist()
    assert statuses == ["left obsolete", "right obsolete", "left not found"]
    assert graph.match(["X:3", "X:99"], ["dog"]).status.tolist() == ["obsolete", "not found"]


def test_the_languages_own_classes_are_no_concepts():
    links = """:X_2 rdfs:subClassOf :X_1 . owl:Nothing rdfs:subClassOf :X_2 .
        :X_3 rdfs:subClassOf o:ObsoleteClass . :APOLLO_SV_04 rdfs:subClassOf :X_1 ."""
    graph = wngraph.ingest(saved("a.ttl", OWL_PREFIXES + links))
    assert [synset.id for synset in graph.synsets()] == ["APOLLO_SV:04", "X:1", "X:2"]


@pytest.mark.parametrize(
    "text",
    [
        OBO.replace("name: Pet\n", "name: Pet\nis_obsolete: true\n"),
        TURTLE + ":Pet <http://www.w3.org/2002/07/owl#deprecated> true .",
        RDFS + ":Pet owl:deprecated true .",
    ],
)
def test_the_children_of_an_obsolete_term_move_up(text):
    expected = {"Animal": [], "Cat": ["Animal"], "Dog": ["Animal"], "Fox": ["Animal"]}
    assert parents_in(wngraph.ingest(saved("a", text))) == expected


def test_a_long_chain_of_obsolete_terms_may_even_loop():
    chain = [f"O:{n}; is_obsolete: true; is_a: O:{(n + 1) % 5000}" for n in range(5000)]
    children = [f"C:{n}; is_a: O:{n}" for n in range(5000)]
    tables = readers.read(
        Path(saved("a", obo("top", *chain, "O:7; is_a: top", *children))), Hints()
    )
    assert {link[:3:2] for link in tables.links} == {(f"C:{n}", "top") for n in range(5000)}


# Two namespaces, in three formats. A nucleus is part of a cell, and has a role in growth.
GO = {
    "obo": "default-namespace: cellular_component\n"
    + obo(
        "GO:1; name: component",
        'GO:2; name: cell; is_a: GO:1; alt_id: GO:20; def: "A unit." []',
        'GO:3; name: nucleus; is_a: GO:1; synonym: "karyon" EXACT []; relationship: part_of GO:2; '
        "relationship: part_of GO:5; relationship: part_of ELSE:1; relationship: RO:9 GO:2",
        "GO:4; name: process; namespace: biological_process",
        "GO:5; name: growth; namespace: biological_process; is_a: GO:4",
        "GO:6; is_obsolete: true; replaced_by: GO:3",
    )
    + "[Typedef]\nid: RO:9\nname: lies near\n",
    "owl": OWL_PREFIXES
    + """:GO_1 a owl:Class; rdfs:label "component"; CC .
    :GO_2 rdfs:label "cell"; CC; rdfs:subClassOf :GO_1; o:hasAlternativeId "GO:20";
        :IAO_0000115 "A unit." .
    :GO_3 rdfs:label "nucleus"; CC; o:hasExactSynonym "karyon"; rdfs:subClassOf :GO_1,
        [PART :GO_2], [PART :GO_5], [PART :ELSE_1],
        [owl:onProperty :RO_9; owl:someValuesFrom :GO_2].
    :GO_4 rdfs:label "process"; BP . :GO_5 rdfs:label "growth"; BP; rdfs:subClassOf :GO_4 .
    :GO_6 a owl:Class; owl:deprecated true; :IAO_0100001 :GO_3 . :RO_9 rdfs:label "lies near" .
    """.replace("CC", 'o:hasOBONamespace "cellular_component"')
    .replace("BP", 'o:hasOBONamespace "biological_process"')
    .replace("PART", "owl:onProperty :BFO_0000050; owl:someValuesFrom"),
}


def node(number, label, namespace, *values, **meta):
    values = [(IN_OWL + "hasOBONamespace", namespace), *values]
    meta["basicPropertyValues"] = [{"pred": pred, "val": val} for pred, val in values]
    return {"id": f"{PURL}GO_{number}", "lbl": label, "type": "CLASS", "meta": meta}


CC, BP, PART = "cellular_component", "biological_process", PURL + "BFO_0000050"
NODES = [
    node(1, "component", CC),
    node(2, "cell", CC, (IN_OWL + "hasAlternativeId", "GO:20"), definition={"val": "A unit."}),
    node(3, "nucleus", CC, synonyms=[{"pred": "hasExactSynonym", "val": "karyon"}]),
    node(4, "process", BP),
    node(5, "growth", BP),
    node(6, "", CC, (PURL + "IAO_0100001", "GO:3"), deprecated=True),
    {"id": PURL + "RO_9", "lbl": "lies near", "type": "PROPERTY"},
]
EDGES = [
    {"sub": PURL + a, "pred": pred, "obj": PURL + b}
    for a, pred, b in [
        *[(f"GO_{a}", "is_a", f"GO_{b}") for a, b in ("21", "31", "54")],
        *[("GO_3", PART, b) for b in ("GO_2", "GO_5", "ELSE_1")],
        ("GO_3", PURL + "RO_9", "GO_2"),
        ("RO_9", "subPropertyOf", "RO_8"),
    ]
]
GO["json"] = json.dumps({"graphs": [{"nodes": NODES, "edges": EDGES}]})


@pytest.mark.parametrize("kind", GO)
def test_relations_and_a_namespace_can_be_chosen(kind, capsys):
    file = saved(f"go.{kind}", GO[kind])
    graph = wngraph.ingest(file)
    assert "Left out 4 links: part_of 3, lies_near 1." in capsys.readouterr().err
    assert parents_in(graph)["nucleus"] == ["component"]
    found = [graph.synset(term).id for term in ("karyon", "GO:6", "GO:20")]
    assert (found, graph.synset("cell").definition) == (["GO:3", "GO:3", "GO:2"], "A unit.")

    graph = wngraph.ingest(file, name="parts", relations=["is_a", "part_of"])
    assert parents_in(graph)["nucleus"] == ["cell", "component", "growth"]
    assert "part_of to another ontology 1" in capsys.readouterr().err

    graph = wngraph.ingest(file, name="cc", namespace="CC", relations="is_a,part_of, lies near")
    assert "part_of to another namespace 1" in capsys.readouterr().err
    assert parents_in(graph) == {
        "component": [],
        "cell": ["component"],
        "nucleus": ["cell", "component"],
    }
    with pytest.raises(wngraph.InputError, match="relations are: is_a, lies_near, part_of"):
        wngraph.ingest(file, relations=["partof"])
    with pytest.raises(wngraph.InputError, match=f"It has: {BP}, {CC}"):
        wngraph.ingest(file, namespace="MF")


def test_the_command_takes_relations_and_a_namespace(cli):
    cli("ingest", saved("go.obo", GO["obo"]), "--relations", "is_a,part_of", "--namespace", CC)
    assert list(parents_in(wngraph.open("go")).values()) == [
        [],
        ["component"],
        ["cell", "component"],
    ]


@pytest.mark.parametrize("ic", ["seco", "sanchez", wngraph.WordCounts({"behavior": 3})])
def test_the_root_of_each_namespace_has_no_information(ic):
    graph = wngraph.ingest(CASES / "namespaces.obo")
    alone = wngraph.ingest(CASES / "namespaces.obo", name="alone", namespace=BP)
    assert graph.similarity("GO:0007610", "GO:0008152", measure="res", ic=ic) == 0
    assert graph.similarity("GO:0003674", "GO:0003674", measure="res", ic=ic) == 0
    ids = [synset.id for synset in alone.synsets()]
    scores = graph.matrix(ids, measure="jcn", ic=ic)
    assert scores.tolist() == alone.matrix(ids, measure="jcn", ic=ic).tolist()
    with pytest.warns(wngraph.UnscoredWarning, match="no path"):
        assert math.isnan(graph.similarity("GO:0008150", "GO:0003674", measure="jcn", ic=ic))


def test_namespaces_that_is_a_links_join_are_one_hierarchy():
    text = obo("A:1; namespace: a", "A:2; namespace: b; is_a: A:1", "A:3; namespace: b")
    assert wngraph.ingest(saved("a.obo", text)).similarity("A:2", "A:3", measure="path") == 1 / 4


def test_skos_reads_narrower_other_languages_notations_and_xl_labels(capsys):
    more = """@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
    :Dog skos:narrower :c7; skos:prefLabel "Chien"@fr; skos:notation "D-1"; skos:related :Fox .
    :c7 xl:prefLabel [ xl:literalForm "Pug"@en ]; skos:broadMatch <urn:else> ."""
    graph = wngraph.ingest(saved("a.ttl", TURTLE + more))
    assert parents_in(graph) == {**PETS, "Pug": ["Dog"]}
    assert {graph.synset(term).name for term in ("chien", "D-1", "urn:x/Dog")} == {"Dog"}
    assert graph.synset("c7").name == "Pug"
    assert "Left out 2 links: broadMatch 1, related 1." in capsys.readouterr().err


@pytest.mark.parametrize("text", [TURTLE, TURTLE.replace("broader", "broaderTransitive")])
def test_transitive_links_give_only_the_nearest_parents(text):
    more = ":Dog skos:broaderTransitive :Animal, :Dog . :Animal skos:narrowerTransitive :Cat ."
    assert parents_in(wngraph.ingest(saved("a.ttl", text + more))) == PETS


def test_a_definition_may_be_a_resource_and_a_concept_a_blank_node(capsys):
    text = (CASES / "definition-resource.ttl").read_text()
    graph = wngraph.ingest(saved("a.ttl", text + '[] skos:prefLabel "rye"; skos:broader :a .'))
    definitions = {synset.name: synset.definition for synset in graph.synsets()}
    assert definitions == {
        "cereals": "Grasses grown for grain",
        "maize": "A tall cereal",
        "rye": "",
    }
    wngraph.ingest("a.ttl")
    assert "Nothing changed" in capsys.readouterr().err


def test_lmf_ranks_senses_across_entries_that_share_an_index():
    graph = wngraph.ingest(CASES / "sense-order-lmf-1.4.xml", ic="seco")
    senses = [(sense.name, sense.definition) for sense in graph.senses("turkey")]
    assert senses == [("turkey.n.01", "the bird"), ("turkey.n.02", "the country")]


def test_lmf_and_digraphs_count_the_links_that_they_leave_out(capsys):
    more = '<SynsetRelation relType="agent" target="a"/></Synset>\n</Lexicon>'
    wngraph.ingest(saved("a.xml", LMF.replace("</Synset>\n</Lexicon>", more)), ic="seco")
    assert "Left out 1 link: agent 1." in capsys.readouterr().err
    wngraph.ingest(nx.MultiDiGraph([(1, 2, "is_a", {}), (1, 3, "part_of", {})]), name="b")
    assert "Left out 1 link: part_of 1." in capsys.readouterr().err


def test_an_lmf_id_that_looks_like_an_offset_is_not_taken_for_one_of_3_0():
    graph = wngraph.ingest(saved("a.xml", LMF.replace('"b"', '"n02084071"')), ic="seco")
    assert graph.senses("n02084071") == []
    assert graph.synset("dog").id == "x-n02084071"


FAULTS = [
    (OBO + "is_a: X:Dog\n", r"bad, line \d+: .* cycle: .*Pet \(X:Pet\)"),
    (OBO + "is_a: X:Toy\n", r"bad, line 22: the parent 'X:Toy' of 'Pet' is missing"),
    (OBO + "\n[Term]\nid: X:Cat\nname: Rat", r"line 27: the id 'X:Cat' is repeated .*bad, line 7"),
    (OBO + "\n[Term]\nname: Toy\n", r"bad, line 27: a term needs one id"),
    (OBO + "is_a X\n", r"bad, line 26 is not 'tag: value'"),
    (OBO.replace("is_a:", "relationship: part_of"), r"no hierarchy .* 5 concepts.*: part_of 4"),
    (TURTLE.replace("broader", "related") + ":Dog a skos:Concept .", r"no hierarchy"),
    (TURTLE + ":Animal skos:broader :Dog .", r"bad: .* cycle: .*Dog \(urn:x/Dog\)"),
    (TURTLE + ":Dog skos:broader :Toy .", r"bad: the parent 'urn:x/Toy' of 'Dog' is missing"),
    (TURTLE + ":Dog oops:broader :Cat .", r"bad, line 8: Prefix \"oops:\" not bound"),
    (TURTLE[:-12], r"bad.* (ends|EOF)"),
    (PREFIXES + ":a :b :c .", r"no skos:Concept"),
    (RDF.replace("</rdf:RDF>", "</rdf>"), r"bad.* line 8"),
    (LMF.replace('target="a"', 'target="z"'), r"bad, line 6: the parent 'z' of 'dog.n.01'"),
    (LMF.replace('id="a"', 'id="b"').replace('t="a"', 't="z"'), r"line 6: the id 'b' is repeated"),
    (
        LMF.replace("></Synset>", '><SynsetRelation relType="hypernym" target="b"/></Synset>', 1),
        r"bad, line \d: .* cycle",
    ),
    (LMF.replace("<Synset ", "<Synonym ", 1).replace("</Synset>", "</Synonym>", 1), r"line 5"),
    (LMF[:-30], r"bad.* line 6"),
    ("<html><body></body></html>", r"neither WN-LMF nor RDF"),
    ('<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', r"Save it as RDF/XML"),
    ("Prefix(:=<urn:x>)\nOntology()", r"Save it as RDF/XML"),
    ('{"id": 1, "children": []}', r"bad is JSON, but not OBO Graphs"),
    (JSON[:-5], r"not well-formed JSON"),
    (JSON.replace('"pred"', '"kind"'), r"'pred' is missing"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(wngraph.SourceError, match=message):
        wngraph.ingest(saved("bad", text), ic="seco")


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        (OBO, {"parent": "is_a"}),
        (OBO, {"header": False}),
        (TURTLE, {"relations": ["related"]}),
        (LMF, {"namespace": "n"}),
        ("child,parent\na,b\n", {"lexicon": "x"}),
        ("A > B\n", {"edges": "up"}),
        (nx.DiGraph([(1, 2)]), {"encoding": "utf-8"}),
        (pd.DataFrame({"child": ["a"], "parent": ["b"]}), {"sheet": "x"}),
        (None, {"label": 1}),
    ],
)
def test_a_hint_that_does_not_apply_is_refused(source, hint):
    source = saved("a", source) if isinstance(source, str) else source
    with pytest.raises(wngraph.InputError, match=f"{min(hint)} does not apply"):
        wngraph.ingest(source, name="a", **hint)


def test_ingest_shows_its_keywords_and_refuses_others():
    assert list(inspect.signature(wngraph.ingest).parameters) == ["source", *KEYWORDS]
    with pytest.raises(wngraph.InputError, match="colour is no option"):
        wngraph.ingest(colour="red")
    with pytest.raises(wngraph.InputError, match="are for Neo4j"):
        wngraph.ingest(database="mine")


@pytest.mark.parametrize("body", [RDF.replace(">Dog<", ">&e;<"), LMF.replace('"dog"', '"&e;"')])
@pytest.mark.parametrize("entity", ['"a:&e;&e;"', 'SYSTEM "secret.txt"'])
def test_xml_entities_that_could_grow_or_read_a_file_are_refused(body, entity):
    saved("secret.txt", "secret")
    with pytest.raises(wngraph.SourceError, match="line 2 declares the XML entity 'e'"):
        wngraph.ingest(saved("a.xml", f"<!DOCTYPE x [\n<!ENTITY e {entity}>]>\n{body}"))


def test_an_entity_may_shorten_an_address():
    text = '<!DOCTYPE rdf:RDF [<!ENTITY x "urn:x/">]>\n' + RDF.replace('"#', '"&x;')
    assert wngraph.ingest(saved("a.owl", text)).synset("dog").id == "urn:x/Dog"


@pytest.mark.parametrize(("root", "body"), [("rdf:RDF", RDF), ("LexicalResource", LMF)])
def test_a_dtd_is_never_fetched(root, body):
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        doctype = f'<!DOCTYPE {root} SYSTEM "http://127.0.0.1:{server.server_port}/a.dtd">\n'
        try:
            assert wngraph.ingest(saved("a.xml", doctype + body), ic="seco").senses("dog")
        finally:
            server.shutdown()
    assert asked == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=250)
@given(
    st.sampled_from([*TEXTS.values(), *GO.values(), LMF]),
    st.floats(0, 1),
    st.integers(0, 30),
    st.text(',;>|\t\n "\\[]{}:!<>/&#-.0a\0é', max_size=4),
)
def test_a_damaged_file_gives_a_sound_graph_or_a_clear_error(text, share, cut, new):
    at = int(share * len(text))
    with contextlib.suppress(wngraph.InputError):
        index = build(readers.read(Path(saved("a", text[:at] + new + text[at + cut :])), Hints()))
        assert index["depth"].min() == 1
        assert len(set(index.strings("id").tolist())) == index.info.size
