"""Whatever form sets come in, they are read as the same sets."""

import gzip

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from toy import toy_graph

from wngraph import InputError

EXPECTED = {"p1": {"dog": 1, "cat": 1}, "p2": {"wolf": 1}}
LONG = {"owner": ["p1", "p2", "p1"], "kept": ["dog", "wolf", "cat"]}
HPOA = (
    '#description: "annotations"\n'
    "database_id\tdisease_name\tqualifier\thpo_id\treference\n"
    "p1\tFirst\t\tdog\tx\np1\tFirst\tNOT\thammer\tx\np2\tSecond\t\twolf\tx\np1\tFirst\t\tcat\tx\n"
)
GAF = (
    "!gaf-version: 2.2\n"
    "DB\tp1\tFirst\tenables\tdog\tx\nDB\tp1\tFirst\tNOT|enables\thammer\tx\n"
    "DB\tp2\tSecond\tenables\twolf\tx\nDB\tp1\tFirst\tenables\tcat\tx\nDB\tp1\tFirst\t\tcat\ty\n"
)


@pytest.fixture(scope="module")
def toy():
    return toy_graph()


@pytest.mark.parametrize(
    "source",
    [
        {"p1": ["dog", "cat", "Dog", None], "p2": "wolf"},
        {"p1": ("dog", "cat"), "p2": {"wolf"}},
        {"p1": " dog | cat|", "p2": np.array(["wolf"])},
        {"p1": "dog; cat", "p2": {"wolf": 1, "hammer": 0}},
        pd.Series([["dog", "cat"], ["wolf"]], ["p1", "p2"]),
        pd.Series(["['dog', 'cat']", "['wolf']"], ["p1", "p2"]),
        pd.DataFrame(LONG),
        pd.DataFrame(LONG).iloc[:, ::-1],
        pd.DataFrame(LONG).set_index("owner"),
        pd.DataFrame({"id": ["p1", "p2"], "price": [3, 4], "tags": [["dog", "cat"], ["wolf"]]}),
        pa.table(LONG),
        pd.DataFrame({"id": ["p1", "p2"], "pet1": ["dog", "wolf"], "pet2": ["cat", None]}),
        {"p1": pd.Series(["dog", "cat"]).value_counts(), "p2": pd.Series(["wolf"])},
    ],
)
def test_python_values(toy, source):
    assert toy.sets(source).to_dict() == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "set,member\np1,dog\np2,wolf\np1,cat\n",
        "p1\tdog\np2\twolf\n\np1\tcat\n",
        "\ufeffMy animals\r\n\r\nTerm;Patient ID\r\ndog;p1\r\nwolf;p2\r\ncat;p1\r\n",
        "p1,dog|cat\np2,wolf\n",
        "patient\tfindings\np1\tdog,cat\np2\twolf\n",
        ",id,tags\n0,p1,\"['dog', 'cat']\"\n1,p2,['wolf']\n",
        "date,patient,term\n2020-01-01,p1,dog|cat\n2020-01-02,p2,wolf\n",
        HPOA,
        "hpo_id;qualifier;disease_name;database_id\ndog;;A;p1\nwolf;;B;p2\npet;NOT;B;p2\ncat;;A;p1",
        GAF,
        "!" + "A long comment. " * 20 + "\n" + GAF,
        "p1\tdog\tcat\np2\twolf\n",
        "p1\tFirst\tdog\tcat\np2\tSecond\twolf\n",
        "owner,pet 1,pet 2,pet 3\np1,dog,,cat\np2,wolf,,\n",
        "p1\tdog\t2020\tseen\np2\twolf\t2021\theard\np1\tcat\t2020\tseen\n",
    ],
)
def test_files(toy, tmp_path, text):
    (tmp_path / "sets.txt").write_bytes(text.encode())
    assert toy.sets(tmp_path / "sets.txt").to_dict() == EXPECTED


@pytest.mark.parametrize(("name", "text"), [("a.hpoa.gz", HPOA), ("a.gaf.gz", GAF)])
def test_annotations_have_labels_and_leave_out_not(toy, tmp_path, capsys, name, text):
    (tmp_path / name).write_bytes(gzip.compress(text.encode()))
    sets = toy.sets(str(tmp_path / name))
    assert (sets.to_dict(), sets.labels.tolist()) == (EXPECTED, ["First", "Second"])
    assert "Left out 1 annotation(s) marked NOT" in capsys.readouterr().err


def test_lists_in_parquet(toy, tmp_path):
    frame = pd.DataFrame({"id": ["p1", "p2"], "tags": [["dog", "cat"], ["wolf"]]})
    frame.to_parquet(tmp_path / "sets.parquet")
    assert toy.sets(tmp_path / "sets.parquet").to_dict() == EXPECTED


@pytest.mark.parametrize(
    "text", ["p1,dog,0.5\np1,cat,2\np1,dog,0.25\n", "weight;set;term\n0,5;p1;dog\n2;p1;cat\n"]
)
def test_weights(toy, tmp_path, text):
    (tmp_path / "sets.csv").write_text(text)
    assert toy.sets(tmp_path / "sets.csv").to_dict() == {"p1": {"dog": 0.5, "cat": 2}}


