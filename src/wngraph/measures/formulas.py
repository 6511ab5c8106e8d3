"""Makes a measure of a short function of a Meeting, for wngraph's own and for users'."""

import math
from dataclasses import dataclass
from functools import partial
from inspect import isfunction, ismodule
from typing import Any

import numpy as np

from wngraph.engine.formula import FormulaScorer
from wngraph.engine.ic import information_content
from wngraph.engine.kernels import IC, Formula, Meeting, built_in_kernels, user_kernels
from wngraph.engine.routes import cost_to, trace
from wngraph.engine.scorer import Evidence, Measure, Scorer
from wngraph.errors import InputError
from wngraph.stores.base import Store, ancestor_reach
from wngraph.stores.reach import ANCESTORS
from wngraph.terms.options import Options

_LABELS = {"ic": "IC(subsumer)", "ic_a": "IC(a)", "ic_b": "IC(b)"}


@dataclass(frozen=True)
class OverAncestors:
    """Prepares the best value of a formula over two synsets' common ancestors."""

    formula: Formula
    uses_ic: bool = False
    is_distance: bool = False
    by_depth: bool = False
    user_code: bool = False

    def __call__(self, store: Store, options: Options) -> Scorer:
        return _AncestorScorer(store, self, options)


class _AncestorScorer(FormulaScorer):
    def __init__(self, store: Store, recipe: OverAncestors, options: Options) -> None:
        super().__init__(
            store,
            (user_kernels if recipe.user_code else built_in_kernels)(recipe.formula),
            ancestor_reach(store, True) if recipe.by_depth else store.ancestors(),
            ic=information_content(store, options["ic"]) if recipe.uses_ic else None,
            virtual_root=options["virtual_root"],
            is_distance=recipe.is_distance,
        )
        self._recipe = recipe

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        up_a, up_b = (cost_to(self.reach, end, subsumer) for end in (a, b))
        depth, height, ic = self.facts[:, subsumer].tolist()
        ic_a, ic_b = self.facts[IC, [a, b]].tolist()
        meeting = Meeting(up_a, up_b, up_a + up_b, int(depth), int(height), ic, ic_a, ic_b)
        self._recipe.formula(watched := _Watched(meeting))
        facts = {_LABELS.get(k, k): v for k, v in meeting._asdict().items() if k in watched.read}
        legs = [ANCESTORS._replace(by_depth=self._recipe.by_depth)]
        return Evidence(facts, *(trace(self.store, legs, end, subsumer) for end in (a, b)))


class _Watched:
    """A Meeting that notes which of its facts a formula reads."""

    def __init__(self, meeting: Meeting) -> None:
        self._meeting = meeting
        self.read: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        self.read.add(name)
        return getattr(self._meeting, name)


def built_in(formula: Formula, *, high: float = 1.0, **traits: Any) -> Measure:
    """A measure named after its formula, and described by the first line of its docstring."""
    prepare = OverAncestors(formula, **traits)
    summary = (formula.__doc__ or "").partition("\n")[0]
    return Measure(
        formula.__name__,
        prepare,
        summary,
        high=high,
        options=("ic",) if prepare.uses_ic else (),
        is_distance=prepare.is_distance,
    )


def measure(formula: Formula, *, name: str | None = None, is_distance: bool = False) -> Measure:
    """Make a measure of a function that takes a :class:`Meeting` and returns a number.

    Two synsets get the function's best value over their common ancestors: the greatest, or the
    least if ``is_distance``. A bare function can be passed as ``measure=`` too; call this to name
    it or to mark it as a distance. Numba compiles it when the job is large.
    """
    if (
        not isfunction(formula)
        or formula.__code__.co_argcount - len(formula.__defaults__ or ()) > 1
    ):
        raise InputError(f"A measure is a plain function of one Meeting, and {formula!r} is not.")
    return Measure(
        name or formula.__name__.strip("<>"),
        OverAncestors(formula, uses_ic=True, is_distance=is_distance, user_code=True),
        (formula.__doc__ or "").partition("\n")[0],
        low=-math.inf,
        high=math.inf,
        is_distance=is_distance,
        symmetric=False,
        options=("ic",),
        state=partial(_outer_values, formula),
    )


def _outer_values(formula: Formula) -> tuple[Any, ...]:
    """The numbers and arrays that a function reads from outside, which Numba takes as constants."""
    names = formula.__code__.co_names
    values = [cell.cell_contents for cell in formula.__closure__ or ()]
    values += map(formula.__globals__.get, names)
    values += [vars(module).get(name) for module in filter(ismodule, values) for name in names]
    return tuple(v.tobytes() if isinstance(v, np.ndarray) else repr(v) for v in values)
