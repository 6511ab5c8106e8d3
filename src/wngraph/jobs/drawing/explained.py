"""What is drawn: the record behind an explanation."""

from dataclasses import dataclass, field
from typing import NamedTuple

from wngraph._base.records import Synset


class Link(NamedTuple):
    """What joins one synset of a path to the next."""

    type: str  # as in Neo4j, or in lower case for a relation that is not stored
    backward: bool  # the path goes against the link's direction, as from parent to child


@dataclass(frozen=True, repr=False)
class Explained:
    measure: str
    formula: str
    a: str
    b: str
    score: float
    sense_a: Synset | None = None  # None if no one pair of senses gave the score
    sense_b: Synset | None = None
    subsumer: Synset | None = None  # where the ways from the two senses meet
    path: tuple[Synset, ...] = ()  # from sense_a to sense_b
    links: tuple[Link, ...] = ()  # links[i] joins path[i] and path[i + 1]
    facts: dict[str, float | str] = field(default_factory=dict, hash=False)
    reason: str = ""  # why the score is NaN
    with_ids: bool = False  # a taxonomy's labels are shown with the user's own ids
