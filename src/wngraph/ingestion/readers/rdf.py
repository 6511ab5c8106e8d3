"""Reads RDF: a SKOS thesaurus, or the named classes of an OWL or RDFS ontology."""

from collections import Counter, defaultdict
from pathlib import Path

from wngraph._base.tables import Tables
from wngraph.errors import SourceError
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.concepts import Concept, taxonomy
from wngraph.ingestion.readers.ontology import (
    BUILT_IN,
    IS_A,
    OBO_IN_OWL,
    OBSOLETE_CLASS,
    REPLACED_BY,
    Term,
    last_part,
    old_id,
    ontology,
    short_id,
)
from wngraph.ingestion.readers.triples import BLANK, OWL, RDF, RDFS, SKOS, SKOS_XL, Triples, load

_ISO_THES = "http://purl.org/iso25964/skos-thes#"
_BROADER, _NARROWER = (
    (SKOS + way, *(_ISO_THES + way + kind for kind in ("Generic", "Partitive", "Instantial")))
    for way in ("broader", "narrower")
)
_ABOVE, _BELOW = SKOS + "broaderTransitive", SKOS + "narrowerTransitive"
_SKOS_LINKS = (*_BROADER, *_NARROWER, _ABOVE, _BELOW)
_SUBCLASS = RDFS + "subClassOf"
_REPLACED_BY = (REPLACED_BY, "http://purl.org/dc/terms/isReplacedBy")
_PREFERRED = (SKOS + "prefLabel", SKOS_XL + "prefLabel")
_SYNONYMS = (
    *(space + kind for space in (SKOS, SKOS_XL) for kind in ("altLabel", "hiddenLabel")),
    *(f"{OBO_IN_OWL}has{scope}Synonym" for scope in ("Exact", "Narrow", "Broad", "Related")),
)
_DEFINITIONS = (
    SKOS + "definition",
    "http://purl.obolibrary.org/obo/IAO_0000115",
    SKOS + "scopeNote",
    RDFS + "comment",
)


def read(path: Path, hints: Hints) -> Tables:
    """A thesaurus may define a few classes, and the reverse, so the greater hierarchy is taken."""
    triples = load(path, hints)
    broader, subclasses = (len(list(triples.pairs(*p))) for p in (_SKOS_LINKS, [_SUBCLASS]))
    if subclasses > broader:
        return _classes(triples, path, hints)
    if broader or triples.of_type(SKOS + "Concept"):
        hints.refuse_unused("skos", "SKOS")
        return _thesaurus(triples, path, Counter(subClassOf=subclasses))
    raise SourceError(f"{path} is RDF, but has no skos:Concept and no rdfs:subClassOf.")


def _thesaurus(triples: Triples, path: Path, left_out: Counter[str]) -> Tables:
    parents = _upwards(triples, _BROADER, _NARROWER)
    ancestors = _upwards(triples, (_ABOVE,), (_BELOW,))
    # A parent of which the file says nothing is missing, and the checks will name it.
    above = {iri for links in (parents, ancestors) for own in links.values() for iri in own}
    iris = triples.of_type(SKOS + "Concept") | parents.keys() | ancestors.keys()
    iris |= {iri for iri, _ in triples.pairs(*_NARROWER, _BELOW)}
    iris |= {iri for iri in above if _labels(triples, iri)}
    # A blank node's own name differs at each reading.
    ids = {iri: BLANK + "|".join(_labels(triples, iri)[:1]) for iri in iris if _is_blank(iri)}
    deprecated, concepts = triples.deprecated(), []
    for iri in sorted(iris):
        id_ = ids.get(iri, iri)
        short = [*triples.texts(iri, SKOS + "notation"), last_part(id_)][0]
        concept = _concept(triples, iri, id_, short, path)._replace(
            parents=[ids.get(other, other) for other in parents.get(iri, ())],
            ancestors=[ids.get(other, other) for other in ancestors.get(iri, ())],
            is_obsolete=iri in deprecated,
            replaced_by=_heirs(triples, iri),
        )
        concepts.append(concept)
    left_out += _other_links(triples, iris, (*_SKOS_LINKS, _SUBCLASS))
    return taxonomy(path.name, concepts, left_out)


