"""Sets of terms, such as diseases with their phenotypes or products with their tags."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints, Ragged, ranges, starts_of
from wngraph.errors import InputError
from wngraph.terms.resolved import Resolved

__all__ = ["Categories", "Sets"]


@dataclass(frozen=True, eq=False, repr=False)
class Sets:
    """Named sets of terms that have been looked up. Get them from ``Graph.sets``.

    They go wherever terms go. ``sets[name]`` is one set; a slice, a mask, or a list of names or
    positions gives several. A whole number is always a position, so give a name such as 101 as
    text. Sets that are made from a Series keep its index, for the tables of ``compare`` and
    ``match``.

    Examples
    --------
    >>> import wngraph
    >>> sets = wngraph.open().sets({"pets": ["dog", "cat", "xyzzy"], "tools": ["saw"]})
    >>> sets
    <Sets: 2 sets, 4 distinct members, 1 not found ('xyzzy')>
    >>> sets["tools"].to_dict()
    {'tools': {'saw': 1.0}}
    """

    names: Array
    vocabulary: Resolved  # the distinct members
    members: Ragged  # each set's places in the vocabulary
    weights: Floats  # one for each of members.values, above 0
    labels: Array | None = None  # such as a disease's name, beside its id
    measure: Any = None  # what they are scored with, unless the call says otherwise
    combine: Any = None
    literal: bool = False  # a member that has no score stays in, and matches its own spelling
    index: Any = None  # of the pandas rows that the sets were made from

    @classmethod
    def singles(cls, terms: Resolved) -> "Sets":
        """A set of one for each term."""
        return Sets(terms.terms, terms, Ragged.singles(np.arange(len(terms))), np.ones(len(terms)))

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        unknown = self.unknown
        lacking = f", {len(unknown):,} not found ({listed(unknown)})" if unknown else ""
        sizes = f"{len(self):,} sets, {len(self.vocabulary):,} distinct members"
        return f"<{type(self).__name__}: {sizes}{lacking}>"

    def __getitem__(self, rows: Any) -> Self:
        rows = self._positions(rows)
        lengths = self.members.lengths()[rows]
        places = ranges(self.members.starts[rows], lengths)
        return replace(
            self._with_members(starts_of(lengths), places),
            names=self.names[rows],
            labels=None if self.labels is None else self.labels[rows],
            index=None if self.index is None else self.index[rows],
        )

    def __iter__(self) -> Iterator[Self]:
        return (self[row] for row in range(len(self)))

    @property
    def found(self) -> Bools:
        """Whether the graph has a member of each set."""
        return self._has_any(self.vocabulary.found)

    @property
    def by_head(self) -> Bools:
        """Whether each set has a phrase that stands for its head word."""
        return self._has_any(self.vocabulary.by_head)

    @property
    def unknown(self) -> dict[str, int]:
        """The members that the graph lacks, each with the number of sets that hold it."""
        return self.counts(~self.vocabulary.found)

    @cached_property
    def totals(self) -> Floats:
        """The sum of each set's weights."""
        return np.bincount(self.members.owners(), self.weights, len(self)).astype(float)

    def to_dict(self) -> dict[Any, dict[str, float]]:
        """Each set's members and their weights, by its name."""
        texts, weights = self.vocabulary.terms[self.members.values], self.weights.tolist()
        spans = map(slice, self.members.starts[:-1], self.members.starts[1:])
        return {
            name: dict(zip(texts[span], weights[span], strict=True))
            for name, span in zip(self.names, spans, strict=True)
        }

    def counts(self, wanted: Bools) -> dict[str, int]:
        """The number of sets that hold each wanted term of the vocabulary, commonest first."""
        if not wanted.any():
            return {}
        counts = np.bincount(self.members.values, minlength=len(wanted))[wanted]
        order = np.argsort(-counts, kind="stable")
        return dict(zip(self.vocabulary.terms[wanted][order], counts[order].tolist(), strict=True))

    def keep(self, wanted: Bools) -> Self:
        """The same sets with only the wanted terms of the vocabulary."""
        if wanted.all():
            return self
        kept = wanted[self.members.values]
        return self._with_members(starts_of(kept)[self.members.starts], np.flatnonzero(kept))

    def merged(self) -> Resolved:
        """Each set as one term, whose senses are those of all its members."""
        senses = self.vocabulary.senses.take(self.members.values)
        senses = Ragged(senses.starts[self.members.starts], senses.values)
        source, is_word = self.vocabulary, np.zeros(len(self), bool)
        return Resolved(self.names, is_word, senses, senses, source.lang, source.fingerprint)

    def _has_any(self, marked: Bools) -> Bools:
        if not marked.any():
            return np.zeros(len(self), bool)
        return self.members.keep(marked[self.members.values]).lengths() > 0

    def _with_members(self, starts: Ints, places: Ints) -> Self:
        used, members = np.unique(self.members.values[places], return_inverse=True)
        return replace(
            self,
            vocabulary=self.vocabulary[used],
            members=Ragged(starts, members.astype(np.int32)),
            weights=self.weights[places],
        )

    def _positions(self, rows: Any) -> Ints:
        if isinstance(rows, slice):
            return np.arange(*rows.indices(len(self)))
        if isinstance(rows, tuple) and rows in self._rows_by_name:  # a name from a MultiIndex
            return np.array([self._rows_by_name[rows]])
        chosen = np.atleast_1d(rows)
        try:
            if chosen.size and chosen.dtype.kind in "biu":
                return np.arange(len(self))[chosen]
            return np.array([self._rows_by_name[name] for name in chosen.tolist()], int)
        except KeyError as error:
            raise InputError(f"No set is named {error}.") from None
        except IndexError:
            raise InputError(
                f"{rows!r:.60} is no position or mask for {len(self):,} sets. "
                "Give a name that is a number as text."
            ) from None

    @cached_property
    def _rows_by_name(self) -> dict[Any, int]:
        rows = {name: row for row, name in enumerate(self.names)}
        return {str(name): row for name, row in rows.items()} | rows


class Categories(Sets):
    """Sets of examples, to sort terms into. A term that is an example goes to its own set."""


def pandas_index(source: Any) -> Any:
    """The index of a Series or DataFrame, or of the one that sets were made from. Else None."""
    return source.index if isinstance(source, Sets) or hasattr(source, "iloc") else None


def is_word_name(name: str) -> bool:
    """Whether a set's name can be read as a word. "A" and "2" are no vitamin and no number."""
    return sum(map(str.isalpha, name)) >= 3


def listed(texts: Any, most: int = 5) -> str:
    """The first few, for a message."""
    texts = list(texts)
    return ", ".join(map(repr, texts[:most])) + (", ..." if len(texts) > most else "")
