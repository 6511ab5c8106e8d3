"""Takes a source through reading, counting and building, and keeps the result under a name."""

import gc
import glob
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace as changed
from pathlib import Path
from typing import Any

from wngraph import graph
from wngraph.errors import DataError, InputError
from wngraph.home import DEFAULT_GRAPH, INDEX_SUFFIX, graph_names, index_path, locked, say
from wngraph.ic import BUILT_IN
from wngraph.ingest import check, corpora, readers
from wngraph.ingest.brown import count_brown
from wngraph.ingest.build import build
from wngraph.ingest.tables import Tables
from wngraph.stores.index import Index

# Wordnets that are known by name: NLTK's package, and the title.
NAMED = {
    DEFAULT_GRAPH: ("wordnet", "WordNet 3.0"),
    "wordnet31": ("wordnet31", "WordNet 3.1"),
    "oewn": ("wordnet2021", "Open English WordNet 2021"),
    "wordnet2021": ("wordnet2021", "Open English WordNet 2021"),
}


def ingest(
    source: Any = None,
    *,
    name: str | None = None,
    to: Any = None,
    replace: bool = False,
    ic: str | None = None,
    break_cycles: bool = False,
    auth: Any = None,
    database: str | None = None,
    **hints: Any,
) -> graph.Graph:
    """Ingest a wordnet or a taxonomy, and open it. If this fails, an earlier graph stays whole.

    Parameters
    ----------
    source
        Nothing, for WordNet 3.0; "wordnet31" or "oewn"; a WNDB folder or archive; a WN-LMF, OBO,
        SKOS, table or ``A > B > C`` file; a DataFrame; a networkx DiGraph; the name of something
        ingested; or a Neo4j address.
    name
        What ``wngraph.open`` will know it by. The default is the source's own name.
    to
        A Neo4j address or driver to load it into. It is then also kept here only if it is named.
    replace
        Whether a different graph that is already there may be overwritten.
    ic
        The graph's default information content. With seco or sanchez, Brown is not needed.
    break_cycles
        Drop one link of each is-a cycle, where a cycle would otherwise be refused.
    auth, database
        For Neo4j, as in ``wngraph.open``.
    hints
        How to read the source, where that cannot be told from it: see ``readers.Hints``.
    """
    if ic is not None and ic not in BUILT_IN:
        raise InputError(f"A graph's default IC is one of {', '.join(BUILT_IN)}, not {ic!r}.")
    if unknown := hints.keys() - readers.Hints._fields:
        raise InputError(f"{min(unknown)} is no option of ingest.")
    is_named = source is None or (source in [*NAMED] if isinstance(source, str) else False)
    is_named = is_named and not (source and Path(source).exists())
    if is_named:
        source = source or DEFAULT_GRAPH
    server = {"auth": auth, "database": database}

    def make() -> Index:
        if is_named:
            return _named_index(source, ic)
        return _index(source, readers.Hints(**hints), ic, break_cycles, server)

    if name is None and to is not None:
        index = make()
        if is_named and ic is None:  # the next load, or first use, need not build it again
            _keep_if_new(index, index_path(source))
    else:
        name = _own_name(source) if name is None else name
        path = index_path(name)
        with locked(path):
            if is_named and replace and to is None:
                index = _built(_read_named(source, ic), ic)
            else:
                index = make()
            _keep(index, path, replace)
    if to is None:
        return graph.open(path)
    from wngraph.ingest import to_neo4j

    to_neo4j.write(index, to, replace=replace, **server)  # type: ignore[arg-type]
    return graph.open(to, **server)


def build_default(path: Path) -> None:
    """Of several processes that start at once, one builds and the others wait for it."""
    with locked(path):
        if not path.exists():
            say("Building the WordNet 3.0 index. This happens once.")
            _keep(_named_index(DEFAULT_GRAPH, None), path, replace=False)


def remove(name: str) -> None:
    """Delete an embedded index. Its source and any copy in Neo4j are left as they are."""
    if "://" in name:
        raise InputError("Only embedded graphs can be removed. In Neo4j, ingest with --replace.")
    if not (path := index_path(name)).exists():
        there = ", ".join(graph_names()) or "none"
        raise DataError(f"There is no graph named {name!r} (ingested so far: {there}).")
    with locked(path):
        _sweep(path)
        path.unlink(missing_ok=True)


def _named_index(name: str, ic: str | None) -> Index:
    """The index that was built earlier, if it is the one asked for, or else a new one."""
    if (path := index_path(name)).exists():
        kept = Index.load(path)
        if kept.info.title == NAMED[name][1] and ic in (None, kept.info.default_ic):
            return kept
    return _built(_read_named(name, ic), ic)


def _read_named(name: str, ic: str | None) -> Tables:
    from wngraph.ingest.readers.wndb import read_wndb

    package, title = NAMED[name]
    corpora.fetch(package, *(["brown"] if ic in (None, "brown") else []))
    say(f"Reading {title} ...")
    with _no_collector():
        return read_wndb(corpora.corpus(package))


def _index(source: Any, hints: readers.Hints, ic: str | None, mend: bool, server: Any) -> Index:
    if _is_server(source):
        from wngraph.ingest import from_neo4j

        return _built(from_neo4j.read(source, **server), ic, mend=mend, count=False)
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not path.exists() and str(source) in graph_names():
            path = index_path(str(source))
        if not path.exists():
            raise InputError(
                f"{source} is no file, folder or known wordnet ({', '.join(list(NAMED)[:3])})."
            )
        if path.suffix == INDEX_SUFFIX:
            index = Index.load(path)
            if ic not in (None, index.info.default_ic):
                raise InputError(f"To change the default IC of {source}, ingest its source again.")
            return index
        say(f"Reading {source} ...")
        source = path
    with _no_collector():
        return _built(readers.read(source, hints), ic, mend=mend)


def _built(tables: Tables, ic: str | None, *, mend: bool = False, count: bool = True) -> Index:
    with _no_collector():
        if mend:
            repairs = tables.info.repairs + check.break_cycles(tables)
            tables.info = changed(tables.info, repairs=repairs)
        is_english = tables.info.is_wordnet and tables.info.language == "eng"
        if count and is_english and ic in (None, "brown"):
            say("Counting Brown ...")
            tables = count_brown(tables)
        say(f"Checking and annotating {len(tables.synsets):,} concepts ...")
        index = build(tables, ic=ic)
    for repair in index.info.repairs[:10]:
        say(f"Repaired: {repair}.")
    if len(index.info.repairs) > 10:
        say(f"There were {len(index.info.repairs):,} repairs in all. wngraph info lists them.")
    return index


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
        say(f"{info.title} is already ingested as {path.stem!r}. Nothing changed.")
        return
    _sweep(path)
    index.save(path)
    say(f"Saved {info.size:,} concepts as {path.stem!r}, in {path}")


def _keep_if_new(index: Index, path: Path) -> None:
    with locked(path):
        if not path.exists():
            _keep(index, path, replace=False)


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


@contextmanager
def _no_collector() -> Iterator[None]:
    """Ingest makes millions of rows that all stay, so searching them for garbage is time lost."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
