"""Choosing senses in a list and in running text, and the option senses="context"."""

import json
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wngraph
from wngraph import cluster
from wngraph.errors import InputError
from wngraph.files.table import BATCH_CELLS

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts/fit_senses.py"))
ANIMALS = ["crane", "mouse", "bat", "dog", "heron"]


def chosen(graph, words, **options):
    table = graph.disambiguate(words, as_frame=False, **options)
    return dict(zip(table["word"], table["name"], strict=True))


@pytest.mark.parametrize(
    ("words", "sense"),
    [
        (["crane", "mouse", "bat"], "crane.n.05"),
        (["crane", "bulldozer", "truck"], "crane.n.04"),
        (["mouse", "keyboard", "monitor", "printer"], "mouse.n.04"),
        (["date", "fig", "apricot", "plum"], "date.n.08"),
        (["lead", "iron", "zinc"], "lead.n.02"),
        (["Mercury", "Venus", "Mars"], "mercury.n.03"),
    ],
)
def test_a_list_decides_the_sense_of_its_words(graph, words, sense):
    assert chosen(graph, words, pos="n")[words[0]] == sense


@pytest.mark.parametrize(
    ("text", "word", "sense"),
    [
        (
            "I went to the bank to deposit my money.",
            "bank",
            "depository_financial_institution.n.01",
        ),
        ("We fished from the bank of the river.", "bank", "bank.n.01"),
        ("Water the plant so that its leaves stay green.", "leaves", "leaf.n.01"),
        ("The children's ice creams melted.", "ice creams", "ice_cream.n.01"),
        ("Our team won the race.", "won", "win.v.01"),
    ],
)
def test_a_sentence_decides_the_sense_of_its_words(graph, text, word, sense):
    assert chosen(graph, text)[word] == sense


def test_both_stores_give_each_words_id_key_and_confidence(any_graph):
    table = any_graph.disambiguate(pd.Series(["cranes", "heron", "xyzzy", None], list("abcd")))
    assert table.loc["a", ["id", "key"]].tolist() == ["02012849-n", "crane%1:05:00::"]
    assert 0.5 < table.confidence["a"] < 1
    assert table.loc[["c", "d"], ["id", "name", "key", "confidence"]].isna().all(axis=None)


def test_neither_order_nor_repeats_change_a_lists_answer(graph):
    once = graph.disambiguate(ANIMALS).set_index("word")
    again = graph.disambiguate(ANIMALS[::-1] + ["bat"] * 9).set_index("word")
    pd.testing.assert_frame_equal(again, once.loc[again.index], check_exact=True)


@pytest.mark.parametrize("nothing", ["", "Of the, and?", []])
def test_no_words_give_no_rows(graph, nothing):
    assert graph.disambiguate(nothing).empty


def test_tokens_take_their_tags_in_either_way(graph):
    words, tags = ["They", "have", "a", "bank", "account"], ["PRP", "VBP", "DT", "NN", "NN"]
    table = graph.disambiguate(words, pos=tags, running=True)
    assert table.name.notna().tolist() == [False, True, False, True, True]
    pairs = graph.disambiguate(list(zip(words, tags, strict=True)), running=True)
    pd.testing.assert_series_equal(pairs.key, table.key)


def test_a_long_text_is_judged_part_by_part(graph):
    river = "We fished from the bank of the river, where the water runs past the shore. "
    money = "The bank lends money and pays interest on a deposit. "
    table = graph.disambiguate(river * 300 + money * 300)
    banks = table.name[table.word == "bank"]
    assert len(banks) == 600
    assert set(banks[:250]) == {"bank.n.01"}
    assert set(banks[-250:]) == {"depository_financial_institution.n.01"}


def test_a_taxonomys_labels_are_told_apart_by_their_branch():
    links = [("fruit", "all"), ("firm", "all"), ("a1", "fruit"), ("pear", "fruit")]
    links += [("plum", "fruit"), ("a2", "firm"), ("Nokia", "firm"), ("Sony", "firm")]
    table = pd.DataFrame(links, columns=["id", "parent"])
    table.loc[len(table)] = ["all", None]
    table["label"] = table.id.replace({"a1": "Apple", "a2": "Apple"})
    with wngraph.ingest(table, name="apples", replace=True) as graph:
        assert graph.disambiguate(["Apple", "pear", "plum"]).id[0] == "a1"
        assert graph.disambiguate(["Apple", "Nokia", "Sony"]).id[0] == "a2"


def test_a_list_may_be_in_another_language(graph):
    assert chosen(graph, ["gato", "perro", "caballo"], lang="spa")["gato"] == "cat.n.01"


