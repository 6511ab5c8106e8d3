import numpy as np
import pytest


def test_a_number_matches_only_itself_although_the_model_knows_it(graph):
    pair = graph.texts("12 cats"), graph.texts("thirteen cats")
    matches = graph.explain(*pair, measure="hybrid").matches
    assert {each.member: each.score for each in matches} == {"12": 0, "13": 0, "cat": 1}


def test_texts_that_disagree_on_a_number_are_less_alike(graph):
    texts = graph.texts([f"{count} hurt in a bus crash" for count in ("5", "five", "Many", "40")])
    matrix = graph.matrix(texts, measure="hybrid")
    i, j = np.indices(matrix.shape).reshape(2, -1)
    assert graph.score(texts[i], texts[j], measure="hybrid") == pytest.approx(matrix.ravel())
    assert matrix[0, 0] == pytest.approx(1)
    assert matrix[0, 1] > matrix[0, 2] > matrix[0, 3]
    assert graph.explain(texts[0], texts[3], measure="hybrid").facts["text model"] <= 0.8
