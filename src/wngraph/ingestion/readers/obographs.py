"""Reads an ontology in OBO Graphs JSON, the format of go.json and hp.json."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from wngraph._base.tables import Tables
from wngraph.errors import SourceError
from wngraph.files import open_text
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.concepts import Concept
from wngraph.ingestion.readers.ontology import (
    BUILT_IN,
    IS_A,
    OBO_IN_OWL,
    REPLACED_BY,
    Term,
    last_part,
    old_id,
    ontology,
    short_id,
)


def read(path: Path, hints: Hints) -> Tables:
    """All of the file's graphs together, since the later ones are what the first imports."""
    try:
        with open_text(path, hints.encoding) as file:
            document = json.loads(file.read())
    except (json.JSONDecodeError, RecursionError) as error:
        raise SourceError(f"{path} is not well-formed JSON: {error}.") from error
    if not isinstance(document, dict) or not {"graphs", "nodes"} & document.keys():
        raise SourceError(
            f"{path} is JSON, but not OBO Graphs. Save it as OBO, Turtle, RDF/XML or a table."
        )
    try:
        terms, labels, left_out = _contents(document.get("graphs", [document]), str(path))
    except (KeyError, TypeError, AttributeError) as error:
        fault = f"{error} is missing" if isinstance(error, KeyError) else "a value's type is wrong"
        raise SourceError(f"{path} cannot be read as OBO Graphs: {fault}.") from error
    return ontology(path.name, terms, hints, labels, left_out)


def _contents(graphs: list[Any], place: str) -> tuple[list[Term], dict[str, str], Counter[str]]:
    nodes: dict[str, dict[str, Any]] = {}
    links = defaultdict(list)
    for graph in graphs:
        for node in graph.get("nodes", ()):
            nodes[node["id"]] = node | nodes.get(node["id"], {})
        for edge in graph.get("edges", ()):
            if edge["obj"] not in BUILT_IN:
                links[edge["sub"]].append((short_id(edge["pred"]), short_id(edge["obj"])))
    # A node that states no type is a class if it has a place in the hierarchy.
    placed = {end for iri in links for kind, up in links[iri] if kind == IS_A for end in (iri, up)}
    terms, left_out = [], Counter[str]()
    for iri in {**nodes, **links}:
        kind = nodes.get(iri, {}).get("type") or ("CLASS" if {iri, short_id(iri)} & placed else "")
        if kind == "CLASS" and iri not in BUILT_IN:
            terms.append(_term(nodes.get(iri, {"id": iri}), links[iri], place))
        elif kind != "PROPERTY":
            left_out["from what is no class"] += len(links[iri])
    return (
        terms,
        {short_id(iri): str(node.get("lbl") or "") for iri, node in nodes.items()},
        left_out,
    )


def _term(node: dict[str, Any], links: list[tuple[str, str]], place: str) -> Term:
    meta, values = node.get("meta") or {}, defaultdict(list)
    for value in meta.get("basicPropertyValues", ()):
        values[value["pred"]].append(str(value.get("val") or ""))
    iri, id_ = node["id"], short_id(node["id"])
    concept = Concept(
        id_,
        str(node.get("lbl") or (last_part(iri) if id_ == iri else "")),
        place=place,
        synonyms=[str(synonym.get("val") or "") for synonym in meta.get("synonyms", ())],
        definition=str((meta.get("definition") or {}).get("val") or ""),
        alias=last_part(iri) if id_ == iri else iri,
        is_obsolete=meta.get("deprecated") is True,
        old_ids=values[OBO_IN_OWL + "hasAlternativeId"],
        replaced_by=list(map(old_id, values[REPLACED_BY])),
    )
    return Term(concept, links, next(iter(values[OBO_IN_OWL + "hasOBONamespace"]), ""))
