"""Scores two terms by the best value of a formula over the places where their senses meet."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints, starts_of, starts_run
from wngraph._base.caches import per_graph
from wngraph._base.jit import in_threads
from wngraph._base.records import PARTS_OF_SPEECH, word_key
from wngraph.engine.kernels import DEPTH, HEIGHT, IC, Kernels
from wngraph.engine.scorer import MatrixFiller, Scored, Scorer
from wngraph.stores.base import Store
from wngraph.stores.reach import Reach
from wngraph.terms.morphology import lemmas_of
from wngraph.terms.parts_of_speech import comparable, pos_bits
from wngraph.terms.resolved import Resolved

_PAIR_COST = 10  # uncompiled microseconds for a pair of synsets
_CALL_COST = 20
_CELL_COST = 1
_LEAST_CELLS_FOR_THREADS = 200_000
_LEAST_PAIRS_FOR_THREADS = 10_000
NO_WINNERS = np.zeros((0, 3), np.int32)
UNREAD_SCORE = np.zeros(1)


class FormulaScorer(Scorer):
    def __init__(
        self,
        store: Store,
        kernels: Kernels,
        reach: Reach,
        *,
        ic: Floats | None = None,
        heights: Array | None = None,
        parameters: Sequence[float] = (),
        virtual_root: bool = True,
        is_distance: bool = False,
    ) -> None:
        self.store = store
        self.kernels = kernels
        self.reach = reach
        is_plain = ic is None and heights is None
        self.facts = _shared_facts(store) if is_plain else _facts(store, ic, heights)
        self.node_limit = self.facts.shape[1] if virtual_root else store.info.size
        self.sign = -1.0 if is_distance else 1.0
        self._fixed = (self.facts, self.node_limit, self.sign)
        self._constants = tuple(map(float, parameters))

    def finish(self, left: Resolved, right: Resolved, scores: Array) -> None:
        """Apply any rules that the formula cannot see, to a vector of pairs or to a matrix."""

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        winners = np.empty((len(left), 3), np.int32)
        return Scored(self._run(left, right, workers, winners), *winners.T)

    def scores(self, left: Resolved, right: Resolved, workers: int | None) -> Floats:
        return self._run(left, right, workers, NO_WINNERS)

    def one(self, left: Resolved, right: Resolved) -> float:
        run, arguments = self.pair_kernel(left, right)
        return run(0, 1, *arguments, self._constants, UNREAD_SCORE, NO_WINNERS)

    def against(self, columns: Resolved) -> MatrixFiller:
        groups = self.grouped(columns)

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            run, arguments = self.matrix_kernel(rows, columns)

            def fill_slice(first: int, last: int) -> None:
                best = np.full(len(columns), -np.inf)
                run(first, last, *arguments, self._constants, *groups, best, out)

            in_threads(fill_slice, len(rows), workers if out.size > _LEAST_CELLS_FOR_THREADS else 1)
            self.finish(rows, columns, out)

        return fill

    def _run(self, left: Resolved, right: Resolved, workers: int | None, winners: Ints) -> Floats:
        scores = np.empty(len(left))
        run, arguments = self.pair_kernel(left, right)
        in_threads(
            lambda first, last: run(first, last, *arguments, self._constants, scores, winners),
            len(left),
            workers if len(left) > _LEAST_PAIRS_FOR_THREADS else 1,
        )
        self.finish(left, right, scores)
        return scores

    def pair_kernel(
        self, left: Resolved, right: Resolved
    ) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        """The loop that suits this many pairs, and its arguments up to the formula's parameters."""
        a, b = left.senses, right.senses
        sense_pairs = len(a.values) * len(b.values) / max(1, a.size)
        run = self.kernels.pairs.chosen_for(_CALL_COST + _PAIR_COST * sense_pairs)
        return run, (*a, *b, *self.reach.covering(a.values, b.values), *self._fixed)

    def matrix_kernel(
        self, rows: Resolved, columns: Resolved
    ) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        """The same for a matrix."""
        cells = max(len(rows.senses.values) * len(columns.senses.values), len(rows) * len(columns))
        run = self.kernels.matrix.chosen_for(_CELL_COST * cells)
        return run, (*rows.senses, *self.reach.covering(rows.senses.values), *self._fixed)

    def grouped(self, columns: Resolved) -> tuple[Any, ...]:
        """For each node, the columns that reach it, in groups that a formula cannot tell apart."""
        steps = self.reach.steps(columns.senses.values)
        ics = self.facts[IC, columns.senses.values][steps.rows]
        order = np.lexsort((ics, steps.costs, steps.nodes))
        nodes, costs, ics = steps.nodes[order], steps.costs[order], ics[order]
        changes = [starts_run(values) for values in (nodes, costs, ics)]
        firsts = np.flatnonzero(np.logical_or.reduce(changes))
        node_groups = starts_of(np.bincount(nodes[firsts], minlength=self.facts.shape[1]))
        group_starts = np.append(firsts, len(nodes)).astype(np.uint32)
        members = columns.senses.owners()[steps.rows[order]].astype(np.uint32)
        return node_groups.astype(np.uint32), costs[firsts], ics[firsts], group_starts, members


class PathScorer(FormulaScorer):
    """For a formula over packed routes, where terms that no route joins score 0."""

    one = Scorer.one
    mixed = False  # whether any two parts of speech can be compared
    word_rule = ""  # why ``finish`` may change the score of two words

    def term_facts(self, left: Resolved, right: Resolved) -> dict[str, float | str]:
        of_senses = FormulaScorer.one(self, left, right)
        changed = not np.isnan(of_senses) and of_senses != self.one(left, right)
        return {"rule": self.word_rule} if changed else {}

    def finish(self, left: Resolved, right: Resolved, scores: Array) -> None:
        a, b = pos_bits(self.store.info, left), pos_bits(self.store.info, right)
        a = a[:, None] if scores.ndim == 2 else a
        scores[comparable(a, b, mixed=self.mixed) & np.isnan(scores)] = 0

    def word_pairs(
        self, left: Resolved, right: Resolved, wanted: Bools
    ) -> Iterator[tuple[tuple[int, ...], set[str], set[str]]]:
        """The wanted cells where both terms are words, with each word's possible base forms."""
        cells = np.argwhere(wanted)
        cells = cells[left.is_word[cells[:, 0]] & right.is_word[cells[:, -1]]]
        forms = [self._base_forms(left, cells[:, 0]), self._base_forms(right, cells[:, -1])]
        return zip(map(tuple, cells.tolist()), *forms, strict=True)

    def _base_forms(self, terms: Resolved, rows: Ints) -> list[set[str]]:
        words = list(set(terms.looked_up[rows]))
        lemmas = [[]] * len(words) if terms.lang else lemmas_of(self.store, words)
        forms = {
            word: {word_key(word), *(lemma.text for lemma in found)}
            for word, found in zip(words, lemmas, strict=True)
        }
        return [forms[word] for word in terms.looked_up[rows]]


@per_graph()
def _shared_facts(store: Store) -> Floats:
    return _facts(store, None, None)


def _facts(store: Store, ic: Floats | None, heights: Array | None) -> Floats:
    """Depth, height and information content of every synset, and then of the virtual roots."""
    info = store.info
    facts = np.zeros((3, info.size + len(PARTS_OF_SPEECH)))
    facts[DEPTH, : info.size], facts[DEPTH, info.size :] = store.column("depth"), 1
    facts[HEIGHT] = np.append(np.repeat(info.heights, info.sizes), info.heights)
    if heights is not None:
        facts[HEIGHT, : info.size] = heights
    if ic is not None:
        facts[IC, : info.size] = ic
    return facts