def _upwards(triples: Triples, up: tuple[str, ...], down: tuple[str, ...]) -> dict[str, list[str]]:
    above = defaultdict(list)
    for low, high in {*triples.pairs(*up), *(pair[::-1] for pair in triples.pairs(*down))}:
        above[low].append(high)
    return {low: sorted(highs) for low, highs in above.items()}


def _classes(triples: Triples, path: Path, hints: Hints) -> Tables:
    links, left_out = defaultdict(list), Counter[str]()
    iris = triples.of_type(OWL + "Class", RDFS + "Class")
    for iri, above in triples.pairs(_SUBCLASS):
        iris |= {iri, above}
        relation = triples.targets(above, OWL + "onProperty")
        filler = triples.targets(above, OWL + "someValuesFrom")
        if _is_blank(iri):
            left_out["conditional is_a"] += 1
        elif relation and filler and not _is_blank(relation[0]) and not _is_blank(filler[0]):
            links[iri].append((short_id(relation[0]), short_id(filler[0])))
        elif _is_blank(above):
            left_out["subClassOf an unnamed class"] += 1
        elif above not in BUILT_IN:
            links[iri].append((IS_A, short_id(above)))
    iris = {iri for iri in iris if not _is_blank(iri) and iri not in BUILT_IN}
    deprecated, terms = triples.deprecated(), []
    for iri in sorted(iris):
        id_ = short_id(iri)
        concept = _concept(triples, iri, id_, last_part(iri), path)._replace(
            alias=last_part(iri) if id_ == iri else iri,
            is_obsolete=iri in deprecated or OBSOLETE_CLASS in triples.targets(iri, _SUBCLASS),
            old_ids=triples.texts(iri, OBO_IN_OWL + "hasAlternativeId"),
            replaced_by=list(map(old_id, _heirs(triples, iri))),
        )
        namespace = [*triples.texts(iri, OBO_IN_OWL + "hasOBONamespace"), ""][0]
        terms.append(Term(concept, links[iri], namespace))
    left_out += _other_links(triples, iris, (_SUBCLASS, OWL + "equivalentClass"))
    left_out["equivalentClass"] = len(list(triples.pairs(OWL + "equivalentClass")))
    labels = {
        short_id(iri): names[0]
        for iri in {relation for _, relation in triples.pairs(OWL + "onProperty")}
        if (names := _labels(triples, iri))
    }
    return ontology(path.name, terms, hints, labels, left_out)


def _concept(triples: Triples, iri: str, id_: str, short: str, path: Path) -> Concept:
    """What thesauri and ontologies say in the same way."""
    label, *other_labels = _labels(triples, iri) or [short]
    definitions = (text for kind in _DEFINITIONS for text in triples.texts(iri, kind))
    return Concept(
        id_,
        label,
        place=str(path),
        synonyms=[*other_labels, *triples.texts(iri, *_SYNONYMS)],
        definition=next(definitions, ""),
        alias=short,
    )


def _labels(triples: Triples, iri: str) -> list[str]:
    return triples.texts(iri, *_PREFERRED) or triples.texts(iri, RDFS + "label")


def _heirs(triples: Triples, iri: str) -> list[str]:
    linked = [heir for predicate in _REPLACED_BY for heir in triples.targets(iri, predicate)]
    return linked or triples.texts(iri, *_REPLACED_BY)


def _other_links(triples: Triples, iris: set[str], used: tuple[str, ...]) -> Counter[str]:
    """Links between concepts, and SKOS's links to other schemes, by kind."""
    return Counter(
        last_part(predicate)
        for predicate in sorted(triples.links.keys() - {*used, *_REPLACED_BY, RDF + "type"})
        for source, target in triples.pairs(predicate)
        if source in iris and (target in iris or predicate.endswith("Match"))
    )


def _is_blank(iri: str) -> bool:
    return iri.startswith(BLANK)
