"""Edit in Cypher, annotate, score."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from neo4j_fixtures import load_part
from numpy.testing import assert_allclose
from toy import PARENTS, toy_graph

import wngraph
from wngraph import InputError, SourceError, StaleGraphError
from wngraph._base.records import Info
from wngraph._base.tables import LinkRow, SenseRow, SynsetRow, Tables
from wngraph.ingestion.build import build
from wngraph.ingestion.neo4j.load import write
from wngraph.ingestion.neo4j.reannotate import annotate
from wngraph.ingestion.neo4j.writer import Writer

ADD_FOX = """
    MATCH (canine:Synset {id: 'canine'})
    CREATE (:Word {text: 'Red Fox'})-[:SENSE]->(fox:Synset {name: 'fox', mine: 7}),
           (fox)-[:HYPERNYM]->(canine)
"""
MOVE_PUPPY = """
    MATCH (puppy:Synset {id: 'puppy'})-[old:HYPERNYM]->(), (wolf:Synset {id: 'wolf'})
    DELETE old CREATE (puppy)-[:HYPERNYM]->(wolf)
"""
SWAP_LEAVES = """
    MATCH (a:Synset {id: 'puppy'})-[x:HYPERNYM]->(p), (b:Synset {id: 'hammer'})-[y:HYPERNYM]->(q)
    DELETE x, y CREATE (a)-[:HYPERNYM]->(q), (b)-[:HYPERNYM]->(p)
