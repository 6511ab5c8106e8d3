"""Judgement sets with every measure's scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from tqdm import tqdm

from wngraph._base.arrays import Floats, starts_of
from wngraph._base.home import say
from wngraph.errors import DataError, MissingExtraError
from wngraph.evaluation.entries import Entry
from wngraph.evaluation.judgements import Judgements, distinct_pairs
from wngraph.evaluation.statistics import (
    Estimate,
    correlation,
    estimates,
    filled,
    rounded_for_ranks,
)
from wngraph.graph import Graph


@dataclass(frozen=True, eq=False)
class ScoredSet:
    pairs: Judgements
    entries: Sequence[Entry]
    scores: dict[str, Floats]  # by label, as the measure gave them
    resamples: int
    seed: int

    @cached_property
    def covered(self) -> dict[str, Floats]:
        """The scores as they are correlated: higher is closer, and NaN is left out."""
        return {e.label: rounded_for_ranks(e.sign * self.scores[e.label]) for e in self.entries}

    @cached_property
    def whole(self) -> dict[str, Floats]:
        """The same with a score for every pair. Measures are compared on these."""
        return {label: filled(scores) for label, scores in self.covered.items()}

    @cached_property
    def spearman(self) -> dict[str, float]:
        """On all pairs."""
        return {label: correlation(self.whole[label], self.pairs.human) for label in self.scores}

    @cached_property
    def estimates(self) -> dict[str, dict[str, Estimate]]:
        """By label, then by spearman, pearson, spearman_all and pearson_all."""
        gappy = [label for label in self.scores if np.isnan(self.scores[label]).any()]
        columns = [*self.whole.values(), *(self.covered[label] for label in gappy)]
        found = estimates(rounded_for_ranks(self.pairs.human), columns, self.resamples, self.seed)
        on_all = dict(zip(self.whole, found, strict=False))
        on_covered = on_all | dict(zip(gappy, found[len(on_all) :], strict=True))
        return {
            label: on_covered[label] | {f"{name}_all": e for name, e in on_all[label].items()}
            for label in self.scores
        }

    def common(self) -> "ScoredSet":
        """The pairs that every measure scores, of the measures that score any."""
        rows = np.ones(len(self.pairs), bool)
        for missing in map(np.isnan, self.scores.values()):
            rows &= ~missing | missing.all()
        scores = {label: scores[rows] for label, scores in self.scores.items()}
        return ScoredSet(self.pairs[rows], self.entries, scores, self.resamples, self.seed)


def score_sets(
    graph: Graph, sets: Sequence[Judgements], entries: Sequence[Entry], resamples: int, seed: int
) -> dict[str, ScoredSet]:
    """Score every set by every entry."""
    # With senses="context", one set must not be the context of another.
    apart = any(entry.options.get("senses") == "context" for entry in entries)
    kinds = [[pairs for pairs in sets if pairs.is_text == is_text] for is_text in (False, True)]
    scored: dict[str, ScoredSet] = {}
    for group in [[pairs] for pairs in sets] if apart else filter(None, kinds):
        scored |= _scored_together(graph, group, entries, resamples, seed)
    return {pairs.name: scored[pairs.name] for pairs in sets}


def _scored_together(
    graph: Graph, sets: Sequence[Judgements], entries: Sequence[Entry], resamples: int, seed: int
) -> dict[str, ScoredSet]:
    """The sets overlap, and each distinct pair is scored once."""
    is_text = sets[0].is_text
    sides = [np.concatenate([getattr(s, side) for s in sets]) for side in ("left", "right", "pos")]
    firsts, places = distinct_pairs(*sides)
    for entry in entries:
        if not entry.optional:  # a bad option fails now, and not after the slow measures
            entry.scores(graph, *(side[:0] for side in sides), is_text=is_text)
    scores = {}
    for entry in (progress := tqdm(entries, unit=" measures", delay=2, leave=False, disable=None)):
        progress.set_postfix_str(entry.label, refresh=False)
        try:
            found = entry.scores(graph, *(side[firsts] for side in sides), is_text=is_text)
            scores[entry.label] = found[places]
        except (MissingExtraError, DataError) as error:
            if not entry.optional:
                raise
            say(f"Left out {entry.label}. {error}")
    kept = [entry for entry in entries if entry.label in scores]
    starts = starts_of(np.array([len(pairs) for pairs in sets]))
    return {
        pairs.name: ScoredSet(
            pairs,
            kept,
            {label: column[start : start + len(pairs)] for label, column in scores.items()},
            resamples,
            seed,
        )
        for pairs, start in zip(sets, starts, strict=False)
    }
