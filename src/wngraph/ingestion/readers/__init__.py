"""One reader for each format. Each yields the same plain tables.

A new format is a module with ``read(path, hints) -> Tables``, a line in FORMATS, and a test in
``_format_of``. For a taxonomy, ``concepts.taxonomy`` makes the tables from a stream of concepts.
"""

import re
import tarfile
import zipfile
from collections.abc import Callable
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from wngraph._base.tables import Tables
from wngraph.errors import InputError, SourceError
from wngraph.files.sheets import WORKBOOK_MAGIC
from wngraph.files.text import open_bytes, open_text
from wngraph.ingestion.check import check_size
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers import (
    digraph,
    lmf,
    obo,
    obographs,
    paths,
    rdf,
    table,
    wndb,
    xml_file,
)
from wngraph.ingestion.readers.concepts import require_hierarchy

_HEAD = 1 << 20
# What a file of each format starts with, after any comments.
_COMMENTS = re.compile(r"(?:\s|[#!].*)*+")
_TURTLE = re.compile(
    r"@prefix\s|@base\s|(?i:prefix\s+[\w.-]*:|base)\s*<"
    r"|(<[^<>\s]*>|_:\S+)\s*(<\w+:[^<>\s]*>|a\s)"
)
_OBO = re.compile(r"format-version:|([\w-]+:.*\s*)*+\[(Term|Typedef|Instance)\]", re.IGNORECASE)
_OTHER_OWL = re.compile(r"(Prefix|Ontology)(\(|:\s)")
_JSON = re.compile(r'\{\s*"|\[\s*[{\[]')
_SAVE_AS_RDF = "is OWL in a syntax that cannot be read. Save it as RDF/XML or Turtle."


class Format(NamedTuple):
    read: Callable[[Any, Hints], Tables]
    title: str


FORMATS = {
    "digraph": Format(digraph.read, "a DiGraph"),
    "frame": Format(table.read, "a DataFrame"),
    "lmf": Format(lmf.read, "WN-LMF"),
    "obo": Format(obo.read, "OBO"),
    "obographs": Format(obographs.read, "OBO Graphs JSON"),
    "paths": Format(paths.read, "a list of paths"),
    "rdf": Format(rdf.read, "RDF"),
    "table": Format(table.read, "a table"),
    "wndb": Format(wndb.read, "a WNDB wordnet"),
}


def read(source: Any, hints: Hints) -> Tables:
    """Read a file or folder, whose format is told from its content, or a DataFrame or DiGraph."""
    if isinstance(source, Path):
        name = _format_of(source, hints := copy(hints))
    elif hasattr(source, "is_directed"):
        name = "digraph"
    elif hasattr(source, "iloc") and hasattr(source, "columns"):
        name = "frame"
    else:
        raise InputError(
            f"A source is a path, a DataFrame or a networkx DiGraph, not {type(source).__name__}."
        )
    hints.refuse_unused(name, FORMATS[name].title)
    require_hierarchy(tables := FORMATS[name].read(source, hints))
    return tables


def _format_of(path: Path, hints: Hints) -> str:
    if path.is_dir():
        return "wndb"
    if not path.is_file():
        raise InputError(f"{path} is not a regular file. Save it as one first.")
    check_size(path.stat().st_size, path)
    with open_bytes(path) as stream:
        magic, size = stream.peek()[:512], 0
        while block := stream.read(_HEAD):  # it may be compressed
            check_size(size := size + len(block), path)
    if magic.startswith(b"PK\x03\x04"):  # a zip of several files
        return "table" if _is_workbook(path) else "wndb"
    if magic[:4] in (b"PAR1", *WORKBOOK_MAGIC):
        return "table"
    if magic[257:262] == b"ustar" or (".tar" in path.suffixes and tarfile.is_tarfile(path)):
        return "wndb"
    if re.fullmatch(r"(data|index)\.(noun|verb|adj|adv)", path.name):
        raise SourceError(f"{path} is one file of a wordnet. Ingest its folder.")
    with open_text(path, hints.encoding or xml_file.declared_encoding(magic)) as text:
        head = text.read(_HEAD).replace("\r", "\n")
    hints.encoding = text.encoding  # so that it is worked out, and told, only once
    return _text_format(head, path, hints)


def _text_format(head: str, path: Path, hints: Hints) -> str:
    start = _COMMENTS.sub("", head, count=1)
    if _TURTLE.match(start):
        return "rdf"
    if xml_file.is_xml(head):
        if (root := xml_file.root_name(path, hints)) == "Ontology":
            raise SourceError(f"{path} {_SAVE_AS_RDF}")
        if root not in ("LexicalResource", "RDF"):
            raise SourceError(f"{path} is XML, but neither WN-LMF nor RDF: its root is <{root}>.")
        return "rdf" if root == "RDF" else "lmf"
    if _OTHER_OWL.match(start):
        raise SourceError(f"{path} {_SAVE_AS_RDF}")
    if _OBO.match(re.sub(r"(?m)^\s*?!.*", "", start)):
        return "obo"
    if _JSON.match(start):
        return "obographs"
    return "paths" if paths.are_paths(head, hints) else "table"


def _is_workbook(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return bool({"[Content_Types].xml", "content.xml"} & set(archive.namelist()))
    except zipfile.BadZipFile as error:
        raise SourceError(f"{path} is a zip inside another archive. Unpack it first.") from error
