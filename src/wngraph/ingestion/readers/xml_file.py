"""Tells XML from other text, and checks that it is safe to parse."""

import re
from pathlib import Path
from typing import Any
from xml.parsers import expat

from wngraph.errors import SourceError
from wngraph.files import open_text
from wngraph.ingestion.hints import Hints

_BLOCK = 1 << 20
_XML = re.compile(r"\s*<(\?xml|!|[\w:.-]+\s+[\w:]+\s*=|\w+\s*>\s*<(?!\w+:[^<>\s]*>))")
# Ontology editors shorten addresses with entities. One of these can neither grow nor read a file.
_ADDRESS = re.compile(r"[a-z]+:[^\s&<]{1,200}")


def is_xml(text: str) -> bool:
    """Whether a text starts as XML does, and not with the ``<iri> <iri>`` of a triple."""
    return _XML.match(text) is not None


def declared_encoding(head: bytes) -> str | None:
    """The code page that an XML file names. Unicode is told from the bytes themselves."""
    found = re.match(rb"""<\?xml[^>]*encoding=["'](?!utf)([\w.-]+)""", head, re.IGNORECASE)
    return found[1].decode() if found else None


def root_name(path: Path, hints: Hints) -> str:
    """The name of the root element. Refuses a file with an unsafe entity, before any is used."""

    def check(name: str, is_parameter: bool, value: str | None, *_: Any) -> None:
        if is_parameter or not _ADDRESS.fullmatch(value or ""):
            raise SourceError(
                f"{path}, line {parser.CurrentLineNumber} declares the XML entity {name!r}. "
                "Entities can read other files, so only those that stand for a plain address are "
                "expanded. Save it without them."
            )

    names: list[str] = []
    parser = expat.ParserCreate()
    parser.EntityDeclHandler = check
    parser.StartElementHandler = lambda name, _: names.append(name)
    with open_text(path, hints.encoding) as text:
        try:
            while not names:
                block = text.read(_BLOCK)
                parser.Parse(block, not block)
        except expat.ExpatError as error:
            raise SourceError(f"{path} is not well-formed XML: {error}.") from error
    return names[0].rpartition(":")[2]
