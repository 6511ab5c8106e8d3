"""What NLTK's synsets and lemmas share: a name, by which they compare, and their links."""

from collections.abc import Callable
from functools import total_ordering
from typing import Any


def link(symbol: str) -> Callable[[Any], list[Any]]:
    """A method that follows one of WordNet's pointers."""

    def follow(self: "Linked") -> list[Any]:
        """The objects that this link leads to, in the order of WordNet's file."""
        return [*self._links.get(symbol, ())]

    return follow


@total_ordering
class Linked:
    _name: str
    _links: Any  # where each of the pointers leads, by its symbol

    hypernyms, hyponyms = link("@"), link("~")
    instance_hypernyms, instance_hyponyms = link("@i"), link("~i")
    member_holonyms, member_meronyms = link("#m"), link("%m")
    part_holonyms, part_meronyms = link("#p"), link("%p")
    substance_holonyms, substance_meronyms = link("#s"), link("%s")
    topic_domains, in_topic_domains = link(";c"), link("-c")
    region_domains, in_region_domains = link(";r"), link("-r")
    usage_domains, in_usage_domains = link(";u"), link("-u")
    attributes = link("=")
    entailments = link("*")
    causes = link(">")
    also_sees = link("^")
    verb_groups = link("$")
    similar_tos = link("&")

    def name(self) -> str:
        return self._name

    def __hash__(self) -> int:
        return hash(self._name)

    # As in NLTK, two lemmas with one spelling are equal, even in different synsets.
    def __eq__(self, other: object) -> bool:
        return self._name == other._name if isinstance(other, Linked) else NotImplemented

    def __lt__(self, other: "Linked") -> bool:
        return self._name < other._name if isinstance(other, Linked) else NotImplemented
