"""Takes a source through reading, counting and building, and keeps the result under a name."""

import glob
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from dataclasses import replace as changed
from pathlib import Path
from typing import Any

from wngraph._base import corpora
from wngraph._base.home import DEFAULT_GRAPH, INDEX_SUFFIX, graph_names, index_path, locked, say
from wngraph._base.tables import Tables
from wngraph.errors import DataError, InputError
from wngraph.ingestion import check, readers
from wngraph.ingestion.brown import brown_counts
from wngraph.ingestion.build import build
from wngraph.ingestion.collector import no_collector
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.wndb import read_wndb
from wngraph.stores.details import add_details
from wngraph.stores.index import Index
from wngraph.terms.options import BUILT_IN_IC

# Wordnets that are known by name: NLTK's package, and the title.
NAMED = {
    DEFAULT_GRAPH: ("wordnet", "WordNet 3.0"),
    "wordnet31": ("wordnet31", "WordNet 3.1"),
    "oewn": ("wordnet2021", "Open English WordNet 2021"),
    "wordnet2021": ("wordnet2021", "Open English WordNet 2021"),
}


def build_default(path: Path) -> None:
    """Of several processes that start at once, one builds and the others wait for it."""
    with locked(path):
        if not path.exists():
            say("Building the WordNet 3.0 index. This happens once.")
            _keep(Request(None).made(), path, replace=False)


def upgrade_default(path: Path) -> None:
    """Give an index from 0.1.0 the details that it lacks, if that needs no download.

    It gives the same scores without them, so a folder that cannot be written is no fault.
    """
    if corpora.is_here(package := NAMED[DEFAULT_GRAPH][0]):
        with suppress(DataError), locked(path):
            if not Index.load(path).has("supersense"):
                _with_details(Index.load(path), package).save(path)


def _with_details(index: Index, package: str) -> Index:
    say(f"Adding verb frames and other details to the {index.info.title} index. This happens once.")
    with no_collector():
        add_details(index, read_wndb(corpora.corpus(package)))
    return index


def remove(name: str) -> None:
    """Delete an embedded index. Its source and any copy in Neo4j are left as they are."""
    if "://" in name:
        raise InputError("Only embedded graphs can be removed. In Neo4j, ingest with --replace.")
    path = index_path(name)
    if name not in graph_names():  # where file names ignore case, another graph's would answer
        there = ", ".join(graph_names()) or "none"
        raise DataError(f"There is no graph named {name!r} (ingested so far: {there}).")
    with locked(path):
        _sweep(path)
        path.unlink(missing_ok=True)


