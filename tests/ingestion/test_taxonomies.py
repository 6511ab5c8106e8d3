"""A user's own taxonomy, in each layout that people keep one in."""

import contextlib
import gzip
import io
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from ingesting import home, parents_in, saved  # noqa: F401

import wngraph
from wngraph.ingestion import annotate, readers
from wngraph.ingestion.build import build

PETS = {"Animal": [], "Cat": ["Pet"], "Dog": ["Pet"], "Fox": ["Animal"], "Pet": ["Animal"]}
LINKS = "Pet,Animal\nDog,Pet\nCat,Pet\nFox,Animal\n"
ROWS = "1,{top},Animal\n2,1,Pet\n3,2,Dog\n4,2,Cat\n5,1,Fox\n"
LEVELS = "Animal,Pet,Dog\nAnimal,Pet,Cat\nAnimal,Fox,\n"
PATHS = "Animal > Pet > Dog\nAnimal > Pet > Cat\nAnimal > Fox\n"
LAYOUTS = {
    "child and parent": "child,parent\n" + LINKS,
    "a row for the top": "Child;Parent\nAnimal;\n" + LINKS.replace(",", ";"),
    "its own parent": "child,parent\nAnimal,Animal\n" + LINKS,
    "a repeated link": "child,parent\nDog,Pet\n" + LINKS,
    "parent first": "parent,child\nAnimal,Pet\nPet,Dog\nPet,Cat\nAnimal,Fox\n",
    "no header": LINKS,
    "no header, parent first": "Animal\tPet\nPet\tDog\nPet\tCat\nAnimal\tFox\n",
    "spaces": "child parent\n" + LINKS.replace(",", " "),
    "a parent in lower case": "name,parent\nAnimal,\n" + LINKS.replace(",Pet", ",pet"),
    "a top typed two ways": "child,parent\n" + LINKS.replace("Fox,Animal", "Fox,ANIMAL."),
    "ids": "id,parent_id,name\n" + ROWS.format(top=""),
    "ids, no header": ROWS.format(top=""),
    "0 for no parent": "id,parent_id,name\n" + ROWS.format(top="0"),
    "NULL for no parent": "id,parent_id,name\n" + ROWS.format(top="NULL"),
    "a title": "Our animals\n\nID,Parent ID,Label\n" + ROWS.format(top="1") + ",,\n",
    "floats": "id,parent,name\n1,,Animal\n2,1.0,Pet\n3,2.0,Dog\n4,2.0,Cat\n5,1.0,Fox\n",
    "parents by label": "id,name,parent\n1,Animal,\n2,Pet,Animal\n3,Dog,Pet\n4,Cat,Pet\n"
    "5,Fox,Animal",
    "names of its own": "pet_id,parent_id,pet_name\n" + ROWS.format(top=""),
    "descriptions": "code,parent_code,description\n" + ROWS.format(top=""),
    "named links": "child_id,child_name,parent_id,parent_name\n"
    "2,Pet,1,Animal\n3,Dog,2,Pet\n4,Cat,2,Pet\n5,Fox,1,Animal\n",
    "links of several kinds": LINKS.replace(",", ",is_a,") + "Cat,chased_by,Dog\n",
    "weights": LINKS.replace("\n", ",1\n"),
    "levels with codes": "Family,Family Name,Class,Class Name,Item\n"
    "1,Animal,11,Pet,Dog\n1,Animal,11,Pet,Cat\n1,Animal,12,Fox,\n",
    "levels": "Level 1,Level 2,Level 3\n" + LEVELS,
    "levels by name": "Category,Subcategory,Product\n" + LEVELS,
    "levels typed two ways": "l1,l2,l3\n" + LEVELS.replace("Animal,Pet,Cat", "animal,PET,Cat"),
    "levels, no header": LEVELS,
    "levels, upwards": "tier3,tier2,tier1\nDog,Pet,Animal\nCat,Pet,Animal\n,Fox,Animal\n",
    "levels with ids": "7,Animal,Pet,Dog\n8,Animal,Pet,Cat\n9,Animal,Fox,\n",
    "an outline": "L1,L2,L3\nAnimal,,\n,Pet,\n,,Dog\n,,Cat\n,Fox,\n",
    "a missing rank": "kingdom,family,genus\nAnimal,Pet,Dog\nAnimal,Pet,Cat\nAnimal,,Fox\n",
    "paths": PATHS,
    "tight paths": "Animal\n" + PATHS.replace(" ", ""),
    "paths with a header": "category\n" + PATHS,
    "paths with a title": "Our animals\n\n" + PATHS,
    "paths with ids": "# 2024\n3 - Animal > Pet > Dog\n4 - Animal > Pet > Cat\n5 - Animal > Fox\n",
    "a column of paths": "id,path\n3,Animal > Pet > Dog\n4,Animal > Pet > Cat\n5,Animal > Fox\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_taxonomy_however_it_is_saved(layout):
    text = LAYOUTS[layout]
    graph = wngraph.ingest(saved("plain", text))
    assert parents_in(graph) == PETS
    assert graph.similarity("dog", "cat", measure="wup") == 2 * 2 / (2 * 2 + 1 + 1)
    Path("packed.gz").write_bytes(gzip.compress(text.encode("utf-8-sig")))
    for file in ("packed.gz", saved("windows", text.replace("\n", "\r\n"), "utf-16")):
        assert wngraph.ingest(file).info.fingerprint == graph.info.fingerprint


def test_a_frame_a_workbook_and_parquet():
    frame = pd.read_csv(io.StringIO(LAYOUTS["ids"]))
    frame.to_excel("a.xlsx", index=False)
    frame.to_parquet("b.parquet")
    for number, source in enumerate([frame, frame.set_index("id"), "a.xlsx", "b.parquet"]):
        graph = wngraph.ingest(source, name=f"pets{number}")
        assert parents_in(graph) == PETS
        assert graph.synset(3).name == "Dog"


def test_columns_can_be_named(cli):
    saved("a.csv", "Stamm,Gruppe,Art\n" + LEVELS)
    assert "--header" in cli("ingest", "a.csv", status=2).stderr
    cli("ingest", "a.csv", "--level", "Stamm", "--level", "Gruppe", "--level", "3")
    assert parents_in(wngraph.open("a")) == PETS
    saved("b.csv", "nr,chef,wer\n" + ROWS.format(top=""))
    assert parents_in(wngraph.ingest("b.csv", id="nr", parent="chef", label="wer")) == PETS


@pytest.mark.parametrize("rows", ["c,a|b,C\n", 'c,"a, b",C\n', "c,a,C\nc,b,C\n"])
def test_a_concept_may_have_several_parents(rows):
    graph = wngraph.ingest(saved("a.csv", "id,parent,name\na,,A\nb,,B\n" + rows))
    assert parents_in(graph) == {"A": [], "B": [], "C": ["A", "B"]}


def test_terms_are_found_by_id_label_or_synonym_and_a_label_wins():
    text = "id,parent,name,synonyms\n1,,Pet,\n2,1,Dog,hound|pet\n3,1,Wolf,hound\n"
    graph = wngraph.ingest(saved("a.csv", text))
    found = {term: [s.id for s in graph.senses(term)] for term in ("2", "DOG", "hound", "pet")}
    assert found == {"2": ["2"], "DOG": ["2"], "hound": ["2", "3"], "pet": ["1"]}


def test_a_label_under_two_parents_is_two_concepts():
    graph = wngraph.ingest(saved("a.txt", "Men, boys > Shoes\nWomen, girls > Shoes > Heel >5 cm\n"))
    assert [s.id for s in graph.senses("shoes")] == ["Men, boys > Shoes", "Women, girls > Shoes"]
    assert graph.synset("heel >5 cm").depth == 3


def test_several_tops_share_a_virtual_root_and_the_ic_is_seco():
    graph = wngraph.ingest(saved("a.txt", PATHS + "Plant > Oak\n"))
    assert graph.similarity("fox", "oak", measure="path") == 1 / 5
    assert (graph.info.default_ic, graph.similarity("dog", "dog", measure="res")) == ("seco", 1)
    with pytest.warns(wngraph.UnscoredWarning, match="no path"):
        graph.similarity("fox", "oak", measure="path", virtual_root=False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"measure": "hso"}, "only is-a links"),
        ({"ic": "brown"}, "no Brown counts"),
        ({"lang": "spa"}, "needs WordNet 3.0"),
    ],
)
def test_what_a_taxonomy_lacks_is_said(options, message):
    with pytest.raises(wngraph.InputError, match=message):
        wngraph.ingest(saved("a.txt", PATHS)).similarity("dog", "cat", **options)


