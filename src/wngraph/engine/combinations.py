"""The ways to make one score for two sets from the scores of their members."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from wngraph._base.arrays import Array
from wngraph.engine.scorer import Measure
from wngraph.errors import InputError

WUPS_THRESHOLD = 0.9
_WUPS_PENALTY = 0.1


class Combination(NamedTuple):
    """Each member gets a value from its scores with the other set, and the values are pooled.

    That is done in each direction. ``join(forth, back, weight_a, weight_b)`` makes the score from
    the two results and the two sets' total weights.
    """

    name: str
    summary: str
    join: Callable[[Array, Array, Array, Array], Array]
    rescale: Callable[[Array], Array] | None = None  # applied to the members' values
    best_match: bool = True  # a member's value is its best score, and not their weighted sum
    best_member: bool = False  # the values are pooled by their best, and not their weighted sum


def _mean_of_means(forth: Array, back: Array, weight_a: Array, weight_b: Array) -> Array:
    return (forth / weight_a + back / weight_b) / 2


def _greater(forth: Array, back: Array, _weight_a: Array, _weight_b: Array) -> Array:
    return np.maximum(forth, back)


def _mean_of_pairs(forth: Array, back: Array, weight_a: Array, weight_b: Array) -> Array:
    return (forth + back) / (2 * (weight_a * weight_b))


def _lesser_product(forth: Array, back: Array, _weight_a: Array, _weight_b: Array) -> Array:
    return np.exp(np.minimum(forth, back))


def _penalised_logs(threshold: float, scores: Array) -> Array:
    """Logarithms, so that their sum stands for a product."""
    with np.errstate(divide="ignore"):
        return np.log(np.where(scores < threshold, _WUPS_PENALTY * scores.clip(0), scores))


@lru_cache(maxsize=16)
def wups(threshold: float) -> Combination:
    """WUPS: the lesser of the two directions' products of best matches.

    Malinowski and Fritz (2014), "A multi-world approach to question answering about real-world
    scenes based on uncertain input", NIPS.
    """
    summary = (
        "WUPS: the lesser of the two directions' products of best matches. "
        f"A match below {threshold:g} counts a tenth of its score."
    )
    return Combination("wups", summary, _lesser_product, partial(_penalised_logs, threshold))


BMA = Combination(
    "bma", "Best-match average: the mean of the two directions' mean best match.", _mean_of_means
)
MAX = Combination("max", "The best score of any two members.", _greater, best_member=True)
MEAN = Combination("mean", "The mean over all pairs of members.", _mean_of_pairs, best_match=False)
COMBINATIONS = {each.name: each for each in (BMA, MAX, MEAN, wups(WUPS_THRESHOLD))}


def as_combination(combine: Any, threshold: Any, measure: Measure) -> Combination:
    """The combination that the options ``combine`` and ``threshold`` name."""
    if combine != "wups":
        if threshold is not None:
            raise InputError("threshold is only for combine='wups'.")
        return combine if isinstance(combine, Combination) else COMBINATIONS[combine or "bma"]
    if measure.is_distance or measure.high != 1:
        raise InputError(f"wups needs a similarity of at most 1, such as wup, not {measure.name}.")
    if threshold is None:
        return COMBINATIONS["wups"]
    if not (isinstance(threshold, int | float | np.number) and 0 <= threshold <= 1):
        raise InputError(f"threshold is a number from 0 to 1, not {threshold!r}.")
    return wups(float(threshold))