@dataclass(frozen=True)
class Request:
    """The arguments of ``ingest``."""

    source: Any
    hints: Hints = field(default_factory=Hints)

    @property
    def known(self) -> str:
        """The source, if it is one of NAMED and not also a file or folder here."""
        if self.source is None:
            return DEFAULT_GRAPH
        is_known = isinstance(self.source, str) and self.source in NAMED
        return self.source if is_known and not Path(self.source).exists() else ""

    def run(self) -> Any:
        """Carry it out, and return where the graph is."""
        hints = self.hints
        self._check()
        if hints.name is not None or hints.to is None:
            name = self.known or _own_name(self.source) if hints.name is None else hints.name
            with locked(path := _free_path(name)):
                _keep(index := self.made(), path, hints.replace)
            if hints.to is None:
                return path
        elif self.known and hints.ic is None:  # kept, so that it need not be built again
            with locked(path := index_path(self.known)):
                index = self.made()
                if not path.exists():
                    _keep(index, path, replace=False)
        else:
            index = self.made()
        from wngraph.ingestion.neo4j.load import write

        write(index, hints.to, auth=hints.auth, database=hints.database, replace=hints.replace)
        return hints.to

    def made(self) -> Index:
        """The index: one that was built earlier, if it is what was asked for, or a new one."""
        hints = self.hints
        if self.known:
            path, is_rebuild = index_path(self.known), hints.replace and hints.to is None
            if path.exists() and not is_rebuild:
                info = (kept := Index.load(path)).info
                if info.title == NAMED[self.known][1] and hints.ic in (None, info.default_ic):
                    package = NAMED[self.known][0]
                    is_done = kept.has("supersense") or not corpora.is_here(package)
                    return kept if is_done else _with_details(kept, package)
        elif (file := self._path()) and file.suffix == INDEX_SUFFIX:
            hints.refuse_unused("index", "a graph that is already ingested")
            if hints.ic not in (None, (kept := Index.load(file)).info.default_ic):
                raise InputError(f"To change the IC of {self.source}, ingest its source again.")
            return kept
        with no_collector():
            return self._build(self._read())

    def _check(self) -> None:
        """Refuse what can be refused before any work is done."""
        hints, from_server = self.hints, _is_server(self.source)
        if hints.ic not in (None, *BUILT_IN_IC):
            raise InputError(f"A default IC is one of {', '.join(BUILT_IN_IC)}, not {hints.ic!r}.")
        if self.known:
            hints.refuse_unused("wndb", NAMED[self.known][1])
        if from_server:
            hints.refuse_unused("neo4j", "a graph in Neo4j")
        elif hints.to is None and (hints.auth is not None or hints.database is not None):
            raise InputError("auth and database are for Neo4j. Name a server, with --to.")

    def _path(self) -> Path | None:
        if _is_server(self.source) or not isinstance(self.source, str | os.PathLike):
            return None
        if (path := Path(self.source).expanduser()).exists() and self.source != "":
            return path
        if self.source in graph_names():
            return index_path(str(self.source))
        raise InputError(
            f"{str(self.source)!r} is no file, folder or known wordnet (wordnet, wordnet31, oewn)."
        )

    def _read(self) -> Tables:
        if self.known:
            package, title = NAMED[self.known]
            corpora.fetch(package, *(["brown"] if self.hints.ic in (None, "brown") else []))
            say(f"Reading {title} ...")
            return read_wndb(corpora.corpus(package))
        if _is_server(self.source):
            from wngraph.ingestion.neo4j.read import read

            return read(self.source, auth=self.hints.auth, database=self.hints.database)
        if path := self._path():
            say(f"Reading {path} ...")
        return readers.read(path or self.source, self.hints)

    def _build(self, tables: Tables) -> Index:
        info = tables.info
        if self.hints.break_cycles:
            tables.info = changed(info, repairs=info.repairs + check.break_cycles(tables))
        # A graph from Neo4j brings its own counts and default.
        wanted = self.hints.ic or info.default_ic or "brown"
        counts = None
        if wanted == "brown" and info.language == "eng" and not info.has_counts:
            say("Counting Brown ...")
            counts = brown_counts()
        say(f"Checking and annotating {len(tables.synsets):,} concepts ...")
        index = build(tables, ic=self.hints.ic, counts=counts)
        for repair in index.info.repairs[:10]:
            say(f"Repaired: {repair}.")
        if len(index.info.repairs) > 10:
            say(f"That is 10 of {len(index.info.repairs):,} repairs. wngraph info lists them all.")
        return index


def _free_path(name: str) -> Path:
    """Where a new graph goes. On Windows and macOS, names that differ in case are one file."""
    path, taken = index_path(name), [*graph_names(), DEFAULT_GRAPH]
    if name not in taken and (same := [n for n in taken if n.casefold() == name.casefold()]):
        raise InputError(
            f"The name {name!r} differs only in case from the graph {same[0]!r}. "
            "Choose another --name."
        )
    return path


def _keep(index: Index, path: Path, replace: bool) -> None:
    """Save an index. The caller holds its lock."""
    info = index.info
    if path.stem == DEFAULT_GRAPH and info.version != "3.0":
        raise InputError(
            f"The name {DEFAULT_GRAPH!r} is kept for WordNet 3.0, the default graph. "
            f"Give {info.title} another, with --name."
        )
    if path.exists() and not replace:
        if Index.load(path).info.fingerprint != info.fingerprint:
            raise InputError(
                f"A different graph is already named {path.stem!r}. "
                "Choose another --name, or overwrite it with --replace."
            )
        if index.arrays.keys() <= Index.load(path).arrays.keys():  # else it has more details
            say(f"{info.title} is already ingested as {path.stem!r}. Nothing changed.")
            return
    _sweep(path)
    index.save(path)
    say(f"Saved {info.size:,} concepts as {path.stem!r}, in {path}")


def _sweep(path: Path) -> None:
    """Delete what a killed ingest of this name left half written."""
    for left in path.parent.glob(f".{glob.escape(path.stem)}.{'[0-9a-f]' * 8}.partial.*"):
        left.unlink()


def _own_name(source: Any) -> str:
    """A name from the source's, such as go-basic for data/go-basic.obo.gz."""
    if isinstance(source, str | os.PathLike) and not _is_server(source):
        stem = re.sub(r"(\.[a-z]\w{1,6}){1,2}$", "", Path(source).absolute().name, flags=re.I)
        if name := re.sub(r"[^\w.+-]+", "-", stem).strip(".+-")[:100]:
            return name
    raise InputError("This source needs a name: give --name, or name= in Python.")


def _is_server(source: Any) -> bool:
    if isinstance(source, str):
        if re.match(r"(https?|ftp)://", source):
            raise InputError(f"Download {source}, and then ingest the file.")
        return "://" in source
    return type(source).__module__.startswith(("neo4j.", "py2neo."))
