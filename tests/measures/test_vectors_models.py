"""gloss, gloss_bert and hybrid, on the real models."""

import os
import runpy
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from scipy.stats import spearmanr
from toy import toy_graph

import wngraph
from wngraph.evaluation.sets import fitting_sets, load
from wngraph.measures.hybrid import WEIGHTS, Parts
from wngraph.measures.vectors import models
from wngraph.measures.vectors.bert import Bert
from wngraph.measures.vectors.models import BERT, MINILM, PARAPHRASE

TERMS = ["hot", "warm", "cold", "dog", "dog.n.01", "quickly", "selfie", "smartphone"]


@pytest.fixture(scope="module", autouse=True)
def downloaded():
    try:
        for model in MINILM, PARAPHRASE, BERT:
            for name in model.hashes:
                models._fetched(model, name)
    except wngraph.DataError as error:
        pytest.skip(f"needs the text models: {error}")


def unit(vector):
    return vector / np.linalg.norm(vector)


def embedded(text, model=MINILM):
    """One text, with no batch and no cache."""
    tokenizer, network = models._loaded(model)
    return unit(network(np.array([tokenizer.encode(text).ids]))[0].mean(axis=0))


def test_our_bert_equals_onnx_runtime_on_the_same_weights():
    revision = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
    path = hf_hub_download(
        "sentence-transformers/all-MiniLM-L6-v2", "model.safetensors", revision=revision
    )
    tokenizer, theirs = models._loaded(MINILM)
    tokens = np.array([tokenizer.encode(text).ids for text in ("a dog barks", "the sea is calm")])
    assert tokens[:, [0, -1]].tolist() == [[101, 102]] * 2
    assert Bert(Path(path), layers=6)(tokens) == pytest.approx(theirs(tokens), abs=1e-4)


def test_gloss_weighs_senses_and_adds_the_word(any_graph):
    first, second = any_graph.senses("puppy")
    senses = [embedded(f"{', '.join(s.lemmas)}: {s.definition}") for s in (first, second)]
    weights = [(2 + 1) ** 0.5, ((0 + 1) / 2) ** 0.5]  # tagged twice, and never
    puppy = unit(unit(np.dot(weights, senses)) + embedded("puppy"))
    scores = any_graph.score("Puppy", [first, "selfie_stick"], measure="gloss")
    assert scores == pytest.approx([puppy @ senses[0], puppy @ embedded("selfie stick")], abs=2e-4)


def test_gloss_works_on_a_taxonomy():
    assert set(toy_graph().nearest("puppy", 2, measure="gloss").term) == {"dog", "canine"}


def test_gloss_bert_takes_the_best_pair_of_definitions(graph):
    a, b = ([embedded(s.definition, BERT) for s in graph.senses(w)] for w in ("puppy", "kitten"))
    score = graph.similarity("puppy", "kitten", measure="gloss_bert")
    assert score == pytest.approx(np.inner(a, b).max(), abs=2e-4)
    assert graph.similarity("car", "automobile", measure="gloss_bert") == 1


@pytest.mark.parametrize("measure", ["gloss", "hybrid"])
def test_every_route_gives_the_same_bits(graph, measure):
    matrix = graph.matrix(TERMS, measure=measure)
    assert (matrix == matrix.T).all() and (np.diag(matrix) == 1).all()
    left, right = np.repeat(TERMS, len(TERMS)), np.tile(TERMS, len(TERMS))
    assert (graph.score(left, right, measure=measure) == matrix.ravel()).all()
    assert graph.similarity("hot", "selfie", measure=measure) == matrix[0, TERMS.index("selfie")]
    assert graph.score([], [], measure=measure).shape == (0,)
    assert graph.matrix([], TERMS, measure=measure).shape == (0, len(TERMS))


def test_hybrid_is_made_of_its_parts(any_graph):
    def text(a, b):
        bare = embedded(a, PARAPHRASE) @ embedded(b, PARAPHRASE)
        return 0.6 * any_graph.similarity(a, b, measure="gloss") + 0.4 * bare

    explained = any_graph.explain("hot", "cold", measure="hybrid")
    embedding, words, opposition = (explained.facts[part] for part in Parts._fields)
    assert embedding == any_graph.similarity("hot", "cold", measure="embedding")
    assert words == pytest.approx(text("hot", "cold"), abs=0.005)
    walk = any_graph.explain("hot", "cold", measure="walk")
    assert opposition == pytest.approx(walk.facts["opposition"], abs=0.05)
    shortfall = np.dot(WEIGHTS[:3], [1 - embedding, 1 - words, opposition])
    assert explained.score == pytest.approx(1 - shortfall)
    score = any_graph.similarity("selfie", "photo", measure="hybrid")
    expected = WEIGHTS.slope * text("selfie", "photo") + WEIGHTS.offset
    assert score == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("options", [{"senses": "first"}, {"within": "attribute.n.02"}])
