"""One reader for each format. Each yields the same plain tables.

A new format is a module with ``read(path, hints) -> Tables``, and a line in ``_format_of``.
For a taxonomy, ``concepts.taxonomy`` makes the tables from a stream of concepts.
"""

import importlib
import re
import tarfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from xml.parsers import expat

from wngraph._base.tables import Tables
from wngraph.errors import InputError, SourceError
from wngraph.files.sheets import WORKBOOK_MAGIC
from wngraph.files.text import open_bytes, open_text
from wngraph.ingestion.check import check_size

_HEAD = 1 << 20
_TURTLE = re.compile(
    r"^\s*(@prefix\s|@base\s|(?i:prefix)\s+[\w.-]*:\s*<|<\w+:[^<>\s]*>\s+(<|a\s))", re.MULTILINE
)
_OBO = re.compile(r"^\s*(format-version:|\[Term\]\s*$)", re.MULTILINE)
_XML = re.compile(r"\s*<(\?xml|!|[\w:]+(\s+[\w:]+\s*=|\s*>\s*<))")


class Hints(NamedTuple):
    """What a user can say of a source. A column is given by its name, or its number from 1."""

    id: str | int | None = None  # a table's column of ids, or of children
    parent: str | int | None = None
    label: str | int | None = None
    levels: Sequence[str | int] = ()  # a table's columns for each level, from the top down
    header: bool | None = None
    separator: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    lexicon: str | None = None  # which of a WN-LMF file's lexicons
    base: str | Path | None = None  # the WN-LMF file that it extends or takes its links from
    edges: str | None = None  # a DiGraph's edges lead "up" to parents or "down" to children


def read(source: Any, hints: Hints) -> Tables:
    """Read a file or folder, whose format is told from its content, or a DataFrame or DiGraph."""
    if isinstance(source, Path):
        module = _format_of(source, hints)
    elif hasattr(source, "is_directed"):
        module = "digraph"
    elif hasattr(source, "iloc") and hasattr(source, "columns"):
        module = "table"
    else:
        raise InputError(
            f"A source is a path, a DataFrame or a networkx DiGraph, not {type(source).__name__}."
        )
    return importlib.import_module(f"{__name__}.{module}").read(source, hints)


def _format_of(path: Path, hints: Hints) -> str:

    if path.is_dir():
        return "wndb"
    if not path.is_file():
        raise InputError(f"{path} is not a regular file. Save it as one first.")
    check_size(path.stat().st_size, path)
    with open_bytes(path) as stream:
        magic, size = stream.peek()[:512], 0
        while block := stream.read(_HEAD):  # it may be gzipped
            check_size(size := size + len(block), path)
    if magic.startswith(b"PK\x03\x04"):
        return "table" if _is_workbook(path) else "wndb"
    if magic[:4] in (b"PAR1", *WORKBOOK_MAGIC):
        return "table"
    if magic[257:262] == b"ustar" or (".tar" in path.suffixes and tarfile.is_tarfile(path)):
        return "wndb"
    with open_text(path, hints.encoding) as text:
        head = text.read(_HEAD).replace("\r", "\n")
    if is_xml(head):
        root = xml_root(path, hints)
        if root not in ("LexicalResource", "RDF"):
            raise SourceError(f"{path} is XML, but neither WN-LMF nor RDF: its root is <{root}>.")
        return "skos" if root == "RDF" else "lmf"
    if _OBO.search(head):
        return "obo"
    if _TURTLE.search(head):
        return "skos"
    if re.fullmatch(r"(data|index)\.(noun|verb|adj|adv)", path.name):
        raise SourceError(f"{path} is one file of a wordnet. Ingest its folder.")
    if re.match(r'\s*(\{\s*"|\[\s*[{\[])', head):
        raise SourceError(f"{path} is JSON. Save it as OBO, SKOS, WN-LMF or a table.")
    from wngraph.ingestion.readers.paths import are_paths

    return "paths" if are_paths(head, hints) else "table"


def _is_workbook(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return bool({"[Content_Types].xml", "content.xml"} & set(archive.namelist()))
    except zipfile.BadZipFile as error:
        raise SourceError(f"{path} is a damaged zip file, or is cut short.") from error


def is_xml(text: str) -> bool:
    return _XML.match(text) is not None


def xml_root(path: Path, hints: Hints) -> str:
    """The name of the root element. Refuses a file that declares an entity, before any is used."""

    def refuse(name: str, *_: Any) -> None:
        raise SourceError(
            f"{path}, line {parser.CurrentLineNumber} declares the XML entity {name!r}. Entities "
            "are never expanded, since they can read other files. Save it without them."
        )

    names: list[str] = []
    parser = expat.ParserCreate()
    parser.EntityDeclHandler = refuse
    parser.StartElementHandler = lambda name, _: names.append(name)
    with open_text(path, hints.encoding) as text:
        try:
            while not names:
                block = text.read(_HEAD)
                parser.Parse(block, not block)
        except expat.ExpatError as error:
            raise SourceError(f"{path} is not well-formed XML: {error}.") from error
    return names[0].rpartition(":")[2]
