"""Fit the weights of the measure hybrid, and cross-validate them.

    python scripts/fit_hybrid.py [FOLDER OF JUDGEMENT SETS]

It uses SimVerb dev, RG-65 and WS-353-sim, less every pair of a test set.
"""

import sys

import numpy as np
from scipy.stats import spearmanr

import wngraph
from wngraph.evaluation.sets import fitting_sets
from wngraph.measures.hybrid import HybridScorer, Parts, Weights, combined
from wngraph.terms.options import checked

FOLDS, REPEATS = 10, 5
SPAN = 0.8  # the weight of the two cosines together, which leaves room below for opposites


def observe(graph, sets):
    """For each pair: its parts, its text cosines with senses hidden, its rating and its set."""
    scorer = HybridScorer(graph.store, checked({}))
    blocks = []
    for number, pairs in enumerate(sets):
        a, b = (graph.resolve(side, pos=pairs.pos) for side in (pairs.left, pairs.right))
        bare_a, bare_b = (side.keep(np.zeros(len(side.senses.values), bool)) for side in (a, b))
        hidden = [(a, bare_b), (bare_a, b), (bare_a, bare_b)]
        columns = [
            *scorer.parts(a, b, None),
            *(scorer.parts(*sides, None).text for sides in hidden),
            10 * pairs.human / pairs.scale[1],
            np.full(len(pairs), number),
        ]
        blocks.append(np.array(columns)[:, a.found & b.found])
    table = np.hstack(blocks)
    return table[:3], table[3:6], table[6], table[7].astype(int)


def fit(parts, hidden, ratings, origins):
    """Least squares, with an intercept for each set because each has its own raters."""
    design = np.column_stack([*parts, np.eye(origins.max() + 1)[origins]])
    embedding, text, opposition, *intercepts = np.linalg.lstsq(design, ratings)[0]
    scale = SPAN / (embedding + text)
    targets = 1 - SPAN + scale * (ratings - np.array(intercepts)[origins])
    slope, offset = np.polyfit(hidden.ravel(), np.tile(targets, len(hidden)), 1)
    weights = scale * embedding, scale * text, -scale * opposition, slope, offset
    return Weights(*(round(float(weight), 2) for weight in weights))


def cross_validate(*observed):
    """Spearman's correlation on each set, of scores whose weights never saw the pair."""
    parts, _, ratings, origins = observed
    rounds = []
    for seed in range(REPEATS):
        folds = np.random.default_rng(seed).permutation(len(ratings)) % FOLDS
        scores = np.empty(len(ratings))
        for held in folds == np.arange(FOLDS)[:, None]:
            weights = fit(*(columns[..., ~held] for columns in observed))
            scores[held] = combined(Parts(*parts[:, held]), weights)
        members = origins == np.unique(origins)[:, None]
        rounds.append([spearmanr(scores[rows], ratings[rows]).statistic for rows in members])
    return np.mean(rounds, axis=0)


if __name__ == "__main__":
    sets = fitting_sets(*sys.argv[1:2])
    observed = observe(wngraph.open(), sets)
    print(fit(*observed))
    for pairs, correlation in zip(sets, cross_validate(*observed), strict=True):
        print(f"{pairs.name}: {correlation:.3f}")