"""
EDITS = {
    "add": (ADD_FOX, {"fox": ["canine"]}),
    "move": (MOVE_PUPPY, {"puppy": ["wolf"]}),
    "swap that keeps every count": (SWAP_LEAVES, {"puppy": ["tool"], "hammer": ["dog"]}),
    "delete": ("MATCH (s:Synset {id: 'wolf'}) DETACH DELETE s", {"wolf": None}),
    "add a chain": (
        "MATCH (s:Synset {id: 'cat'}) CREATE (:Synset {id: 'c'})-[:HYPERNYM]->"
        "(:Synset {id: 'b'})-[:HYPERNYM]->(:Synset {id: 'a'})-[:HYPERNYM]->(s)",
        {"a": ["cat"], "b": ["a"], "c": ["b"]},
    ),
    "add a top": ("CREATE (:Wngraph:Synset {id: 'idea'})", {"idea": []}),
    "overwrite an annotation": ("MATCH (s:Synset {id: 'dog'}) SET s.depth = 'deep'", {}),
}


def assert_scores_like(graph, parents):
    for measure in ("path", "wup", "lch", "lin"):
        expected = toy_graph(parents).matrix(list(parents), measure=measure)
        assert_allclose(graph.matrix(list(parents), measure=measure), expected)


@pytest.mark.parametrize(("edit", "change"), EDITS.values(), ids=EDITS)
def test_an_edit_is_refused_until_it_is_annotated(toy_uri, cypher, edit, change):
    with wngraph.open(toy_uri) as already_open:
        assert_scores_like(already_open, PARENTS)
        cypher(edit)
        for use in (lambda: wngraph.open(toy_uri), lambda: already_open.similarity("dog", "cat")):
            with pytest.raises(StaleGraphError, match=f"wngraph annotate --graph {toy_uri}"):
                use()
        annotate(toy_uri)
        edited = {name: above for name, above in (PARENTS | change).items() if above is not None}
        assert_scores_like(already_open, edited)


def test_annotate_keeps_the_users_properties_and_words(toy_uri, cypher):
    cypher(ADD_FOX)
    cypher("MATCH (s:Synset {id: 'dog'}) SET s:Favourite, s.colour = 'brown'")
    annotate(toy_uri)
    assert cypher("MATCH (s:Noun {id: 'fox'}) RETURN s.mine, s.depth, s.lemmas") == [
        [7, 5, ["Red Fox"]]
    ]
    assert cypher("MATCH (s:Favourite) RETURN s.colour") == [["brown"]]
    assert cypher("MATCH (w)-[:SENSE]->({id: 'fox'}) RETURN labels(w), properties(w)") == [
        [["Word"], {"text": "Red Fox"}]
    ]
    with wngraph.open(toy_uri) as graph:
        assert graph.similarity("red fox", "wolf", measure="path") == 1 / 3


def test_a_new_synset_takes_its_parents_part_of_speech_and_ranks_last(scratch_server, cypher):
    tables = Tables(
        Info("verbs", is_wordnet=True),
        [SynsetRow(name, name, "v", (name,)) for name in ("v-move", "v-run")],
        [SenseRow("move", "v-move"), SenseRow("run", "v-run")],
        [LinkRow("v-run", "HYPERNYM", "v-move")],
    )
    write(build(tables), scratch_server.uri)
    cypher("""
        MATCH (move:Synset {id: 'v-move'}), (run:Word {text: 'run'})
        CREATE (run)-[:SENSE]->(:Synset {id: 12, lemmas: 'jog'})-[:HYPERNYM]->(move)
    """)
    annotate(scratch_server.uri)
    with wngraph.open(scratch_server.uri) as graph:
        senses = [(s.id, s.pos, s.lemmas) for s in graph.senses("run")]
    assert senses == [("v-run", "v", ("v-run",)), ("12", "v", ("jog",))]


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("(animal)-[:HYPERNYM]->(wolf)", "cycle: .*animal -> wolf -> canine -> mammal"),
        ("(:Synset {id: 'dog'})-[:HYPERNYM]->(wolf)", "'dog' is repeated"),
        ("(:Synset {id: 'dog2', name: 'dog'})-[:HYPERNYM]->(wolf)", "name 'dog' is repeated"),
        ("(:Synset)-[:HYPERNYM]->(wolf)", "neither an id nor a name"),
        ("(:Synset:Verb {id: 'howl'})-[:HYPERNYM]->(wolf)", "part of speech"),
        ("(:Synset {id: 'cub', ownCount: -3})-[:HYPERNYM]->(wolf)", "ownCount of cub"),
    ],
)
def test_a_faulty_edit_is_named_and_nothing_is_written(toy_uri, cypher, new, message):
    cypher(f"MATCH (animal:Synset {{id: 'animal'}}), (wolf:Synset {{id: 'wolf'}}) CREATE {new}")
    everything = "MATCH (n) RETURN labels(n), properties(n) ORDER BY elementId(n)"
    before = cypher(everything)
    with pytest.raises(SourceError, match=message) as raised:
        annotate(toy_uri)
    assert cypher(everything) == before
    advice = re.findall("^  (MATCH.*)", str(raised.value), re.MULTILINE)
    if "repeated" in message:
        cypher(advice[0])
        annotate(toy_uri)
        with wngraph.open(toy_uri) as graph:
            assert_scores_like(graph, PARENTS)
    else:
        assert len(cypher(advice[0])) == 1


def test_texts_may_be_edited_without_annotating(toy_uri, cypher):
    with wngraph.open(toy_uri) as graph:
        assert "barks" not in graph.store.index().strings("definition").tolist()
        cypher("MATCH (s:Synset {id: 'dog'}) SET s.definition = 'barks', s.mine = 1")
        assert graph.synset("dog").definition == "barks"
        assert "barks" in graph.store.index().strings("definition").tolist()


def test_an_edited_id_cannot_put_the_index_out_of_step(toy_uri, cypher):
    cypher("MATCH (s:Synset {id: 'animal'}) SET s.id = 'zoon'")
    with wngraph.open(toy_uri) as graph, pytest.raises(StaleGraphError, match="annotate"):
        graph.store.index()


def test_terms_resolved_before_an_edit_are_refused_after_it(toy_uri, cypher):
    with wngraph.open(toy_uri) as graph:
        terms = graph.resolve(["wolf"])
        cypher(ADD_FOX)
        annotate(toy_uri)
        with pytest.raises(InputError, match="Resolve them again"):
            graph.score(terms, terms)


@pytest.mark.parametrize("annotated", [False, True])
def test_an_edit_in_the_middle_of_a_job_stops_it(toy_uri, cypher, monkeypatch, annotated):
    with wngraph.open(toy_uri) as graph:
        follow = graph.store.follow

        def edit_first(*arguments):
            cypher(ADD_FOX)
            if annotated:
                annotate(toy_uri)
                with ThreadPoolExecutor() as other_job:
                    other_job.submit(graph.senses, "dog").result()
            return follow(*arguments)

        monkeypatch.setattr(graph.store, "follow", edit_first)
        with pytest.raises(StaleGraphError):
            graph.score(["puppy"], ["wolf"], measure="path")


def test_an_edit_in_the_middle_of_annotate_is_not_vouched_for(toy_uri, cypher, monkeypatch):
    run_batches = Writer.run_batches
    monkeypatch.setattr(Writer, "run_batches", lambda *a: (run_batches(*a), cypher(MOVE_PUPPY)))
    with pytest.raises(StaleGraphError, match="edited meanwhile"):
        annotate(toy_uri)
    with pytest.raises(StaleGraphError):
        wngraph.open(toy_uri)


def test_edit_annotate_and_ingest_from_the_command_line(toy_uri, scratch_server, cypher, cli):
    env = {"WNGRAPH_HOME": "home", "NEO4J_PASSWORD": scratch_server.auth[1]}
    cypher(ADD_FOX)
    pair = ("compare", "red fox", "wolf", "-m", "path", "--graph")
    assert "wngraph annotate" in cli(*pair, toy_uri, status=2, env=env).stderr
    assert "12 synsets" in cli("annotate", "--graph", toy_uri, env=env).stderr
    cli("ingest", toy_uri, "--name", "mine", env=env)
    assert "0.3333" in cli(*pair, "mine", env=env).stdout


def test_commands_say_which_graph_they_score(graph, toy_uri, scratch_server, cypher, cli, tmp_path):
    """The scratch server stands in for the `wngraph serve` of the default graph."""
    home = tmp_path / "home"
    for link, target in [
        ("running", Path(os.environ["WNGRAPH_HOME"], "running")),
        ("neo4j/wordnet", scratch_server.folder),
        ("graphs/wordnet.wng", graph.store.path),
    ]:
        (home / link).parent.mkdir(parents=True, exist_ok=True)
        (home / link).symlink_to(target)
    pair, env = ("compare", "dog", "wolf", "-m", "path"), {"WNGRAPH_HOME": str(home)}
    assert cli(*pair, env=env).stderr == ""
    cypher(MOVE_PUPPY)
    assert f"--graph {toy_uri}" in cli("annotate", env=env).stderr
    assert "lacks your edits in Neo4j" in cli(*pair, env=env).stderr
    chosen = cli("compare", "puppy", "wolf", "-m", "path", env=env | {"WNGRAPH_GRAPH": toy_uri})
    assert ("0.5000" in chosen.stdout, chosen.stderr) == (True, "")


def test_the_edits_in_the_manual_do_what_it_says(graph, scratch_server, cypher):
    """They run on the part of WordNet that they touch."""
    load_part(graph, ["dog.n.01", "cat.n.01", "hyena.n.01", "jackal.n.01"], scratch_server.uri)
    page = (Path(__file__).parents[2] / "docs" / "editing.md").read_text("utf-8")
    for edit in re.findall(r"```cypher\n(.*?)```", page, re.DOTALL):
        cypher(edit)
        cypher(edit)  # as a newcomer may
    wngraph.annotate(scratch_server.uri)
    with wngraph.open(scratch_server.uri) as edited:
        assert edited.similarity("labradoodle", "doggo", measure="path") == 1 / 2
        assert edited.similarity("hyena.n.01", "cat.n.01", measure="path") == 1 / 3
        assert edited.senses("jackal.n.01") == []
