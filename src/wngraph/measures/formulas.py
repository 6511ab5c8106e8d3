"""Makes a measure of a short function of a Meeting, for wngraph's own and for users'."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from inspect import isfunction
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints
from wngraph.engine.formula import FormulaScorer
from wngraph.engine.ic import information_content
from wngraph.engine.kernels import IC, Formula, Meeting, kernels_of
from wngraph.engine.one_pair import one_by_one
from wngraph.engine.routes import cost_to, trace
from wngraph.engine.scorer import Evidence, MatrixFiller, Measure, OneByOne, Scorer
from wngraph.engine.user_formula import Answers, facts_read, guarded, recall
from wngraph.errors import InputError
from wngraph.stores.base import Store, ancestor_reach
from wngraph.stores.reach import ANCESTORS
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved

__all__ = ["built_in", "measure"]

_LABELS = {"ic": "IC(subsumer)", "ic_a": "IC(a)", "ic_b": "IC(b)"}
_USER_BLOCK = 500_000  # pairs or cells between which a user's formula is asked


@dataclass(frozen=True)
class OverAncestors:
    """Prepares the best value of a formula over two synsets' common ancestors."""

    formula: Formula
    uses_ic: bool = False
    is_distance: bool = False
    by_depth: bool = False  # a link is 1 / the child's depth long
    heights: Callable[[Store], Array] | None = None  # each node's, in place of the taxonomy's
    is_users: bool = False

    def __call__(self, store: Store, options: Options) -> Scorer:
        return (_UserScorer if self.is_users else _AncestorScorer)(store, self, options)


class _AncestorScorer(FormulaScorer):
    def __init__(self, store: Store, recipe: OverAncestors, options: Options) -> None:
        super().__init__(
            store,
            kernels_of(recall if recipe.is_users else recipe.formula),
            ancestor_reach(store, True) if recipe.by_depth else store.ancestors(),
            ic=information_content(store, options["ic"]) if recipe.uses_ic else None,
            heights=recipe.heights(store) if recipe.heights else None,
            virtual_root=options["virtual_root"],
            is_distance=recipe.is_distance,
        )
        self._recipe = recipe

    def one_by_one(self) -> OneByOne:
        formula, is_users = self._recipe.formula, self._recipe.is_users
        return one_by_one(self, guarded(formula) if is_users else formula, is_built_in=not is_users)

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        up_a, up_b = (cost_to(self.reach, end, subsumer) for end in (a, b))
        depth, height, ic = self.facts[:, subsumer].tolist()
        ic_a, ic_b = self.facts[IC, [a, b]].tolist()
        meeting = Meeting(up_a, up_b, up_a + up_b, depth, height, ic, ic_a, ic_b)
        facts: dict[str, float | str] = {
            _LABELS.get(name, name): int(value) if name in ("depth", "height") else value
            for name, value in facts_read(self._recipe.formula, meeting).items()
        }
        legs = [ANCESTORS._replace(by_depth=self._recipe.by_depth)]
        return Evidence(facts, *(trace(self.store, legs, end, subsumer) for end in (a, b)))


class _UserScorer(_AncestorScorer):
    """Each call starts with no answers, since a value that the formula reads may have changed."""

    one = Scorer.one

    def _run(self, left: Resolved, right: Resolved, workers: int | None, winners: Ints) -> Floats:
        scores, answers = np.empty(len(left)), Answers(self._recipe.formula)
        run, arguments = self.pair_kernel(left, right)
        for first in range(0, len(left), _USER_BLOCK):
            rows = first, min(first + _USER_BLOCK, len(left))
            answers.complete(lambda table: run(*rows, *arguments, table, scores, winners))  # noqa: B023
        return scores

    def against(self, columns: Resolved) -> MatrixFiller:
        groups, height = self.grouped(columns), max(1, _USER_BLOCK // max(1, len(columns)))

        def fill(rows: Resolved, out: Array, workers: int | None) -> None:
            answers, best = Answers(self._recipe.formula), np.full(len(columns), -np.inf)
            run, arguments = self.matrix_kernel(rows, columns)
            for first in range(0, len(rows), height):
                some = first, min(first + height, len(rows))
                answers.complete(lambda table: run(*some, *arguments, table, *groups, best, out))  # noqa: B023

        return fill


def built_in(formula: Formula, *, high: float = 1.0, **traits: Any) -> Measure:
    """A measure named after its formula, and described by the first line of its docstring.

    The formula is symmetric, and never prefers an ancestor for being higher, further away or less
    informative.
    """
    prepare = OverAncestors(formula, **traits)
    return Measure(
        formula.__name__,
        prepare,
        _summary(formula),
        high=high,
        options=("ic",) if prepare.uses_ic else (),
        is_distance=prepare.is_distance,
    )


def measure(formula: Formula, *, name: str | None = None, is_distance: bool = False) -> Measure:
    """Make a measure of a function that takes a :class:`Meeting` and returns a number.

    Two synsets get the function's best value over their common ancestors. A bare function can be
    passed as ``measure=`` too; call this to name it or to mark it as a distance.

    Parameters
    ----------
    formula
        Any Python function of one ``Meeting``. It is called once for meetings that are alike.
    name
        For columns and messages. The default is the function's.
    is_distance
        Whether the least value is the best, and not the greatest.

    Examples
    --------
    >>> import wngraph
    >>> links = measure(lambda m: m.length, name="links", is_distance=True)
    >>> wngraph.open().similarity("dog.n.01", "cat.n.01", measure=links)
    4.0
    """
    if (
        not isfunction(formula)
        or formula.__code__.co_argcount - len(formula.__defaults__ or ()) > 1
    ):
        raise InputError(f"A measure is a plain function of one Meeting, and {formula!r} is not.")
    return Measure(
        name or formula.__name__.strip("<>"),
        OverAncestors(formula, uses_ic=True, is_distance=is_distance, is_users=True),
        _summary(formula),
        low=-math.inf,
        high=math.inf,
        is_distance=is_distance,
        symmetric=False,
        options=("ic",),
    )


def _summary(formula: Formula) -> str:
    return (formula.__doc__ or "").partition("\n")[0]
