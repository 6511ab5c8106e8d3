"""Texts as weighted sets of words."""

import io
import pickle
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wngraph
from wngraph.engine.alignment import CHANCE, SHARED_WORD
from wngraph.errors import InputError, UnscoredWarning

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts/fit_texts.py"))
SENTENCES = [
    "A kid eats ice cream at the dining table in Xyzzyville.",
    "Two children were not eating icecream in Xyzyville",
    "Stocks fell 1,200 points.",
    "The table has 2 legs.",
    "To be, or what?",
]


def words(graph, text):
    return graph.texts(text).to_dict()[text]


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("The dog's ice-creams melted, and the dogs left.", ["dog", "ice cream", "melt", "leave"]),
        ("ice, cream", ["ice", "cream"]),
        ("He gave up on New York City.", ["give up", "new york city"]),
        ("Three of 1,200 won 2.5 points", ["3", "1200", "win", "2.5", "point"]),
        ("I don’t like it", ["not", "like"]),
        ("It is what it is", ["it", "be", "what"]),
        ("Cafe\u0301 Zoë", ["café", "zoë"]),
    ],
)
def test_a_text_becomes_the_words_that_count(any_graph, text, members):
    assert list(words(any_graph, text)) == members


def test_a_compound_does_not_run_from_one_text_into_the_next(graph):
    assert graph.texts(["ice", "cream"]).vocabulary.terms.tolist() == ["cream", "ice"]


def test_rare_words_weigh_most(graph):
    weights = words(graph, "People say aardvark")
    assert weights["say"] < weights["people"] < weights["aardvark"]


def test_the_score_is_the_weighted_mean_of_the_best_matches(graph):
    a, b = "Xyzzy's dog", "The cat of Xyzzy"
    match = (graph.similarity("dog", "cat", measure="embedding") - CHANCE) / (1 - CHANCE)
    forth, back = (np.array(list(words(graph, text).values())) for text in (a, b))
    wanted = (np.average([1, match], weights=forth) + np.average([match, 1], weights=back)) / 2
    assert graph.similarity(graph.texts(a), graph.texts(b)) == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("a", "b", "match"),
    [
        ("Xyzzy", "xyzzy", 1),
        ("12", "twelve", 1),
        ("12", "13", CHANCE),
        ("123456", "123457", CHANCE),
        ("elephant", "elephent", 7 / 8),
        ("Xyzzy", "Plugh", CHANCE),
        ("white horse", "horse", SHARED_WORD),
    ],
)
def test_names_numbers_and_slips_match_by_spelling(graph, a, b, match):
    wanted = (match - CHANCE) / (1 - CHANCE)
    assert graph.similarity(graph.texts(a), graph.texts(b)) == pytest.approx(wanted)


@pytest.mark.parametrize("measure", [None, "wup", "res", "hybrid"])
def test_a_score_depends_neither_on_the_batch_nor_on_the_call(graph, measure):
    texts = graph.texts(SENTENCES)
    matrix = graph.matrix(texts, measure=measure)
    i, j = np.indices(matrix.shape).reshape(2, -1)
    assert graph.score(texts[i], texts[j], measure=measure) == pytest.approx(matrix.ravel())
    assert graph.matrix(texts[:2], texts, measure=measure) == pytest.approx(matrix[:2])
    alone = graph.similarity(*map(graph.texts, SENTENCES[:2]), measure=measure)
    assert alone == pytest.approx(matrix[0, 1])
    assert matrix[0, 1] > matrix[0, 2]


def test_both_stores_give_the_same_scores(graph, neo4j_graph):
    here, there = (g.matrix(g.texts(SENTENCES), measure="wup") for g in (graph, neo4j_graph))
    assert np.array_equal(here, there)


def test_hybrid_also_reads_the_order_of_the_words(graph):
    pair = graph.texts("The dog bit the man."), graph.texts("The man bit the dog.")
    assert graph.similarity(*pair) == pytest.approx(1)
    explanation = graph.explain(*pair, measure="hybrid")
    assert explanation.facts["text model"] < explanation.score < 1