def test_hybrid_on_narrowed_senses_does_not_depend_on_the_batch(graph, options):
    words = ["heat", "cold", "light", "dark", "weight"]
    matrix = graph.matrix(words, measure="hybrid", **options)
    assert (matrix != graph.matrix(words, measure="hybrid")).any()
    singly = [[graph.similarity(a, b, measure="hybrid", **options) for b in words] for a in words]
    assert matrix.tolist() == singly


def test_hybrid_asks_the_models_about_a_term_once(monkeypatch):
    graph = wngraph.open()
    expected = [graph.similarity("hot", term, measure="hybrid") for term in TERMS]
    monkeypatch.setattr(models.Model, "embed", None)
    assert graph.score("hot", TERMS, measure="hybrid").tolist() == expected


def test_blanks_and_mistyped_synsets_are_not_scored_as_text(graph):
    terms = ["", None, "dog.n.99", "n99999999", "dog%1:05:99::", "x" * 100_000, "\ud800 [SEP]"]
    table = graph.compare("dog", terms[:-1], measures=["hybrid"])
    assert table.status.tolist() == ["right not found"] * 5 + ["ok"]
    assert 0 <= graph.similarity("dog", terms[-1], measure="hybrid") <= 1


@pytest.mark.parametrize("query", ["quickly", "speedishly"])
def test_nearest_equals_scoring_every_candidate(graph, query):
    words = [s.lemmas[0] for s in graph.synsets(pos="r")[:600] if s.lemmas[0] != query]
    words.append("quickishly")
    found = graph.nearest(query, 5, among=words, measure="hybrid", pos="r")
    scores = graph.score(query, words, measure="hybrid", pos="r")
    assert found.hybrid.tolist() == sorted(scores, reverse=True)[:5]


def test_a_text_is_embedded_once(monkeypatch, tmp_path):
    monkeypatch.setattr(models, "home", lambda: tmp_path)
    first = MINILM.embed(["a dog", "a cat", "a dog"], 2)
    monkeypatch.setattr(models, "_loaded", None)
    assert (MINILM.embed(["a cat", "a dog"], 1) == first[1:]).all()
    next(tmp_path.glob("cache/*")).write_text("damaged" * 100)
    with pytest.raises(wngraph.DataError, match="Delete that file"):
        MINILM.embed(["a cat"], 1)


def test_no_network_is_needed_after_first_use(cli):
    word = f"new{os.urandom(6).hex()}"
    assert (
        "hybrid" in cli("compare", "dog", word, "-m", "hybrid", env={"HF_HUB_OFFLINE": "1"}).stdout
    )


def test_a_missing_model_gives_the_command_to_run(cli, tmp_path):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    done = cli("compare", "dog", "a word never embedded", "-m", "gloss", env=offline, status=2)
    assert "run: hf download Xenova/all-MiniLM-L6-v2" in done.stderr


def test_a_missing_extra_gives_the_command_to_run(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(wngraph.MissingExtraError, match=r"pip install .*vectors"):
        replace(MINILM).embed(["a word never embedded"], 1)


def test_a_model_with_the_wrong_hash_is_refused():
    with pytest.raises(wngraph.DataError, match="wrong hash"):
        models._fetched(replace(MINILM, hashes={"tokenizer.json": "0"}), "tokenizer.json")


def test_the_script_reproduces_the_weights(graph, judgement_files):
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "fit_hybrid.py"))
    observed = script["observe"](graph, fitting_sets())
    assert script["fit"](*observed) == pytest.approx(WEIGHTS, abs=0.011)
    assert script["cross_validate"](*observed) == pytest.approx([0.776, 0.883, 0.820], abs=0.005)


@pytest.mark.parametrize(
    ("name", "least"), [("simlex-999", 0.76), ("simverb-test", 0.735), ("card-660", 0.48)]
)
def test_agreement_with_people(graph, judgement_files, name, least):
    pairs = load(name)
    scores = graph.score(pairs.left, pairs.right, pos=pairs.pos, measure="hybrid")
    assert spearmanr(scores, pairs.human).statistic >= least
