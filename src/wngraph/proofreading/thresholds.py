"""The score at which a measure calls two nouns related, calibrated on RG-65."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from wngraph.errors import DataError, InputError
from wngraph.measures import as_measure, names
from wngraph.proofreading.relations import Relations

_RATED_HIGH = 2.0  # no pair of RG-65 is rated between 1.82 and 2.37
_BY_DEFINITION = {"hso": 1.0}  # its least score above 0, which stands for unrelated


@cache
def fitted() -> dict[str, Any]:
    """The constants that scripts/fit_proofreader.py writes."""
    return json.loads((files(__package__) / "fitted.json").read_text("utf-8"))


def threshold(relations: Relations, data_dir: Any = None) -> float:
    """The threshold that comes with wngraph for this set-up, or else one calibrated now."""
    measure, info = relations.job.measure, relations.job.store.info
    built_in = measure.name in names() and as_measure(measure.name) is measure
    if built_in and info.version == "3.0" and set_up(relations) in fitted()["thresholds"]:
        return fitted()["thresholds"][set_up(relations)]
    try:
        return calibrate(relations, data_dir)
    except DataError as error:
        raise DataError(
            f"{measure.name} needs a threshold here: give one, or have it calibrated "
            f"on RG-65. {error}"
        ) from None


def set_up(relations: Relations) -> str:
    """The measure's name, with that of its information content if it uses one."""
    job = relations.job
    if not job.measure.uses_ic:
        return job.measure.name
    return f"{job.measure.name} {job.options['ic'] or job.store.info.default_ic}"


def calibrate(relations: Relations, data_dir: Any = None) -> float:
    from wngraph.evaluation.sets import load
    from wngraph.evaluation.statistics import best_cut

    if relations.job.measure.name in _BY_DEFINITION:
        return _BY_DEFINITION[relations.job.measure.name]
    rg = load("rg-65", data_dir)
    left, right = (relations.resolve(side.tolist()) for side in (rg.left, rg.right))
    scores = relations.job.scorer.scores(left, right, 1)
    scored = np.isfinite(scores)
    if len(set(scores[scored])) < 2:
        raise InputError(f"{relations.job.measure.name} does not tell RG-65's pairs apart.")
    cut = best_cut(relations.sign * scores[scored], rg.human[scored] > _RATED_HIGH)
    return relations.sign * cut