@pytest.mark.parametrize(
    "text",
    [
        "child,parent,obsolete\nPet,Animal,yes\nDog,Pet,\nCat,Pet,\nFox,Animal,no\n",
        "path,obsolete\nAnimal > Pet,yes\n" + PATHS.replace("\n", ",\n"),
    ],
)
def test_the_children_of_an_obsolete_term_move_up(text):
    expected = {"Animal": [], "Cat": ["Animal"], "Dog": ["Animal"], "Fox": ["Animal"]}
    assert parents_in(wngraph.ingest(saved("a", text))) == expected


def test_a_digraph_may_point_either_way():
    up = nx.DiGraph([line.split(",") for line in LINKS.split()])
    assert parents_in(wngraph.ingest(up, name="up")) == PETS
    assert parents_in(wngraph.ingest(up.reverse(), name="down")) == PETS
    chain = nx.DiGraph([(1, 2)])
    chain.add_node(1, label="One", synonyms=["uno"])
    graph = wngraph.ingest(chain, name="chain", edges="down")
    assert parents_in(graph) == {"One": [], "2": ["One"]}
    assert graph.synset("uno").id == "1"
    with pytest.raises(wngraph.SourceError, match="undirected"):
        wngraph.ingest(nx.Graph(up), name="flat")


FAULTS = [
    ("child,parent\na,b\nb,c\nc,a\n", r"bad, line 4: .* cycle: a -> b -> c -> a"),
    ("id,parent,name\n1,,A\n2,9,B\n", r"bad, line 3: the parent '9' of 'B' is missing"),
    ("child,parent\na,\nb,aa\n", r"bad, line 3: the parent 'aa' of 'b' is missing"),
    ("id,parent,name\n1,,A\n2,1,B\n2,1,C\n", r"line 4: the id '2' is repeated .*bad, line 3"),
    ("id,parent\n1,\n2,1\n2,1\n", r"line 4: the id '2' is repeated .*bad, line 3"),
    ("id,parent,name\n1,,A\n,1,B\n", r"bad, line 3 has no id"),
    ("id,parent\n", r"bad has no rows"),
    ("", r"bad is empty"),
    ("animal,kind\n" + LINKS, r"first row of bad \(animal, kind\) is a header"),
    ("child,person\nadult,person\n", r"first row of bad \(child, person\) is a header"),
    ("category,subcategory,breed\n" + LEVELS, r"whether 'breed' is a level"),
    ("Dog -> Pet\nCat -> Pet\n", r"no format that can be ingested"),
    ("1 - A\n2 - A > B\n2 - A > C\n", r"line 3: the id '2' is repeated .*bad, line 2"),
    ("1 - A\n2 - A > B\n3 - A > B\n", r"line 3: 'A > B' already has an id, at bad, line 2"),
    ("1 - A > B\n2 - A > C\nA > D\n", r"bad, line 3 has no id"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_is_named_with_its_place_and_the_earlier_graph_stays(text, message):
    earlier = wngraph.ingest(saved("good", PATHS), name="pets").store.path
    before = earlier.read_bytes()
    with pytest.raises(wngraph.InputError, match=message):
        wngraph.ingest(saved("bad", text), name="pets", replace=True, ic="seco")
    assert earlier.read_bytes() == before


def test_a_cycle_is_broken_when_asked():
    graph = wngraph.ingest(saved("a.csv", "child,parent\na,b\nb,c\nc,a\n"), break_cycles=True)
    assert parents_in(graph) == {"a": ["b"], "b": ["c"], "c": []}
    assert graph.info.repairs == ("broke an is-a cycle by dropping the link from c up to a",)


def test_deep_and_wide_taxonomies_work_and_those_past_a_limit_are_refused(monkeypatch):
    deep = wngraph.ingest(nx.path_graph(1500, nx.DiGraph), name="deep")
    assert deep.similarity(0, 1499, measure="path") == 1 / 1500
    wide = wngraph.ingest(nx.DiGraph([(n, 0) for n in range(1, 20_000)]), name="wide")
    assert wide.similarity(1, 2, measure="wup") == 1 / 2
    with pytest.raises(wngraph.SourceError, match="limit of 10,000 levels"):
        wngraph.ingest(nx.path_graph(10_001, nx.DiGraph), name="deeper")
    monkeypatch.setattr(annotate, "MOST_ANCESTORS", 1000)
    with pytest.raises(wngraph.SourceError, match="too tangled"):
        wngraph.ingest(nx.path_graph(100, nx.DiGraph), name="tangled")


in_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
labels = st.from_regex(r"[A-Zé][a-z,;&'(-]{0,3}( [a-z]{2})?", fullmatch=True)


@in_one_folder
@given(st.lists(st.lists(labels, min_size=2, max_size=4), min_size=1, max_size=8))
def test_any_paths_give_a_concept_for_each_of_their_starts(paths):
    text = "".join(" > ".join(path) + "\n" for path in paths)
    tables = readers.read(Path(saved("a.txt", text)), readers.Hints(encoding="utf-8"))
    starts = {tuple(path[:end]) for path in paths for end in range(1, len(path) + 1)}
    assert {row.id for row in tables.synsets} == set(map(" > ".join, starts))
    assert {(link.source, link.target) for link in tables.links} == {
        (" > ".join(start), " > ".join(start[:-1])) for start in starts if start[1:]
    }


@settings(in_one_folder, max_examples=400)
@given(
    st.sampled_from(list(LAYOUTS.values())),
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 30),
            st.text(',;>|\t\n "\\[]:!<>/&#-.0a\0é', max_size=4),
        ),
        min_size=1,
        max_size=3,
    ),
)
def test_a_damaged_file_gives_a_sound_graph_or_a_clear_error(text, edits):
    for share, cut, new in edits:
        at = int(share * len(text))
        text = text[:at] + new + text[at + cut :]
    with contextlib.suppress(wngraph.InputError):
        index = build(readers.read(Path(saved("a", text)), readers.Hints()))
        assert index["depth"].min() == 1
        assert len(set(index.strings("id").tolist())) == index.info.size
