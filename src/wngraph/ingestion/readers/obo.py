"""Reads an ontology in the OBO format, with obonet's line parser."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from wngraph._base.tables import Tables
from wngraph.errors import SourceError, require
from wngraph.files import open_text
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.concepts import Concept
from wngraph.ingestion.readers.ontology import IS_A, Term, ontology

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_QUOTED_TAGS = {
    "def",
    "synonym",
    *(f"{s}_synonym" for s in ("exact", "narrow", "broad", "related")),
}
_OTHER_LINKS = ("intersection_of", "union_of", "equivalent_to", "disjoint_from", "instance_of")
_PLAIN_TAGS = {
    *("id", "name", "alt_id", "namespace", "default-namespace", "is_obsolete", "replaced_by"),
    *("is_a", "relationship", *_OTHER_LINKS),
}
_TIGHT = re.compile(r"(?<![\s\\])[!{]")  # obonet needs a space before a comment or a qualifier
_ESCAPE = re.compile(r"\\(.)")
# With these qualifiers a link does not hold of every instance (OBO 1.4, 5.2.2 and 5.3).
_CONDITION = re.compile(
    r'[{,]\s*(gci_relation|gci_filler|all_only\s*=\s*"true"|cardinality\s*=\s*"0")'
)

Stanza = dict[str, list[str]]


def read(path: Path, hints: Hints) -> Tables:
    """Stanzas that share an id are one term (OBO 1.4, 4.1.1)."""
    merged: dict[str, tuple[str, Stanza]] = {}
    labels, namespace, left_out = {}, "", Counter[str]()
    with open_text(path, hints.encoding) as lines:
        for kind, place, tags in _stanzas(lines, path):
            if kind == "term":
                _merge(merged, place, tags)
            elif kind == "typedef":
                labels[_first(tags, "id")] = _first(tags, "name")
            elif kind == "header":
                namespace = _first(tags, "default-namespace")
            if kind in ("term", "instance"):
                left_out.update(tag for tag in _OTHER_LINKS for _ in tags.get(tag, ()))
                left_out.update(f"conditional {name}" for name in tags.get("conditional", ()))
    terms = [_term(place, tags, namespace) for place, tags in merged.values()]
    return ontology(path.name, terms, hints, labels, left_out)


def _merge(merged: dict[str, tuple[str, Stanza]], place: str, tags: Stanza) -> None:
    if len(ids := tags.get("id", [])) != 1:
        raise SourceError(f"{place}: a term needs one id, and this has {len(ids)}.")
    first_place, first = merged.setdefault(ids[0], (place, tags))
    if first is tags:
        return
    for tag in ("name", "namespace"):
        if tag in first and tag in tags and first[tag][0] != tags[tag][0]:
            raise SourceError(
                f"{place}: the id {ids[0]!r} is repeated with another {tag} "
                f"(first at {first_place})."
            )
    for tag, values in tags.items():
        first.setdefault(tag, []).extend(values)


def _term(place: str, tags: Stanza, default_namespace: str) -> Term:
    concept = Concept(
        id_ := _first(tags, "id"),
        _first(tags, "name"),
        place=place,
        synonyms=tags.get("synonym", ()),
        definition=_first(tags, "def"),
        alias=id_.lower(),
        is_obsolete="true" in map(str.lower, tags.get("is_obsolete", ())),
        old_ids=tags.get("alt_id", ()),
        replaced_by=tags.get("replaced_by", ()),
    )
    links = [(IS_A, parent) for parent in tags.get("is_a", ())]
    for text in tags.get("relationship", ()):
        relation, _, target = text.partition(" ")
        links.append((relation, target))
    return Term(concept, links, _first(tags, "namespace") or default_namespace)


def _first(tags: Stanza, tag: str) -> str:
    return tags[tag][0] if tag in tags else ""


def _stanzas(lines: Iterable[str], path: Path) -> Iterator[tuple[str, str, Stanza]]:
    """Each stanza's kind, place and tags. obonet's own loop gives no lines and no qualifiers."""
    parse = require("obonet.read", "obo").parse_tag_line
    kind, place = "header", str(path)
    tags: Stanza = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("["):
            if not (heading := re.match(r"\[(\w+)\]", line)):
                raise SourceError(f"{path}, line {number} is no stanza's heading: {line!r:.60}")
            yield kind, place, tags
            kind, place, tags = heading[1].lower(), f"{path}, line {number}", {}
        elif line and not line.startswith("!"):
            tag, colon, rest = line.partition(":")
            if kind == "term" and (not colon or " " in tag.strip() or "\0" in line):
                raise SourceError(f"{path}, line {number} is not 'tag: value': {line!r:.60}")
            if (tag := tag.strip().lower()) in _QUOTED_TAGS:
                value = quoted[1] if (quoted := _QUOTED.match(rest.strip())) else rest
            elif tag in _PLAIN_TAGS and colon:
                spaced = line if tag == "name" else _TIGHT.sub(r" \g<0>", line)
                value = parse(" ".join(spaced.split())).value
            else:
                continue
            if tag in ("is_a", "relationship") and _CONDITION.search(rest):
                tag, value = "conditional", IS_A if tag == "is_a" else value.partition(" ")[0]
            if "\\" in value:
                value = _ESCAPE.sub(lambda m: " " if m[1] in "nWt" else m[1], value)
            tags.setdefault("synonym" if "synonym" in tag else tag, []).append(value.strip())
    yield kind, place, tags
