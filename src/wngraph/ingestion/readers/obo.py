"""Reads an ontology in the OBO format, with obonet's line parser. Only is_a links count."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from wngraph._base.tables import Tables
from wngraph.errors import SourceError, require
from wngraph.files import open_text
from wngraph.ingestion.readers import Hints
from wngraph.ingestion.readers.concepts import Concept, taxonomy

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_QUOTED_TAGS = {
    "def",
    "synonym",
    *(f"{s}_synonym" for s in ("exact", "narrow", "broad", "related")),
}
_PLAIN_TAGS = {"id", "name", "is_a", "alt_id", "is_obsolete"}
_ESCAPE = re.compile(r"\\(.)")

Stanza = dict[str, list[str]]


def read(path: Path, hints: Hints) -> Tables:
    with open_text(path, hints.encoding) as lines:
        return taxonomy(path.name, (_concept(*term) for term in _terms(lines, path)))


def _concept(place: str, tags: Stanza) -> Concept:
    if len(ids := tags.get("id", [])) != 1:
        raise SourceError(f"{place}: a term needs one id, and this has {len(ids)}.")
    return Concept(
        ids[0],
        tags.get("name", [""])[0],
        tags.get("is_a", ()),
        place,
        [*tags.get("synonym", ()), *tags.get("alt_id", ())],
        tags.get("def", [""])[0],
        alias=ids[0].lower(),
        is_obsolete=tags.get("is_obsolete", [""])[0].lower() == "true",
    )


def _terms(lines: Iterable[str], path: Path) -> Iterator[tuple[str, Stanza]]:
    """Each [Term] and its place. obonet's own loop gives no lines, and merges repeated ids."""
    parse = require("obonet.read", "obo").parse_tag_line
    place = ""  # empty outside a term
    tags: Stanza = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("["):
            if not (kind := re.match(r"\[(\w+)\]", line)):
                raise SourceError(f"{path}, line {number} is no stanza's heading: {line!r:.60}")
            if place:
                yield place, tags
            place, tags = f"{path}, line {number}" if kind[1].lower() == "term" else "", {}
        elif place and line and not line.startswith("!"):
            tag, colon, rest = line.partition(":")
            if not colon or " " in (tag := tag.strip()) or "\0" in line:
                raise SourceError(f"{path}, line {number} is not 'tag: value': {line!r:.60}")
            if tag in _QUOTED_TAGS:
                value = quoted[1] if (quoted := _QUOTED.match(rest.strip())) else rest
            elif tag in _PLAIN_TAGS:
                value = parse(" ".join(line.split())).value
            else:
                continue
            value = _ESCAPE.sub(lambda m: " " if m[1] in "nWt" else m[1], value)
            tags.setdefault("synonym" if "synonym" in tag else tag, []).append(value.strip())
    if place:
        yield place, tags
