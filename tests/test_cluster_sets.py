"""Sets and texts in the columns of a Dask DataFrame."""

import dask.dataframe as dd
import pandas as pd
from numpy.testing import assert_allclose

from wngraph import cluster


def test_sets_score_as_they_do_in_one_process(graph):
    rows = {"a": [["dog", "cat"], ["car"], ["saw", "axe"]], "b": ["wolf|lion", "bus|van", "hammer"]}
    frame = pd.DataFrame(rows, index=[5, 7, 9])
    lazy, a, b = dd.from_pandas(frame, 2), graph.sets(frame.a), graph.sets(frame.b)
    scores = cluster.score(graph, lazy.a, lazy.b, sets=True, ic=b).compute(scheduler="sync")
    assert scores.index.tolist() == [5, 7, 9]
    assert_allclose(scores, graph.score(a, b, ic=b))
    table = cluster.compare(graph, lazy.a, b[0], combine="wups").compute(scheduler="sync")
    assert_allclose(table.wup, graph.score(a, b[0], combine="wups"))


def test_texts_score_as_they_do_in_one_process(graph):
    frame = pd.DataFrame({"a": ["A man eats.", "Stocks fell."]})
    lazy = dd.from_pandas(frame, 2)
    scores = cluster.score(graph, lazy.a, "Boys are eating", text=True).compute(scheduler="sync")
    assert_allclose(scores, graph.score(graph.texts(frame.a), graph.texts("Boys are eating")))