def test_explain_shows_which_words_were_aligned(graph):
    explanation = graph.explain(*graph.texts(SENTENCES[:2]))
    matches = {each.member: each.match for each in explanation.matches}
    assert [matches[word] for word in ("kid", "xyzzyville", "not")] == ["child", "xyzyville", None]


def test_beside_texts_a_string_is_a_text(graph):
    texts = graph.texts(dict(enumerate(SENTENCES)))
    assert graph.nearest("Share prices dropped", 1, among=texts).term[0] == 2
    assert np.array_equal(graph.score(texts, SENTENCES[::-1]), graph.score(texts, texts[::-1]))


def test_a_text_with_no_words_has_no_score(graph):
    texts = graph.texts(pd.Series(["a dog", None, "", "?!"]))
    with pytest.warns(UnscoredWarning, match="3 of 4"):
        assert np.isnan(graph.score(texts, texts)).tolist() == [False, True, True, True]
    assert len(graph.texts([])) == 0


def test_texts_can_be_sent_to_another_process(graph):
    texts = graph.texts(SENTENCES)
    assert np.array_equal(graph.matrix(pickle.loads(pickle.dumps(texts))), graph.matrix(texts))


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ([["a", "dog"]], {}, "graph.sets"),
        (pd.DataFrame({"text": ["a dog"]}), {}, "one list or column"),
        (["un perro"], {"lang": "spa"}, "own language"),
    ],
)
def test_what_is_no_text_is_refused(graph, source, options, message):
    with pytest.raises(InputError, match=message):
        graph.texts(source, **options)


def test_the_default_agrees_with_people_on_sts_2014(graph, shared_data):
    pairs = SCRIPT["rated_pairs"](shared_data / "jobs/sts-2014")
    assert float(SCRIPT["agreement"](graph, pairs, None).split()[0]) > 0.75


def test_texts_take_no_other_language(graph):
    with pytest.raises(InputError, match="own language"):
        graph.matrix(graph.texts(SENTENCES), lang="spa")


def test_evaluate_scores_sentences_as_texts(graph):
    rows = [
        (SENTENCES[0], other, rating)
        for other, rating in zip(SENTENCES[1:], [4, 0, 2, 1], strict=True)
    ]
    found = wngraph.evaluate(sets={"mine": rows}, resamples=0).correlations
    scores = graph.score(graph.texts(SENTENCES[0]), graph.texts(SENTENCES[1:]))
    assert found[["measure", "covered"]].to_numpy().tolist() == [["embedding", 4]]
    assert found.pearson.item() == pytest.approx(np.corrcoef(scores, [4, 0, 2, 1])[0, 1])


def test_the_commands_take_sentences(graph, cli, tmp_path):
    wanted = graph.matrix(graph.texts(SENTENCES))
    pairs = pd.DataFrame({"id": range(5), "claim": SENTENCES, "reply": SENTENCES[::-1]})
    pairs.to_csv(tmp_path / "pairs.csv", index=False)
    scored = pd.read_csv(io.StringIO(cli("score", "pairs.csv", "--text").stdout))
    assert scored.embedding.tolist() == pytest.approx(np.fliplr(wanted).diagonal())
    (tmp_path / "lines.txt").write_text("\n".join(SENTENCES))
    cli("matrix", "lines.txt", "--text", "-o", "matrix.npy")
    assert np.load(tmp_path / "matrix.npy") == pytest.approx(wanted)
    assert "xyzyville" in cli("explain", "--text", *SENTENCES[:2]).stdout


def test_a_subject_and_its_verb_are_no_compound(graph):
    texts = graph.texts(["The cat sleeps.", "A cat sleep.", "Two ice creams."]).to_dict()
    assert list(map(list, texts.values())) == [["cat", "sleep"], ["cat sleep"], ["2", "ice cream"]]
