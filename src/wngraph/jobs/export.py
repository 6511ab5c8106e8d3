"""A graph, or the part of it around some terms, for NetworkX."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import networkx as nx
import numpy as np

from wngraph._base.arrays import Ints
from wngraph._base.records import LINK_TYPES, SYMMETRIC_LINK_TYPES, Synset
from wngraph.errors import InputError
from wngraph.stores.base import Store
from wngraph.stores.embedded import embedded
from wngraph.stores.reach import Leg
from wngraph.terms.options import Options, chosen
from wngraph.terms.parts_of_speech import part_of_speech
from wngraph.terms.resolved import Terms, resolved_synsets
from wngraph.terms.selection import select
from wngraph.terms.unknown import unknown_term

_ATTRIBUTES = [*(f.name for f in fields(Synset) if f.compare and f.name != "id"), "supersense"]


def to_networkx(
    store: Store, around: Terms, radius: int, links: str | Iterable[str] | None, options: Options
) -> "nx.MultiDiGraph[str]":
    types = _link_types(links)
    if around is None:
        if chosen(options).keys() - {"pos", "within"}:
            raise InputError("With no terms to start from, only pos and within apply.")
        store = embedded(store)
        everything = resolved_synsets(store, np.arange(store.info.size))
        numbers = select(store, everything, options).senses.values
    else:
        numbers = _neighbourhood(store, around, radius, types, options)
    synsets = store.synsets(numbers)
    ids = np.full(store.info.size, None)
    ids[numbers] = [synset.id for synset in synsets]
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(name=store.info.title)
    graph.add_nodes_from((synset.id, _attributes(synset)) for synset in synsets)
    for link in types:
        both_ways = (link,) if link in SYMMETRIC_LINK_TYPES else ()
        steps = store.follow(Leg((link,), both_ways, 1), numbers)
        kept = (steps.costs > 0) & np.isin(steps.nodes, numbers)
        for source, target in zip(
            ids[numbers[steps.rows[kept]]], ids[steps.nodes[kept]], strict=True
        ):
            graph.add_edge(source, target, link, type=link)
    return graph


def _neighbourhood(
    store: Store, around: Terms, radius: int, types: tuple[str, ...], options: Options
) -> Ints:
    if not isinstance(radius, int | np.integer) or radius < 0:
        raise InputError(f"radius is a number of links, 0 or more, not {radius!r}.")
    terms = select(store, around, options)
    for missing in np.flatnonzero(~terms.found):
        raise unknown_term(store, terms[missing], part_of_speech(options["pos"]))
    # A ring at a time: a search from each sense would cover the same ground many times.
    seen = ring = np.unique(terms.senses.values)
    for _ in range(radius):
        if not len(ring):
            break
        ring = np.setdiff1d(store.follow(Leg(types, types, 1), ring).nodes, seen)
        seen = np.union1d(seen, ring)
    return seen


def _link_types(links: str | Iterable[str] | None) -> tuple[str, ...]:
    if links is None:
        return LINK_TYPES
    wanted = {str(link).upper() for link in ([links] if isinstance(links, str) else links)}
    if not wanted or not wanted <= set(LINK_TYPES):
        raise InputError(f"links takes one or more of {', '.join(LINK_TYPES)}; not {links!r}.")
    return tuple(link for link in LINK_TYPES if link in wanted)


def _attributes(synset: Synset) -> dict[str, Any]:
    """Lists become texts, since GraphML and GEXF cannot hold them."""
    values = {name: getattr(synset, name) for name in _ATTRIBUTES}
    return values | {"lemmas": ", ".join(synset.lemmas), "examples": " | ".join(synset.examples)}
