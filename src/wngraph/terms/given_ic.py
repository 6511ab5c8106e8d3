"""Information content that the user gives, as ``ic={id: value}``."""

import math
from collections import Counter
from numbers import Real
from typing import Any

from wngraph.errors import InputError


class GivenIC(frozenset[tuple[Any, float]]):
    """Terms with their values, in a form that can key a cache."""

    def __repr__(self) -> str:
        return f"<{len(self):,} given values>"

    @classmethod
    def of(cls, values: Any) -> "GivenIC":
        """From a mapping, a Series or pairs. NaN, NA and infinity (-log 0) are no value."""
        if isinstance(values, Counter):
            raise InputError("ic= takes values, not counts. For counts, use wngraph.WordCounts.")
        given = []
        for term, value in values if isinstance(values, list) else values.items():
            if value is None or type(value).__name__ == "NAType":
                continue
            if not isinstance(value, float | Real) or value < 0:
                raise InputError(f"The IC of {term!r} must be a number from 0 up: {value!r:.60}.")
            if math.isfinite(value):
                given.append((term, float(value)))
        return cls(given)
