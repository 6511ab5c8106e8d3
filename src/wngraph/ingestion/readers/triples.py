"""Loads Turtle, N-Triples or RDF/XML with rdflib, into plain dictionaries."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.sax import SAXParseException

from wngraph.errors import SourceError, WngraphError, require
from wngraph.files import open_text
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.xml_file import is_xml

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
BLANK = "_:"  # starts the name of a node that has no address

_BASE = "https://base.invalid/"  # so that relative ids do not depend on where the file is
# Where a label or a note that is a resource keeps its text.
_TEXT_OF = (SKOS_XL + "literalForm", RDF + "value", RDFS + "label")


class Triples:
    """A file's statements by predicate and subject, in a fraction of an rdflib Graph's memory."""

    def __init__(self) -> None:
        self.links: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.literals: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(dict)

    def targets(self, subject: str, predicate: str) -> list[str]:
        return self.links[predicate].get(subject, [])

    def pairs(self, *predicates: str) -> Iterator[tuple[str, str]]:
        for predicate in predicates:
            for subject, targets in self.links[predicate].items():
                yield from ((subject, target) for target in dict.fromkeys(targets))

    def of_type(self, *types: str) -> set[str]:
        return {subject for subject, type_ in self.pairs(RDF + "type") if type_ in types}

    def texts(self, subject: str, *predicates: str) -> list[str]:
        """The values in a fixed order: English, then untagged, then other languages."""
        found: list[tuple[str, str]] = []
        for predicate in predicates:
            found += self.literals[predicate].get(subject, ())
            for holder in self.targets(subject, predicate):
                found += next(filter(None, (self.literals[p].get(holder) for p in _TEXT_OF)), ())
        found.sort(key=lambda text: (text[0][:2].lower() != "en", text))
        return [value for _, value in found]

    def deprecated(self) -> set[str]:
        """What is marked as deprecated, in OWL's namespace or another."""
        return self.of_type(OWL + "DeprecatedClass") | {
            subject
            for predicate, values in self.literals.items()
            if predicate.endswith("deprecated")
            for subject, own in values.items()
            if any(value.lower() in ("true", "1") for _, value in own)
        }


def load(path: Path, hints: Hints) -> Triples:
    rdflib, triples = require("rdflib", "skos"), Triples()

    def name(term: Any) -> str:
        return BLANK + str(term) if type(term) is rdflib.BNode else str(term).removeprefix(_BASE)

    def add(triple: Any) -> None:
        subject, predicate, value = name(triple[0]), str(triple[1]), triple[2]
        if type(value) is rdflib.Literal:
            text = value.language or "", str(value)
            triples.literals[predicate].setdefault(subject, []).append(text)
        else:
            triples.links[predicate].setdefault(subject, []).append(name(value))

    with open_text(path, hints.encoding) as file:
        text = file.read()
    kind = "xml" if is_xml(text) else "turtle"
    # It is decoded already, so what it declares as its encoding no longer holds.
    text = re.sub(r"\A<\?xml[^>]*>", "", text) if kind == "xml" else re.sub("\r\n?", "\n", text)
    sink = rdflib.Graph()
    sink.add = add
    # It would log a traceback for each malformed date, and no date is used.
    logging.getLogger("rdflib.term").setLevel(logging.ERROR)
    try:
        sink.parse(data=text, format=kind, publicID=_BASE)
    except (WngraphError, MemoryError):
        raise
    except Exception as error:  # rdflib's parsers raise whatever they run into
        raise _broken(path, error) from error
    return triples


def _broken(path: Path, error: Exception) -> SourceError:
    if isinstance(error, SAXParseException):
        return SourceError(f"{path}, line {error.getLineNumber()}: {error.getMessage()}.")
    if found := re.match(r"at line (\d+) of .*\nBad syntax \((.*)\) at \^", str(error)):
        return SourceError(f"{path}, line {found[1]}: {found[2]}.")
    if isinstance(error, IndexError | AssertionError):
        return SourceError(f"{path} ends in the middle of a statement, or has an open quote.")
    return SourceError(f"{path} cannot be read as RDF: {' '.join(str(error).split()):.200}")
