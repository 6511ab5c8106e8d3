"""Wu-Palmer exactly as NLTK 3 computes it, for reproducing published numbers.

It is not symmetric, not always 1 on itself, and gives any two synsets a score.
"""

from typing import Any

import numpy as np

from wngraph._base.arrays import Floats, Ints
from wngraph._base.caches import per_graph
from wngraph.engine import nltk_paths
from wngraph.engine.nltk_paths import ROOT, Hierarchy
from wngraph.engine.routes import trace
from wngraph.engine.scorer import Evidence, Measure, OneByOne, SenseScorer
from wngraph.stores.base import Store
from wngraph.stores.embedded import EmbeddedStore
from wngraph.stores.reach import ANCESTORS, LazyReach
from wngraph.stores.strings import Strings
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

__all__ = ["WUP_NLTK"]

_PAIR_COST = 8  # uncompiled microseconds


class NltkWuPalmer(SenseScorer):
    def __init__(self, store: Store, options: Options) -> None:
        super().__init__(store, mixed=True)
        info, names = store.info, _names(store)
        self._store = store
        self._reach = store.ancestors()
        self._columns = store.column("depth"), store.column("min_depth"), names.data, names.starts
        # A pair has the root if either synset's number is this or more. Nouns come first.
        self._rooted_from = 0 if "n" in info.rooted else info.span("n").stop
        if not options["virtual_root"]:
            self._rooted_from = info.size

    def synset_pairs(self, a: Ints, b: Ints, workers: int | None) -> Floats:
        scores, arrays = np.empty(len(a)), self._arrays(a, b)
        work = _PAIR_COST * len(a)
        nltk_paths.score_pairs.over_rows(
            work, len(a), workers, a, b, self._rooted_from, scores, *arrays
        )
        return scores

    def one_by_one(self) -> OneByOne:
        def prepare(term: Resolved) -> Ints:
            self._arrays(term.senses.values)
            return term.senses.values

        def score(a: Ints, b: Ints) -> float:
            work = _PAIR_COST * len(a) * len(b)
            arrays = *self._reach.lists, *self._columns
            return nltk_paths.best_score(work, a, b, self._rooted_from, *arrays)

        return OneByOne(prepare, score)

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        hierarchy = Hierarchy(*map(memoryview, self._arrays(np.array([a, b]))))  # type: ignore[arg-type]
        top = nltk_paths.subsumer(hierarchy, a, b, max(a, b) >= self._rooted_from)
        depth, length = nltk_paths.depth_and_length(hierarchy, a, b, top)
        paths = [] if top == ROOT else [trace(self._store, [ANCESTORS], end, top) for end in (a, b)]
        return Evidence({"depth": depth, "length": length}, *paths)

    def _arrays(self, *numbers: Ints) -> tuple[Any, ...]:
        """A Hierarchy that holds these synsets and their ancestors."""
        if isinstance(self._reach, LazyReach):
            above = self._reach.steps(np.unique(np.concatenate(numbers))).nodes
            self._reach.covering(above[above < self._store.info.size])
        return *self._reach.lists, *self._columns


@per_graph()
def _names(store: Store) -> Strings:
    if isinstance(store, EmbeddedStore):
        return store.index().strings("name")
    return Strings.of(store.texts("name", np.arange(store.info.size)))


WUP_NLTK = Measure(
    "wup_nltk",
    NltkWuPalmer,
    "Wu-Palmer as NLTK computes it, 2 depth / (2 depth + length); not symmetric.",
    pos="nvar",
    mixed=True,
    symmetric=False,
)
