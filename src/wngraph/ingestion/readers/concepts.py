"""The rules that all taxonomies share: roots, obsolete terms, labels and synonyms."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from unicodedata import normalize

from wngraph._base.home import say
from wngraph._base.records import Info, word_key
from wngraph._base.tables import InflectionRow, LinkRow, SenseRow, SynsetRow, Tables
from wngraph.errors import SourceError
from wngraph.terms.unknown import OBSOLETE

_KINDS_SHOWN = 12


class Concept(NamedTuple):
    id: str
    label: str = ""
    parents: Sequence[str] = ()
    place: str = ""
    synonyms: Sequence[str] = ()
    definition: str = ""
    alias: str = ""  # a second id, such as its whole path
    is_obsolete: bool = False
    ancestors: Sequence[str] = ()  # above it at any distance; the nearest become parents
    old_ids: Sequence[str] = ()
    replaced_by: Sequence[str] = ()


def taxonomy(
    title: str, concepts: Iterable[Concept], left_out: Mapping[str, int] | None = None
) -> Tables:
    """The tables of these concepts. One that is its own parent is a root.

    ``left_out`` counts the source's other links by kind. It is read after the last concept.
    """
    tables = Tables(Info(title))
    obsolete: dict[str, Concept] = {}
    synonyms: list[SenseRow] = []
    old_ids: dict[str, str] = {}
    far_links = []
    for concept in concepts:
        id_, place = concept.id, concept.place
        if concept.is_obsolete:
            obsolete[id_] = concept
            continue
        name = " ".join(concept.label.split()) or id_
        lemmas = tuple(dict.fromkeys([name, *filter(None, map(str.strip, concept.synonyms))]))
        tables.synsets.append(SynsetRow(id_, name, "n", lemmas, concept.definition, (), 0.0, place))
        tables.senses.append(SenseRow(name, id_, 1, concept.alias))
        synonyms += [SenseRow(lemma, id_) for lemma in lemmas[1:]]
        old_ids.update(dict.fromkeys(concept.old_ids, id_))
        tables.links += _links_up(concept, concept.parents)
        far_links += _links_up(concept, concept.ancestors)
    if obsolete or old_ids:
        old_ids, stand_ins = _retire(tables, obsolete, old_ids)
        tables.links, far_links = _moved(tables.links, stand_ins), _moved(far_links, stand_ins)
        synonyms += [SenseRow(old, new) for old, new in old_ids.items()]
    if synonyms:  # a label means its own concept, even if another lists it as a synonym
        labels = {word_key(sense.word) for sense in tables.senses}
        tables.senses += [sense for sense in synonyms if word_key(sense.word) not in labels]
    if far_links:
        tables.links += _nearest(far_links, tables.links)
    report_left_out(left_out or {})
    require_hierarchy(tables, left_out)
    return tables


def require_hierarchy(tables: Tables, left_out: Mapping[str, int] | None = None) -> None:
    """Refuse a flat list, in which every pair of concepts would get the same score."""
    if tables.synsets and not any(link.type == "HYPERNYM" for link in tables.links):
        others = f" Its links are: {kinds}." if (kinds := _by_kind(left_out)) else ""
        raise SourceError(
            f"Found no hierarchy in {tables.info.title}: none of its {len(tables.synsets):,} "
            f"concepts has a parent.{others}"
        )


def report_left_out(links: Mapping[str, int]) -> None:
    """Say how many links of each kind a reader did not take."""
    if total := sum(links.values()):
        say(f"Left out {total:,} link{'s' * (total > 1)}: {_by_kind(links)}.")


def _by_kind(links: Mapping[str, int] | None) -> str:
    kinds = (+Counter(links)).most_common()
    if len(rest := kinds[_KINDS_SHOWN:]) > 1:
        kinds[_KINDS_SHOWN:] = [(f"{len(rest):,} other kinds", sum(count for _, count in rest))]
    return ", ".join(f"{kind} {count:,}" for kind, count in kinds)


def _links_up(concept: Concept, targets: Sequence[str]) -> list[LinkRow]:
    return [
        LinkRow(concept.id, "HYPERNYM", target, place=concept.place)
        for target in targets
        if target != concept.id
    ]


def _retire(
    tables: Tables, obsolete: dict[str, Concept], old_ids: dict[str, str]
) -> tuple[dict[str, str], dict[str, frozenset[str]]]:
    """The concept that each old id now means, and the parents that take each one's children.

    Obsolete ids with no single heir are noted in the tables, so that messages can name them.
    """
    living = {row.id for row in tables.synsets}
    known = {old: [new] for old, new in old_ids.items() if old not in living}
    obsolete = {id_: concept for id_, concept in obsolete.items() if id_ not in living}
    heirs = _ends({id_: concept.replaced_by for id_, concept in obsolete.items()} | known)
    heirs = {id_: found & living for id_, found in heirs.items()}
    renamed = {id_: min(found) for id_, found in heirs.items() if len(found) == 1}
    for id_, concept in obsolete.items():
        for old in (id_, *concept.old_ids):
            if id_ in renamed:
                renamed.setdefault(old, renamed[id_])
            elif old not in renamed:
                tables.inflections += [
                    InflectionRow(word_key(old), OBSOLETE, heir) for heir in heirs[id_] or [""]
                ]
    if obsolete:
        replaced = len(obsolete.keys() & renamed.keys())
        found = f" Ids that now find a replacement: {replaced:,}." if replaced else ""
        say(f"Dropped {len(obsolete):,} obsolete term{'s' * (len(obsolete) > 1)}.{found}")
    onward = {old: [new] for old, new in renamed.items() if old not in living}
    for id_, concept in obsolete.items():
        onward[id_] = [*concept.parents, *concept.ancestors] or onward.get(id_, [])
    return renamed, _ends(onward)


def _ends(onward: Mapping[str, Sequence[str]]) -> dict[str, frozenset[str]]:
    """For each key, where following ``onward`` ends. A chain is walked once, and may loop."""
    chains = [(id_, next_) for id_, ids in onward.items() for next_ in ids if next_ in onward]
    ends = {id_: frozenset(n for n in ids if n not in onward) for id_, ids in onward.items()}
    if not chains:
        return ends
    import networkx as nx

    loops = nx.condensation(nx.DiGraph(chains))
    for loop in reversed(list(nx.topological_sort(loops))):
        members = loops.nodes[loop]["members"]
        parts = {ends[n] for id_ in members for n in (id_, *onward[id_]) if ends.get(n)}
        found = parts.pop() if len(parts) == 1 else frozenset().union(*parts)
        ends.update(dict.fromkeys(members, found))
    return ends


def _moved(links: list[LinkRow], stand_ins: dict[str, frozenset[str]]) -> list[LinkRow]:
    return [
        link if parent == link.target else link._replace(target=parent)
        for link in links
        for parent in stand_ins.get(link.target, (link.target,))
        if parent != link.source
    ]


def _nearest(far_links: list[LinkRow], links: list[LinkRow]) -> list[LinkRow]:
    """The far links that no chain of other links implies."""
    import networkx as nx

    is_a = nx.DiGraph([(link.source, link.target) for link in (*links, *far_links)])
    if not nx.is_directed_acyclic_graph(is_a):
        return far_links  # the checks will name the cycle
    needed = nx.transitive_reduction(is_a)
    kept = [link for link in far_links if needed.has_edge(link.source, link.target)]
    if implied := len(far_links) - len(kept):
        say(f"Reduced ancestors to parents: other links imply {implied:,} of the links.")
    return kept


def loose_key(label: str) -> str:
    """The same for labels that differ only in how they were typed.

    >>> loose_key("Misc.") == loose_key("ＭＩＳＣ ")
    True
    """
    return word_key(normalize("NFKC", label)).removesuffix(".")


def lead_down(sources: Iterable[str], targets: Iterable[str]) -> bool:
    """Whether links must run from parent to child, as a taxonomy has more leaves than tops."""
    starts, ends = set(sources) - {""}, set(targets) - {""}
    return len(ends - starts) > len(starts - ends)