def test_names_that_differ_only_in_case_are_pointed_out(toy):
    with pytest.warns(UserWarning, match="'Pets' and 'pets'"):
        assert len(toy.sets(pd.DataFrame({"set": ["Pets", "pets"], "term": ["dog", "cat"]}))) == 2


def test_a_numbered_column_of_unknown_members_is_kept(toy):
    frame = pd.DataFrame({"id": ["p1"], "tag1": ["dog"], "tag2": ["xyzzy"]})
    assert toy.sets(frame).unknown == {"xyzzy": 1}


def test_chosen_columns(toy):
    frame = pd.DataFrame({"a": ["dog", "cat"], "b": ["pet", "pet"], "n": [2, 3]})
    assert toy.sets(frame, columns=["b", "a", "n"]).to_dict() == {"pet": {"dog": 2, "cat": 3}}
    assert toy.sets(frame, columns="a").to_dict() == {0: {"dog": 1}, 1: {"cat": 1}}


def test_a_gaf_file_refuses_a_layout(toy, tmp_path):
    (tmp_path / "a.gaf").write_text(GAF)
    with pytest.raises(InputError, match="leave separator out"):
        toy.sets(tmp_path / "a.gaf", separator=",")


def test_names_that_are_numbers_or_tuples(toy):
    sets = toy.sets({101: "dog", 0: "cat", ("a", 1): "wolf"})
    assert [sets[name].vocabulary.terms[0] for name in ("0", 0, ("a", 1))] == ["cat", "dog", "wolf"]
    with pytest.raises(InputError, match="as text"):
        sets[101]


@pytest.mark.parametrize("measure", ["res", "path"])
def test_an_identical_set_comes_first(toy, measure):
    sets = toy.sets({"more": "dog|cat|wolf", "same": "Cat|dog", "none": "xyzzy"})
    found = toy.match(toy.sets(["dog|cat"]), sets[:2], measure=measure, combine="max")
    assert found.match[0] == "same"
    with pytest.warns(UserWarning, match="no sense|no member"):
        assert toy.match(sets["none"], sets).status.tolist() == ["not found"]


@pytest.mark.parametrize("kind", ["sets", "texts"])
def test_results_line_up_with_the_series_that_they_came_from(toy, kind):
    column = pd.Series(["dog", "hammer"], index=[7, 3])
    made = getattr(toy, kind)(column)
    assert toy.compare(made, made[0]).index.tolist() == [7, 3]
    assert toy.match(made[::-1], made, k=2).index.tolist() == [3, 3, 7, 7]
    assert toy.compare(made[0], made).index.tolist() == [0, 1]


def test_an_identical_text_comes_first(toy):
    texts = toy.texts(["cat bites dog", "dog bites cat"])
    assert toy.match(texts, texts).match.tolist() == texts.texts.tolist()


@pytest.mark.parametrize("text", ["p1,dog,n\np2,run,v\n", "p1,dog,yes\np2,run,no\np1,dog,no\n"])
def test_a_column_of_tags_or_answers_is_not_taken_for_members(graph, tmp_path, text):
    (tmp_path / "sets.csv").write_text(text)
    with pytest.raises(InputError, match="--column"):
        graph.sets(tmp_path / "sets.csv")


def test_the_status_of_sets_says_when_a_head_word_stood_in(graph):
    sets = graph.sets(["potted plant|oak", "elm"])
    found = graph.compare(sets, sets[1], phrases="head")
    assert found.status.tolist() == ["ok, left by head word", "ok"]


def test_a_phrase_is_not_cut_up(graph):
    sets = graph.sets(["potted plant", "ice cream"])
    assert sets.vocabulary.terms.tolist() == ["potted plant", "ice cream"]
    assert len(graph.sets(["n02084071 n02121620"]).vocabulary) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("set,member\n", "no sets"),
        ("set,weight\np1,2\n", "no column of members"),
        ("set,member\np1,dog\n,cat\n", "row 3: the set has no name"),
        ("set,member,weight\np1,dog,heavy\n", "A weight is a number from 0 up, not 'heavy'"),
        ("set,member,weight\np1,dog,-1\n", "A weight is"),
        ("id,one,other\np1,dog,cat\np2,wolf,pet\np3,cat,dog\n", "--column"),
        ("p1|dog\np2|wolf\np1|cat\n", "give it as the separator"),
        ("dog,cat\nwolf,pet\n", "names of sets, or members"),
        ("dog|cat,wolf|pet\npuppy,hammer\n", "names of sets, or members"),
        ("animal,tool\ndog,hammer\ncat,hammer\n", "names of sets, or members"),
        ("dog\tcat\tpet\nwolf\thammer\n", "names of sets, or members"),
        ("animal: dog, cat\npet: puppy, cat\n", "a name and a colon"),
        ('set,member,weight\np1,dog,"1,000"\n', "whether the comma"),
        ("!gaf-version: 2.2\nDB p1 First enables dog\n", "line 2"),
    ],
)
def test_a_bad_file_gets_a_message_with_its_cause(toy, tmp_path, text, message):
    (tmp_path / "sets.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        toy.sets(tmp_path / "sets.csv")