def test_the_text_model_reads_the_sentence(graph):
    text = "The cat chased a mouse. Click the mouse to move the cursor on the screen."
    names = graph.disambiguate(text, model=True).name
    assert names[[0, 2, 4]].tolist() == ["cat.n.01", "mouse.n.01", "mouse.n.04"]
    assert chosen(graph, ANIMALS, model=True)["crane"] == "crane.n.05"


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        ("un gato", {"lang": "spa"}, "graph's language"),
        ("a cat", {"pos": ["n", "n"]}, "as a list"),
        (ANIMALS, {"senses": "first"}, "leave senses out"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(graph, words, options, message):
    with pytest.raises(InputError, match=message):
        graph.disambiguate(words, **options)


def test_context_scores_the_senses_that_disambiguate_chooses(any_graph):
    ids = any_graph.disambiguate(ANIMALS, pos="n").id
    options = {"measure": "wup", "pos": "n"}
    wanted = any_graph.matrix(ids, **options)
    assert not np.array_equal(wanted, any_graph.matrix(ANIMALS, **options))
    options["senses"] = "context"
    assert np.array_equal(any_graph.matrix(ANIMALS, **options), wanted)
    assert np.array_equal(any_graph.matrix(ANIMALS[:2], ANIMALS[2:], **options), wanted[:2, 2:])
    assert np.array_equal(any_graph.score("crane", ANIMALS[1:], **options), wanted[0, 1:])


def test_two_terms_are_each_others_context(graph):
    for a, b, senses in [
        ("cat", "screwdriver", ("cat.n.01", "screwdriver.n.01")),
        ("crane", "heron", ("crane.n.05", "heron.n.02")),
        ("crane", "derrick", ("crane.n.04", "derrick.n.02")),
    ]:
        assert graph.similarity(a, b, senses="context") == graph.similarity(*senses)
        assert graph.explain(a, b, senses="context").score == graph.similarity(*senses)


def test_context_reaches_match_nearest_resolve_and_embed(graph):
    found = graph.match(ANIMALS, ["machine", "bird"], senses="context", measure="wup")
    assert found.match[0] == "bird"
    near = graph.nearest("crane", 2, among=["derrick", *ANIMALS], senses="context", measure="wup")
    assert near.term.tolist() == ["crane", "heron"]
    assert graph.resolve(ANIMALS, senses="context").senses.lengths().tolist() == [1] * 5
    assert np.array_equal(graph.embed(ANIMALS, senses="context")[0], graph.embed("crane.n.05"))


def test_context_is_refused_where_there_is_no_list(graph):
    with pytest.raises(InputError, match="all of its terms at once"):
        graph.related("crane", senses="context")
    with pytest.raises(InputError, match="use disambiguate"):
        graph.matrix(graph.texts(["a crane"]), senses="context")
    with pytest.raises(InputError, match="as a list"):
        graph.matrix(iter(ANIMALS), senses="context")


def test_the_weights_are_those_that_the_script_fits(graph, shared_data):
    from wngraph.jobs.senses.choice import weights

    for name in ("text", "list"):
        fitted = SCRIPT["fit"](graph, SCRIPT[f"{name}_cases"](graph, shared_data / "jobs"), False)
        assert fitted == pytest.approx(weights()[name], abs=0.02)


def test_the_command_takes_words_a_text_or_a_file(cli, tmp_path):
    assert "crane.n.05" in cli("disambiguate", *ANIMALS).stdout
    (tmp_path / "story.txt").write_text("We fished from the bank of the Xyzzy river.")
    done = cli("disambiguate", "--text", "story.txt", "--json")
    assert [row["key"] for row in json.loads(done.stdout)][1:3] == ["bank%1:17:01::", None]
    assert "3 of 4 words; 1 not found" in done.stderr
    (tmp_path / "list.csv").write_text("n;word\n1;crane\n2;heron\n3;stork\n")
    cli("disambiguate", "--list", "list.csv", "-o", "senses.csv")
    assert pd.read_csv(tmp_path / "senses.csv").name[0] == "crane.n.05"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give a text"),
        (["story.txt"], "put --text or --list"),
        (["a crane", "--column", "word"], "does not apply"),
    ],
)
def test_the_command_says_what_is_wrong(cli, arguments, message):
    assert message in cli("disambiguate", *arguments, status=2).stderr


def test_a_table_is_one_context_wherever_its_batches_fall(graph, cli, tmp_path):
    birds = ["heron,stork", "egret,ibis", "flamingo,plover"]
    rows = ["crane,tree", *["car,truck"] * (BATCH_CELLS // 2), *birds, "crane,tree"]
    (tmp_path / "pairs.csv").write_text("\n".join(["a,b", *rows]))
    cli("score", "pairs.csv", "--senses", "context", "-o", "scored.csv")
    scored = pd.read_csv(tmp_path / "scored.csv")
    assert graph.disambiguate(["crane", "tree", "car", "truck"]).name[0] == "crane.n.04"
    assert scored.lin_left.iloc[[0, -1]].tolist() == ["crane.n.05"] * 2


def test_a_matrix_takes_its_context_from_both_files(graph, cli, tmp_path):
    (tmp_path / "rows.txt").write_text("crane\ncar")
    (tmp_path / "columns.txt").write_text("heron\nstork\negret")
    cli("matrix", "rows.txt", "columns.txt", "--senses", "context", "-o", "matrix.npy")
    wanted = graph.similarity("crane.n.05", "heron.n.02")
    assert np.load(tmp_path / "matrix.npy")[0, 0] == wanted


def test_a_cluster_refuses_context():
    with pytest.raises(InputError, match="whole table"):
        cluster.for_workers({"senses": "context"})


def test_a_list_of_sentences_is_pointed_out(graph):
    with pytest.warns(UserWarning, match="one text at a time"):
        graph.disambiguate(["I went to the bank.", "The river is wide."])
