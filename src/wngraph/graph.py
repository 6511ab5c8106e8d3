"""The public face of a graph, whichever store it lives in."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np

from wngraph.arrays import Array, Floats
from wngraph.errors import DataError, InputError
from wngraph.home import DEFAULT_GRAPH, INDEX_SUFFIX, graph_names, index_path
from wngraph.job import Job, changeable, resolve_pairs
from wngraph.measures import as_measure
from wngraph.messages import unknown_term
from wngraph.options import Keywords, Options, part_of_speech
from wngraph.records import Info, Synset
from wngraph.stores.base import Store
from wngraph.terms import Resolved, Term, Terms, is_single, spell

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

    from wngraph.explanation import Explanation

_REMEMBERED_JOBS = 64


def open(source: Any = None, *, auth: Any = None, database: str | None = None) -> "Graph":
    """Open a graph.

    Parameters
    ----------
    source
        Nothing, for the embedded WordNet 3.0, which is built on first use; the name of something
        ingested; an index file; a Neo4j address; a ``neo4j.Driver`` or a ``py2neo.Graph``.
    auth
        For Neo4j, ``(user, password)``. The default is ``NEO4J_USERNAME`` and ``NEO4J_PASSWORD``,
        or the password of the server that ``wngraph serve`` runs at that address.
    database
        The Neo4j database, if it is not the default one.
    """
    if not isinstance(source, str | os.PathLike | None) or "://" in str(source):
        from wngraph.stores.neo4j import Neo4jStore

        return Graph(Neo4jStore(source, auth=auth, database=database))
    from wngraph.stores.embedded import EmbeddedStore
    from wngraph.stores.index import Index

    name = DEFAULT_GRAPH if source is None else os.fspath(source)
    path = Path(name).absolute() if name.endswith(INDEX_SUFFIX) else index_path(name)
    if not path.exists():
        if name != DEFAULT_GRAPH:
            there = ", ".join(graph_names()) or "none"
            raise DataError(
                f"There is no graph named {name!r} (ingested so far: {there}). "
                "Make one with: wngraph ingest SOURCE --name NAME"
            )
        from wngraph.ingest.pipeline import build_default

        build_default(path)
    return Graph(EmbeddedStore(Index.load(path), path))


class Graph:
    """A wordnet or taxonomy to score terms on. Get one from :func:`wngraph.open`.

    A *term* is a word as typed, or a synset in any usual spelling. A pair with no score gets NaN.
    A graph can be shared between threads, and it pickles as a reference to its store.

    Every scoring method takes these options:

    measure
        A name from ``wngraph.measures.names()``, a ``Measure``, or a function of a ``Meeting``.
    pos
        n, v, a or r. The default is whichever scores best. A batch may give one for each row.
    ic
        Information content: brown, seco, sanchez, a ``.dat`` file, or ``WordCounts``.
    virtual_root
        Whether one root joins separate trees, such as the verbs'. The default is True.
    within
        Keep only the senses at or below this synset.
    senses
        "all", or "first" for the commonest sense in each part of speech.
    lang
        The language of the words, or a pair: one for each side.
    vectors
        Word vectors, for the measure of that name.
    workers
        Threads. The default is one for each core.
    """

    def __init__(self, store: Store) -> None:
        self.store = store

    def __repr__(self) -> str:
        return f"<Graph: {self.info.title}, {self.info.size:,} synsets, {self.store!r}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close any connections that wngraph opened."""
        self.store.close()

    @property
    def info(self) -> Info:
        return self.store.info

    def similarity(
        self, a: Term, b: Term, *, measure: Any = "lin", **options: Unpack[Keywords]
    ) -> float:
        """Score one pair. Raises UnknownTermError, with near spellings, for an unknown term."""
        store = self.store
        store.refresh()
        key: Any = (measure, *options.items()) if options else measure
        if type(measure) is not str or "ic" in options or "vectors" in options:
            key = (key, changeable(as_measure(measure), options.get("ic"), options.get("vectors")))
        try:
            job = store.cache["jobs"][key]
        except KeyError:
            jobs: dict[Any, Job] = store.cached("jobs", dict)
            if len(jobs) > _REMEMBERED_JOBS:
                jobs.clear()
            job = jobs[key] = self._job(measure, options)
        except TypeError:  # an option that is a list cannot be a key
            job = self._job(measure, options)
        return job.similarity(a, b)

    def score(
        self, left: Terms, right: Terms, *, measure: Any = "lin", **options: Unpack[Keywords]
    ) -> Floats:
        """Score row against row. Warns once if some rows have no score."""
        job = self._job(measure, options)
        a, b = resolve_pairs(self.store, left, right, job.options)
        scores = job.scorer.scores(job.usable(a), job.usable(b), job.options.workers)
        job.warn_of_gaps(a, b, scores)
        return scores

    def compare(
        self,
        left: Terms,
        right: Terms,
        *,
        measure: Any = "lin",
        measures: Sequence[Any] | None = None,
        **options: Unpack[Keywords],
    ) -> "pd.DataFrame":
        """Score row against row, with the winning senses, their subsumer and each row's status.

        ``measures`` takes several at once, in place of ``measure``.
        """
        import pandas as pd

        from wngraph.comparison import comparison

        self.store.refresh()
        measures = measure if measures is None else measures
        measures = [measures] if is_single(measures) else measures
        columns = comparison(self.store, left, right, measures, Options.of(options))
        return pd.DataFrame(columns, index=left.index if isinstance(left, pd.Series) else None)

    def matrix(
        self,
        rows: Terms,
        columns: Terms = None,
        *,
        measure: Any = "lin",
        dtype: Any = np.float64,
        distance: bool = False,
        out: Array | None = None,
        **options: Unpack[Keywords],
    ) -> Array:
        """Score every row term against every column term, or against every row term.

        With ``distance=True`` a cell is ``(s(a, a) + s(b, b)) / 2 - s(a, b)``, which is ``1 - s``
        for a measure in [0, 1]; a cell with no score is then an error. ``out`` is an array to
        fill, such as a memory map.
        """
        from wngraph.matrices import matrix

        job = self._job(measure, options)
        return matrix(job, rows, columns, dtype=dtype, distance=distance, out=out)

    def nearest(
        self,
        term: Term,
        k: int = 10,
        *,
        among: Terms = None,
        measure: Any = "lin",
        **options: Unpack[Keywords],
    ) -> "pd.DataFrame":
        """The k words nearest to a word, or synsets nearest to a synset, or terms from ``among``.

        The term itself is left out. Ties go by alphabet, by id, or by position in ``among``.
        """
        import pandas as pd

        from wngraph.matrices import nearest

        return pd.DataFrame(nearest(self._job(measure, options), term, k, among))

    def explain(
        self, a: Term, b: Term, *, measure: Any = "lin", **options: Unpack[Keywords]
    ) -> "Explanation":
        """The senses, the path and the numbers behind one score."""
        from wngraph.explanation import explain

        return explain(self._job(measure, options), a, b)

    def query(self, query: str, /, **parameters: Any) -> "pd.DataFrame":
        """Run a library query by name, or any Cypher that only reads, on Neo4j.

        A library query's ``word``, ``a`` and ``b`` are terms, and it takes ``pos``, ``within``,
        ``senses`` and ``lang``. A node comes back as its name, and a path as a list of names.
        """
        import pandas as pd

        from wngraph.querying import run

        columns, rows = run(self.store, query, parameters)
        return pd.DataFrame(rows, columns=columns)

    def to_networkx(
        self,
        around: Terms = None,
        *,
        radius: int = 1,
        links: str | Sequence[str] | None = None,
        **options: Unpack[Keywords],
    ) -> "nx.MultiDiGraph[str]":
        """All synsets, or those within ``radius`` links of some terms, and the links among them.

        Nodes are keyed by id, and edges by link type. ``links`` keeps only some types.
        """
        from wngraph.networkx_export import to_networkx

        self.store.refresh()
        return to_networkx(self.store, around, radius, links, Options.of(options))

    def resolve(self, terms: Terms, **options: Unpack[Keywords]) -> Resolved:
        """Look terms up once, to pass to ``score`` or ``matrix`` many times."""
        self.store.refresh()
        return Options.of(options).resolve(self.store, terms)

    def senses(self, term: Term, **options: Unpack[Keywords]) -> list[Synset]:
        """A word's synsets, by part of speech and commonest first. Empty for an unknown word."""
        return self.store.synsets(self.resolve(spell(term), **options).senses.values)

    def synset(self, term: Term) -> Synset:
        """One synset, by any usual spelling of it, or by a word that has only one sense."""
        found = self.resolve(spell(term))
        synsets = self.store.synsets(found.senses.values)
        if not synsets:
            raise unknown_term(self.store, found)
        if len(synsets) > 1:
            shown = ", ".join(s.name if self.info.is_wordnet else s.id for s in synsets[:8])
            raise InputError(f"{term!r} has {len(synsets)} senses. Name one, such as: {shown}.")
        return synsets[0]

    def synsets(self, *, pos: str | None = None) -> list[Synset]:
        """Every synset, or those of one part of speech, in order of id."""
        self.store.refresh()
        pos = part_of_speech(pos)
        span = self.info.span(pos) if pos else range(self.info.size)
        return self.store.synsets(np.arange(span.start, span.stop))

    def _job(self, measure: Any, options: Keywords) -> Job:
        self.store.refresh()
        return Job(self.store, measure, Options.of(options))
