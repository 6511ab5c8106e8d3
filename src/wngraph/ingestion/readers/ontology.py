"""What OBO, OBO Graphs and OWL share: named relations, namespaces and OBO's identifiers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from wngraph._base.home import say
from wngraph._base.records import word_key
from wngraph._base.tables import LinkRow, Tables
from wngraph.errors import InputError
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.concepts import Concept, taxonomy

IS_A = "is_a"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
REPLACED_BY = "http://purl.obolibrary.org/obo/IAO_0100001"
OBSOLETE_CLASS = OBO_IN_OWL + "ObsoleteClass"  # some ontologies put their obsolete terms below it
# The language's own classes. The virtual root stands for the first two.
BUILT_IN = (
    "http://www.w3.org/2002/07/owl#Thing",
    "http://www.w3.org/2000/01/rdf-schema#Resource",
    "http://www.w3.org/2002/07/owl#Nothing",
    OBSOLETE_CLASS,
)

_OBO_IRI = re.compile(
    r"(?:https?://purl\.obolibrary\.org/obo/)?"
    r"([A-Za-z][A-Za-z0-9]*(?:_[A-Za-z]+(?=_\d+$))?)_(\w+)"  # GO_0008150, APOLLO_SV_00000001
)
# Files often use these relations without defining them.
_USUAL_NAMES = {
    "BFO:0000050": "part_of",
    "BFO:0000051": "has_part",
    "RO:0002211": "regulates",
    "RO:0002212": "negatively_regulates",
    "RO:0002213": "positively_regulates",
}
_GO_ASPECTS = {"bp": "biological_process", "mf": "molecular_function", "cc": "cellular_component"}


class Term(NamedTuple):
    concept: Concept  # with no parents yet
    links: Sequence[tuple[str, str]]  # each a relation's id and a target
    namespace: str = ""


def ontology(
    title: str,
    terms: list[Term],
    hints: Hints,
    relation_labels: Mapping[str, str],
    left_out: Counter[str],
) -> Tables:
    """The tables of the chosen namespace, with the chosen relations as parents."""
    kinds = {kind for term in terms for kind, _ in term.links}
    names = {kind: _relation_name(kind, relation_labels) for kind in kinds}
    wanted = _relations(hints.relations, names, title)
    everywhere = {term.concept.id for term in terms}
    if hints.namespace is not None:
        terms = _in_namespace(terms, hints.namespace, title)
    elsewhere = everywhere - {term.concept.id for term in terms}
    concepts, marks = [], []
    for concept, links, _ in terms:
        parents: dict[str, set[str]] = {}
        for kind, target in links:
            if (name := names[kind]) not in wanted:
                left_out[name] += 1
            elif target not in everywhere and name != IS_A:  # a missing is-a parent is an error
                left_out[f"{name} to another ontology"] += 1
            elif target in elsewhere:
                left_out[f"{name} to another namespace"] += 1
            else:
                parents.setdefault(target, set()).add(name)
        concepts.append(concept._replace(parents=list(parents)))
        marks += [
            LinkRow(concept.id, "PART_HOLONYM" if "part_of" in by else "ALSO_SEE", target)
            for target, by in parents.items()
            if IS_A not in by
        ]
    tables = taxonomy(title, concepts, left_out)
    # A parent that is no superclass has a second link, by which Wang's measure knows it.
    kept = {(link.source, link.target) for link in tables.links}
    tables.links += [mark for mark in marks if (mark.source, mark.target) in kept]
    if namespaces := _separate_namespaces(terms):
        tables.info = replace(tables.info, separate_trees=True)
        say(
            f"Its namespaces ({', '.join(namespaces)}) are separate trees, so each tree is a "
            "hierarchy of its own, and terms with no common ancestor have no score."
        )
    return tables


def short_id(iri: str) -> str:
    """An OBO library address as the id that annotation files use. Any other stays as it is.

    >>> short_id("http://purl.obolibrary.org/obo/GO_0008150")
    'GO:0008150'
    """
    return old_id(iri) if "/" in iri else iri


def old_id(text: str) -> str:
    """A reference to another term, which may be an address, GO:1 or GO_1."""
    return f"{found[1]}:{found[2]}" if (found := _OBO_IRI.fullmatch(text)) else text


def last_part(iri: str) -> str:
    return re.split("[/#]", iri.rstrip("/#"))[-1]


def _relation_name(kind: str, labels: Mapping[str, str]) -> str:
    return _USUAL_NAMES.get(kind) or word_key(labels.get(kind) or last_part(kind))


def _relations(typed: Sequence[str], names: Mapping[str, str], title: str) -> set[str]:
    """The names of the chosen relations, which may be given by name or by id."""
    known = {IS_A: IS_A, "subclassof": IS_A, **{name: name for name in names.values()}}
    known |= {word_key(kind): name for kind, name in names.items()}
    wanted = [word_key(one) for text in typed for one in str(text).split(",") if one.strip()]
    if missing := [name for name in wanted if name not in known]:
        there = ", ".join(sorted(set(names.values()))) or "none"
        raise InputError(f"{title} has no {missing[0]} links. Its relations are: {there}.")
    return {known[name] for name in wanted} or {IS_A}


def _in_namespace(terms: list[Term], typed: str, title: str) -> list[Term]:
    there = {word_key(name): name for name in {term.namespace for term in terms} if name}
    key = word_key(str(typed))
    if not (chosen := there.get(key) or there.get(_GO_ASPECTS.get(key, ""))):
        listed = ", ".join(sorted(there.values())) or "none"
        raise InputError(f"{title} has no namespace {typed!r}. It has: {listed}.")
    kept = [
        term
        for term in terms
        if term.namespace == chosen or (term.concept.is_obsolete and not term.namespace)
    ]
    say(f"Took the namespace {chosen}, and left out {len(terms) - len(kept):,} terms of others.")
    return kept


def _separate_namespaces(terms: list[Term]) -> list[str]:
    """The namespaces, unless is-a links join them all."""
    living = [term for term in terms if not term.concept.is_obsolete]
    namespaces = {term.concept.id: term.namespace for term in living}
    if len(named := set(namespaces.values()) - {""}) < 2:
        return []
    import networkx as nx

    joined = nx.Graph([(name, name) for name in named])
    joined.add_edges_from(
        {
            (term.namespace, namespaces[target])
            for term in living
            for kind, target in term.links
            if kind == IS_A and target in namespaces
        }
    )
    return [] if named <= nx.node_connected_component(joined, min(named)) else sorted(named)
