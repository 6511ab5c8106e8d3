"""Reads a SKOS thesaurus in Turtle, N-Triples or RDF/XML, with rdflib."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax import SAXParseException

from wngraph._base.tables import Tables
from wngraph.errors import SourceError, WngraphError, require
from wngraph.files import open_text
from wngraph.ingestion.readers import Hints, is_xml
from wngraph.ingestion.readers.concepts import Concept, taxonomy

rdflib = require("rdflib", "skos")

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_LABELS = ("prefLabel", "altLabel", "hiddenLabel")
_KEPT = {
    **{_SKOS + name: name for name in (*_LABELS, "broader", "definition", "scopeNote", "notation")},
    **{_XL + name: name for name in (*_LABELS, "literalForm")},
    "http://www.w3.org/2000/01/rdf-schema#label": "label",
}
_BASE = "https://base.invalid/"  # so that relative ids do not depend on where the file is


class _Facts(rdflib.Graph):  # type: ignore[misc,name-defined]
    """Keeps just what a taxonomy needs of each triple, in a fraction of a Graph's memory."""

    def __init__(self) -> None:
        super().__init__()
        self.facts: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(dict)
        self.concepts: set[str] = set()
        self.deprecated: set[str] = set()

    def add(self, triple: Any) -> "_Facts":
        subject, predicate, value = (str(term).removeprefix(_BASE) for term in triple)
        if predicate == _SKOS + "narrower":
            subject, predicate, value = value, _SKOS + "broader", subject
            self.concepts.add(value)
        if field := _KEPT.get(predicate):
            language = "@" if predicate.startswith(_XL) and field in _LABELS else ""
            language = getattr(triple[2], "language", None) or language
            self.facts[field].setdefault(subject, []).append((language, value))
        elif value == _SKOS + "Concept" and predicate.endswith("#type"):
            self.concepts.add(subject)
        elif predicate.endswith("deprecated") and value.lower() in ("true", "1"):
            self.deprecated.add(subject)
        return self

    def texts(self, field: str, subject: str) -> list[str]:
        """The values in a fixed order: English, then untagged, then other languages."""
        found = [
            literal
            for language, value in self.facts[field].get(subject, ())
            for literal in (  # a SKOS-XL label is a resource that has the text
                self.facts["literalForm"].get(value, ()) if language == "@" else [(language, value)]
            )
        ]
        found.sort(key=lambda text: (text[0][:2].lower() != "en", text))
        return [value for _, value in found]


def read(path: Path, hints: Hints) -> Tables:
    graph = _Facts()
    with open_text(path, hints.encoding) as file:
        text = file.read()
    kind = "xml" if is_xml(text) else "turtle"
    # It is decoded already, so what it declares as its encoding no longer holds.
    text = re.sub(r"\A<\?xml[^>]*>", "", text) if kind == "xml" else re.sub("\r\n?", "\n", text)
    try:
        graph.parse(data=text, format=kind, publicID=_BASE)
    except (WngraphError, MemoryError):
        raise
    except Exception as error:  # rdflib's parsers raise whatever they run into
        raise _broken(path, error) from error
    del text
    if not (tables := taxonomy(path.name, _concepts(graph, str(path)))).synsets:
        raise SourceError(f"{path} is RDF, but has no skos:Concept. For an ontology, use its OBO.")
    return tables


def _concepts(graph: _Facts, place: str) -> Iterator[Concept]:
    broader = graph.facts["broader"]
    parents = {parent for found in broader.values() for _, parent in found}
    described = parents & (graph.facts["prefLabel"].keys() | graph.facts["label"].keys())
    for iri in sorted(graph.concepts | broader.keys() | described):
        names = graph.texts("prefLabel", iri) or graph.texts("label", iri)
        short = graph.texts("notation", iri) or [re.split("[/#]", iri.rstrip("/"))[-1]]
        yield Concept(
            iri,
            (names or short)[0],
            [parent for _, parent in broader.get(iri, ())],
            place,
            [*names[1:], *graph.texts("altLabel", iri), *graph.texts("hiddenLabel", iri)],
            (graph.texts("definition", iri) or graph.texts("scopeNote", iri) or [""])[0],
            alias=short[0],
            is_obsolete=iri in graph.deprecated,
        )


def _broken(path: Path, error: Exception) -> SourceError:
    if isinstance(error, SAXParseException):
        return SourceError(f"{path}, line {error.getLineNumber()}: {error.getMessage()}.")
    if found := re.match(r"at line (\d+) of .*\nBad syntax \((.*)\) at \^", str(error)):
        return SourceError(f"{path}, line {found[1]}: {found[2]}.")
    if isinstance(error, IndexError | AssertionError):
        return SourceError(f"{path} ends in the middle of a statement, or has an open quote.")
    return SourceError(f"{path} cannot be read as RDF: {' '.join(str(error).split()):.200}")
