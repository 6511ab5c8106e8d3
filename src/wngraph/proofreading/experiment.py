"""The malapropism experiment of Budanitsky and Hirst (2006), section 5."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Floats
from wngraph.errors import InputError
from wngraph.proofreading.articles import Article
from wngraph.proofreading.findings import Detector
from wngraph.proofreading.nouns import Nouns
from wngraph.proofreading.planting import DRAWS, WORDS_FOR_AN_ERROR, Planted, plant
from wngraph.proofreading.relations import Memory

STAGES = ("suspicion", "detection")
METRICS = ("precision", "recall", "f")
RESAMPLES = 2_000
_ERRORS, _SUSPECTS, _TRUE_SUSPECTS, _ALARMS, _TRUE_ALARMS, _CORRECTED = range(6)


class Trial(NamedTuple):
    """An article as written, and copies of it with errors, for each way of drawing them."""

    article: Article
    copies: dict[str, list[list[Planted]]]


def trials(
    articles: Iterable[Article], nouns: Nouns, errors: int, seed: int, draws: Sequence[str] = DRAWS
) -> list[Trial]:
    """Plant at least this many errors, in articles taken in random order.

    If there are too few articles, every one is copied as often as it takes.
    """

    def copy(number: int, draw: str, turn: int) -> list[Planted]:
        random = np.random.default_rng([seed, number, turn])
        return [plant(section, nouns, draw, random) for section in pool[number]]

    pool = [a for a in articles if any(len(section) >= WORDS_FOR_AN_ERROR for section in a)]
    chosen, planted = [], 0
    for number in np.random.default_rng(seed).permutation(len(pool)).tolist():
        if planted < errors and (n := sum(len(p.intended) for p in copy(number, draws[0], 0))):
            chosen.append(number)
            planted += n
    if not chosen:
        raise InputError(
            f"No text has room for an error: that takes {WORDS_FOR_AN_ERROR} words of English, "
            "with a noun among them."
        )
    turns = range(-(-errors // planted))
    return [
        Trial(pool[number], {draw: [copy(number, draw, turn) for turn in turns] for draw in draws})
        for number in sorted(chosen)
    ]


def results(
    planted: Sequence[Trial], detectors: Mapping[tuple[str, str], Detector], seed: int
) -> list[dict[str, Any]]:
    """One row for each measure, scope and draw, with 95% intervals from resampling the articles."""
    from tqdm import tqdm

    draws, turns = planted[0].copies, len(next(iter(planted[0].copies.values())))
    size = len(planted)
    counts = {(*key, draw): np.zeros((size, turns, 6), int) for key in detectors for draw in draws}
    clean = {key: np.zeros(size, int) for key in detectors}
    for number, trial in enumerate(tqdm(planted, unit=" articles", disable=None, leave=False)):
        for part, section in enumerate(trial.article):
            memories: defaultdict[str, Memory] = defaultdict(Memory)
            for (measure, scope), detector in detectors.items():
                detector.relations.memory = memories[measure]
                clean[measure, scope][number] += len(detector.judge(section).alarms)
                for draw, copies in trial.copies.items():
                    tallies = [_tally(detector, copy[part]) for copy in copies]
                    counts[measure, scope, draw][number] += tallies
                detector.relations.memory = None

    resampled = np.random.default_rng(seed).multinomial(size, [1 / size] * size, RESAMPLES)
    weights = np.vstack([np.ones(size), resampled])  # the first row is the sample itself
    words = np.array([sum(map(len, trial.article)) for trial in planted])
    rows = []
    for (measure, scope, draw), counted in counts.items():
        totals = counted.sum(axis=(0, 1)).tolist()
        row: dict[str, Any] = {"measure": measure, "scope": scope, "draw": draw}
        row |= {"threshold": detectors[measure, scope].threshold, "articles": size}
        row |= {"words": int(words.sum()), "errors": totals[_ERRORS]}
        figures = estimates(counted, weights)
        figures["false_alarms"] = 1000 * _ratio(weights @ clean[measure, scope], weights @ words)
        for name, values in figures.items():
            low, high = np.quantile(values[1:], [0.025, 0.975]) if size > 1 else (np.nan, np.nan)
            row |= {name: float(values[0]), f"{name}_low": float(low), f"{name}_high": float(high)}
        rows.append(row)
    return rows


def estimates(tallies: Array, weights: Floats) -> dict[str, Floats]:
    """Each figure for each weighting of the articles. Tallies are by article, copy and kind.

    As in the paper, a figure is the mean of the articles' own. Pooled ones divide total counts.
    """
    figures = {}
    for stage, raised, true in zip(
        STAGES, (_SUSPECTS, _ALARMS), (_TRUE_SUSPECTS, _TRUE_ALARMS), strict=True
    ):
        each = _metrics(*(tallies[..., kind] for kind in (true, raised, _ERRORS)))
        for metric, values in zip(METRICS, each, strict=True):
            figures[f"{stage}_{metric}"] = weights @ values.mean(axis=1) / weights.sum(axis=1)
    totals = (weights @ tallies.sum(axis=1)).T
    pooled = _metrics(totals[_TRUE_ALARMS], totals[_ALARMS], totals[_ERRORS])
    figures |= {f"pooled_{name}": values for name, values in zip(METRICS, pooled, strict=True)}
    figures["corrected"] = _ratio(totals[_CORRECTED], totals[_TRUE_ALARMS])
    return figures


def _metrics(true: Array, raised: Array, errors: Array) -> tuple[Floats, Floats, Floats]:
    return _ratio(true, raised), _ratio(true, errors), _ratio(2 * true, raised + errors)


def _ratio(above: Array, below: Array) -> Floats:
    """Counts divided, with 0 for 0/0."""
    return above / np.maximum(below, 1)


def _tally(detector: Detector, planted: Planted) -> tuple[int, ...]:
    verdict, intended = detector.judge(planted.section), planted.intended
    return (
        len(intended),
        len(verdict.suspects),
        sum(place in intended for place in verdict.suspects),
        len(verdict.alarms),
        sum(alarm.place in intended for alarm in verdict.alarms),
        sum(intended.get(alarm.place) == alarm.suggestion for alarm in verdict.alarms),
    )
