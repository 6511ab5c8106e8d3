"""Weighs the evidence for each sense into a probability."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import numpy as np

from wngraph._base.arrays import Floats, Ints
from wngraph.jobs.senses import evidence, model
from wngraph.jobs.senses.evidence import Evidence, Passage
from wngraph.stores.base import Store
from wngraph.terms.resolved import Resolved
from wngraph.terms.tagged import tagged

# As context for the others, a word stands for all its senses, in shares that these weights give.
_USUAL = {"tag count": 0.5, "first lemma": 0.5, "mentions": 0.3, "lacks capital": -2}
_FITTING = {"kin": 1, "closest kin": 0.5, "topic": 1.0, "same part of speech": 1}
_SECTION = 600  # words that are judged together, which keeps time in proportion to length
_MARGIN = 20  # and the words on either side that are only their context


@cache
def weights() -> dict[str, dict[str, float]]:
    """For each setting, the weight of each kind of evidence, from scripts/fit_senses.py."""
    return json.loads((files(__package__) / "weights.json").read_text("utf-8"))


def setting(*, running: bool, with_model: bool) -> str:
    return ("text" if running else "list") + (" with model" if with_model else "")


def probabilities(
    store: Store, terms: Resolved, passage: Passage | None, with_model: bool, workers: int | None
) -> Floats:
    """The probability of each sense of terms that all have one. With no passage they are a list."""
    chosen = weights()[setting(running=passage is not None, with_model=with_model)]
    sections = all_evidence(store, terms, passage, with_model, workers)
    scores = np.concatenate([_weighed(found, chosen) for found in sections])
    return softmax(scores, terms.senses.starts)


def all_evidence(
    store: Store, terms: Resolved, passage: Passage | None, with_model: bool, workers: int | None
) -> Iterator[Evidence]:
    """The evidence for a list, or for one section after another of a passage."""
    if passage is None:
        yield _evidence(store, terms, None, with_model, workers)
        return
    count = -(-len(terms) // _SECTION)
    for number in range(count):
        first, last = (len(terms) * n // count for n in (number, number + 1))
        rows = slice(max(0, first - _MARGIN), min(len(terms), last + _MARGIN))
        places = passage.places[rows]
        start = max(0, places[0] - _MARGIN)
        typed = passage.typed[start : places[-1] + _MARGIN]
        section = Passage(typed, places - start, passage.is_content[rows])
        found = _evidence(store, terms[rows], section, with_model, workers)
        own = slice(*terms.senses.starts[[first, last]] - terms.senses.starts[rows.start])
        yield {name: column[own] for name, column in found.items()}


def softmax(scores: Floats, starts: Ints) -> Floats:
    """Probabilities that sum to 1 in each run."""
    lengths = np.diff(starts)
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts[:-1]), lengths))
    return odds / np.repeat(np.add.reduceat(odds, starts[:-1]), lengths)


def _evidence(
    store: Store, terms: Resolved, passage: Passage | None, with_model: bool, workers: int | None
) -> Evidence:
    tags = tagged(store, terms)
    found = evidence.familiarity(store, terms, tags)
    prior = softmax(_weighed(found, _USUAL), terms.senses.starts)
    if passage is None:
        # A second round lets the words that the first has settled decide the rest.
        found |= evidence.in_list(store, terms, prior)
        settled = softmax(_weighed(found, _USUAL | _FITTING), terms.senses.starts)
        found |= evidence.in_list(store, terms, settled)
        return found | (model.in_list(store, terms, workers) if with_model else {})
    found |= evidence.in_passage(store, terms, tags, prior, passage)
    return found | (model.in_passage(store, terms, passage, workers) if with_model else {})


def _weighed(found: Evidence, by_name: dict[str, float]) -> Floats:
    return np.sum([weight * found[name] for name, weight in by_name.items()], axis=0)
