"""What the Neo4j store remembers of the terms that it has looked up."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wngraph._base.arrays import Ragged
from wngraph.stores.base import Lookups

_MOST_TERMS = 500_000
_SHORT = 500


class TermMemory:
    """Terms that were looked up before, since the batches of one table share most of theirs."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[list[int], bool]] = {}

    def recall(self, terms: Sequence[str]) -> Lookups:
        known = [self._known.get(term, ([], True)) for term in terms]
        senses = Ragged.from_lists([synsets for synsets, _ in known])
        return Lookups(senses, np.array([is_word for _, is_word in known], bool))

    def synsets_of(self, sides: Sequence[Any]) -> set[int]:
        """The remembered synsets of whichever of these are texts, or short lists of them."""
        lists = (side if type(side) is list and len(side) < _SHORT else [side] for side in sides)
        texts = (text for terms in lists for text in terms if type(text) is str)
        return {number for text in texts for number in self._known.get(text, [()])[0]}

    def add(self, terms: Sequence[str], found: Lookups) -> None:
        if len(self._known) > _MOST_TERMS:
            self._known = {}
        answers = zip(found.senses.lists(), found.is_word.tolist(), strict=True)
        self._known.update(zip(terms, answers, strict=True))
