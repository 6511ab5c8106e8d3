"""Refuses tables that are not a sound graph, naming the fault and its place."""

import numpy as np

from wngraph._base.arrays import Ints, Ragged
from wngraph._base.records import LINK_TYPES
from wngraph._base.tables import LinkRow, SynsetRow, Tables
from wngraph.errors import SourceError

MOST_BYTES = 2_000_000_000  # of a source, unpacked
MOST_DEPTH = 10_000
MOST_ANCESTORS = 60_000_000  # summed over all synsets


def check_size(size: int, source: object) -> None:
    if size > MOST_BYTES:
        raise SourceError(f"{source} holds more than the limit of {MOST_BYTES:,} bytes.")


def check_rows(tables: Tables) -> None:
    if not tables.synsets:
        raise SourceError(f"{tables.info.title} has no concepts.")
    rows: dict[str, SynsetRow] = {}
    for row in tables.synsets:
        if (first := rows.setdefault(row.id, row)) is not row:
            also = f" (first at {first.place})" if first.place else ""
            raise _fault(row, f"the id {row.id!r} is repeated{also}")
        if "\0" in row.id or "\0" in row.name:
            raise _fault(row, f"{row.name!r:.60} is damaged: it has a NUL byte")
        if not row.id.strip() or row.pos not in ("n", "v", "a", "s", "r"):
            raise _fault(row, f"{row.name!r} needs an id and a part of speech (n, v, a, s or r)")
    for link in tables.links:
        source, target = rows.get(link.source), rows.get(link.target)
        if link.type not in LINK_TYPES:
            raise _fault(link, f"{link.type!r} is no type of link")
        if source is None:
            raise _fault(link, f"{link.source!r} has a link, but is not defined")
        if target is None:
            role = "parent" if link.type == "HYPERNYM" else link.type.lower()
            raise _fault(link, f"the {role} {link.target!r} of {source.name!r} is missing")
        if link.type == "HYPERNYM" and source.pos.replace("s", "a") != target.pos.replace("s", "a"):
            raise _fault(
                link, f"{source.name} and its parent {target.name} differ in part of speech"
            )
    for sense in tables.senses:
        if sense.synset not in rows:
            raise SourceError(f"The word {sense.word!r} has a missing synset, {sense.synset!r}.")


def depths(tables: Tables, ids: list[str], parents: Ragged) -> Ints:
    """The nodes on each synset's longest path from a top. Refuses a cycle."""
    children = Ragged.from_pairs(parents.values, parents.owners(), parents.size)
    waiting, depth = parents.lengths(), np.zeros(parents.size, np.int32)
    ready = np.flatnonzero(waiting == 0)
    for level in range(1, MOST_DEPTH + 1):
        depth[ready] = level
        below, links = np.unique(children.take(ready).values, return_counts=True)
        waiting[below] -= links
        if not len(ready := below[waiting[below] == 0]):
            break
    else:
        raise SourceError(f"{tables.info.title} is deeper than the limit of {MOST_DEPTH:,} levels.")
    if not depth.all():
        raise _cycle(tables, {ids[number] for number in np.flatnonzero(depth == 0)})
    return depth


def break_cycles(tables: Tables) -> tuple[str, ...]:
    """In each is-a cycle, drop the link that leaves the member with the greatest id."""
    pairs = [(link.source, link.target) for link in tables.links if link.type == "HYPERNYM"]
    parents = {parent for _, parent in pairs}
    pairs = [pair for pair in pairs if pair[0] in parents]  # most are leaves, and in no cycle
    import networkx as nx

    names = {row.id: row.name for row in tables.synsets}
    is_a = nx.DiGraph(pairs)
    dropped = list(nx.selfloop_edges(is_a))
    for members in nx.strongly_connected_components(is_a):
        knot = nx.DiGraph(is_a.subgraph(sorted(members))) if len(members) > 1 else None
        while knot and not nx.is_directed_acyclic_graph(knot):
            dropped.append(max(nx.find_cycle(knot, sorted(members))))
            knot.remove_edge(*dropped[-1])
    gone = {(child, "HYPERNYM", parent) for child, parent in dropped}
    tables.links = [link for link in tables.links if link[:3] not in gone]
    return tuple(
        f"broke an is-a cycle by dropping the link from {names[child]} up to {names[parent]}"
        for child, _, parent in sorted(gone)
    )


def too_tangled(tables: Tables) -> SourceError:
    return SourceError(
        f"{tables.info.title} is too large or too tangled: its concepts have more than "
        f"{MOST_ANCESTORS:,} ancestors between them."
    )


def _cycle(tables: Tables, unplaced: set[str]) -> SourceError:
    import networkx as nx

    links = {
        (link.source, link.target): link
        for link in tables.links
        if link.type == "HYPERNYM" and link.target in unplaced
    }
    cycle = nx.find_cycle(nx.DiGraph(sorted(links)))
    names = {row.id: row.name for row in tables.synsets}
    members = [names[c] if names[c] == c else f"{names[c]} ({c})" for c, _ in [*cycle, cycle[0]]]
    shown = members if len(members) <= 30 else [*members[:20], "...", members[-1]]
    return _fault(links[cycle[-1]], f"the is-a links form a cycle: {' -> '.join(shown)}")


def _fault(row: SynsetRow | LinkRow, fault: str) -> SourceError:
    return SourceError(f"{row.place}: {fault}." if row.place else f"{fault[0].upper()}{fault[1:]}.")
