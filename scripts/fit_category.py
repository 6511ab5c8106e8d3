"""Fit the constants of the measure category to the odd rows of THINGS, or report the even rows.

    python scripts/fit_category.py things_concepts.tsv
    python scripts/fit_category.py things_concepts.tsv --report

The task is to place each word of THINGS (Hebart et al. 2019) as raters did, given only the names
of the categories that have 20 or more members.
"""

import sys
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import softmax

import wngraph
from wngraph.measures import category

TRIALS = {"_TYPICAL": (500, 4000), "_NEAREST": (1, 10)}
FOLDS = 5
STRAY = 0.03  # the share of words that are taken to be in any category, whatever they mean


def halves(path):
    """The names of the categories, and the word and category of the odd and of the even rows."""
    things = pd.read_csv(path, sep="\t", index_col="Word", keep_default_na=False)
    rated = things["Bottom-up Category (Human Raters)"]
    names = sorted(rated[rated != ""].value_counts().loc[lambda counts: counts >= 20].index)
    return names, *(half[half.isin(names)] for half in (rated.iloc[::2], rated.iloc[1::2]))


def features(graph, words, names):
    """The walk, cosine and is-a of each word and category."""
    parts = []
    for walk, cosine, is_a in np.eye(3):
        with patch.multiple(category, _WALK=walk, _COSINE=cosine, _IS_A=is_a):
            parts.append(graph.matrix(words, names, measure="category", phrases="head"))
    return np.nan_to_num(np.stack(parts, axis=-1))


def loss(scores, right):
    chances = softmax(scores, axis=1)[np.arange(len(right)), right]
    return -np.log((1 - STRAY) * chances + STRAY / scores.shape[1]).mean()


def fitted(parts, right):
    return minimize(lambda weights: loss(parts @ weights, right), np.full(3, 5.0)).x


def cross_validated(parts, right):
    scores = np.empty(parts.shape[:2])
    for fold in range(FOLDS):
        held = np.arange(len(right)) % FOLDS == fold
        scores[held] = parts[held] @ fitted(parts[~held], right[~held])
    weights, placed = fitted(parts, right), (scores.argmax(axis=1) == right).mean()
    return f"{placed:.3f}, loss {loss(scores, right):.3f}, {(weights / weights.sum()).round(2)}"


if __name__ == "__main__":
    graph, (names, odd, even) = wngraph.open(), halves(sys.argv[1])
    if "--report" in sys.argv:
        for title, half in (("odd", odd), ("even", even)):
            found = graph.match(half.index.tolist(), {name: [] for name in names})
            right = found.match.to_numpy() == half.to_numpy()
            print(f"{title} rows: {right.sum()} of {len(right)}, {right.mean():.1%}")
    else:
        words, right = odd.index.tolist(), np.searchsorted(names, odd.tolist())
        print("as they are:", cross_validated(features(graph, words, names), right))
        for name, values in TRIALS.items():
            for value in values:
                with patch.object(category, name, value):
                    print(name, value, cross_validated(features(graph, words, names), right))
