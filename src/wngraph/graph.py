"""The one entry point: ``open``, ``ingest``, and the ``Graph`` that they return."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack, cast

import numpy as np

from wngraph._base.arrays import Array, Floats
from wngraph._base.home import DEFAULT_GRAPH, INDEX_SUFFIX, graph_names, index_path
from wngraph._base.records import Info, Synset
from wngraph.errors import DataError, InputError
from wngraph.ingestion.hints import Hints, IngestOptions
from wngraph.jobs import browse
from wngraph.jobs.compare import comparison
from wngraph.jobs.embed import embed
from wngraph.jobs.explain import Explanation, explain
from wngraph.jobs.explain_sets import explain_sets
from wngraph.jobs.job import Job
from wngraph.jobs.match import as_sides, match, nearest_sets, ranking_job
from wngraph.jobs.matrix import labelled_matrix
from wngraph.jobs.nearest import nearest
from wngraph.jobs.senses.context import with_context
from wngraph.jobs.sets import SetJob, jobs_on
from wngraph.jobs.single import remembered_similarity, similarity_of
from wngraph.measures import WORD_MEASURE
from wngraph.stores.base import Store
from wngraph.stores.embedded import EmbeddedStore
from wngraph.stores.index import Index
from wngraph.terms.options import Options, TermOptions, checked, spelled_out
from wngraph.terms.resolved import Resolved, Term, Terms, is_single, spell
from wngraph.terms.selection import select
from wngraph.terms.set_sources import make_sets
from wngraph.terms.sets import Sets, pandas_index
from wngraph.terms.texts import Texts, make_texts
from wngraph.terms.unknown import unknown_term

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["Graph", "ingest", "open"]

Frame = Any  # a pandas DataFrame or, with as_frame=False, a dict of NumPy arrays


def open(source: Any = None, *, auth: Any = None, database: str | None = None) -> "Graph":
    """Open a graph.

    Parameters
    ----------
    source
        Nothing, for the graph named in ``WNGRAPH_GRAPH``, or else the embedded WordNet 3.0, which
        is built on first use; the name of something ingested; an index file;
        a Neo4j address; a ``neo4j.Driver`` or a ``py2neo.Graph``.
    auth
        For Neo4j, ``(user, password)``. The default is ``NEO4J_USERNAME`` and ``NEO4J_PASSWORD``,
        or the password of the server that ``wngraph serve`` runs at that address.
    database
        The Neo4j database, if it is not the default one.

    Raises
    ------
    DataError
        If there is no such graph, or its file is damaged.
    ServerError
        If Neo4j cannot be reached, or holds no annotated graph.

    Examples
    --------
    >>> open().info.title
    'WordNet 3.0'
    """
    if source is None:
        source = os.environ.get("WNGRAPH_GRAPH") or None
    if not isinstance(source, str | os.PathLike | None) or "://" in str(source):
        from wngraph.ingestion.neo4j.read import read_index
        from wngraph.stores.neo4j import Neo4jStore

        return Graph(Neo4jStore(source, read_index, auth=auth, database=database))
    name = DEFAULT_GRAPH if source is None else os.fspath(source)
    if auth is not None or database is not None:
        raise InputError(f"auth and database are for Neo4j, and {name!r} is an embedded graph.")
    path = Path(name).expanduser().absolute() if name.endswith(INDEX_SUFFIX) else index_path(name)
    if not path.exists():
        if name != DEFAULT_GRAPH:
            there = ", ".join(graph_names()) or "none"
            raise DataError(
                f"There is no graph named {name!r} (ingested so far: {there}). "
                "Make one with: wngraph ingest SOURCE --name NAME"
            )
        from wngraph.ingestion.pipeline import build_default

        build_default(path)
    index = Index.load(path)
    if name == DEFAULT_GRAPH and not index.has("supersense"):
        from wngraph.ingestion.pipeline import upgrade_default

        upgrade_default(path)
        index = Index.load(path)
    return Graph(EmbeddedStore(index, path))


@spelled_out
def ingest(source: Any = None, **options: Unpack[IngestOptions]) -> "Graph":
    """Ingest a wordnet or a taxonomy, and open it. If this fails, an earlier graph stays whole.

    Parameters
    ----------
    source
        Nothing, for WordNet 3.0; "wordnet31" or "oewn"; a WNDB folder or archive; a WN-LMF, OBO,
        OBO Graphs, OWL, SKOS, table or ``A > B > C`` file; a DataFrame; a networkx DiGraph; the
        name of something ingested; or a Neo4j address.
    {options}

    Raises
    ------
    SourceError
        If the source is broken, or has no hierarchy.
    InputError
        If an option does not apply to the source's format.
    """
    from wngraph.ingestion.pipeline import Request

    hints = Hints(**options)
    if (embedding := options.get("embedding")) and hints.to is None:
        raise InputError("embedding stores vectors in Neo4j, so it needs to= (--to).")
    place = Request(source, hints).run()
    if hints.to is None:
        return open(place)
    graph = open(place, auth=hints.auth, database=hints.database)
    if embedding:
        from wngraph.ingestion.neo4j.vectors import store_vectors

        store_vectors(graph.store)
    return graph


class Graph:
    """A wordnet or taxonomy to score terms on. Get one from :func:`wngraph.open`.

    A *term* is a word as typed, or a synset in any usual spelling. A *measure* is a name from
    ``wngraph.measures.names()``, a ``Measure``, or a function of a ``Meeting``. A pair with no
    score gets NaN. ``Sets`` go wherever terms go.

    A graph can be shared between threads, and pickles as a reference to its store.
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
        """Free the caches, and let go of the index file or of connections that wngraph opened."""
        self.store.close()

    @property
    def info(self) -> Info:
        """What the graph is: its title, size, language and default information content."""
        return self.store.info

    @spelled_out
    def similarity(
        self, a: Term, b: Term, *, measure: Any = None, **options: Unpack[Options]
    ) -> float:
        """Score one pair.

        Parameters
        ----------
        a, b
            Two terms. Two words get the score of their closest senses.
        measure
            A measure's name, a ``Measure``, or a function of a ``Meeting``. The default is lin.
        {options}

        Raises
        ------
        UnknownTermError
            If the graph lacks a term. The message has near spellings.

        Examples
        --------
        >>> open().similarity("car", "bicycle", measure="wup", pos="n")
        0.9
        """
        if isinstance(a, Sets) or isinstance(b, Sets):
            return cast(SetJob, self._job(measure, options, a, b)).similarity(a, b)
        if options and options.get("senses") == "context":  # each is the other's context
            return similarity_of(self._job(measure, options, a, b))(a, b)
        store = self.fresh_store(a, b)
        key = (measure, *options.items()) if options else measure
        if options and ("ic" in options or "vectors" in options):  # a file may have changed
            key = (measure, *checked(options).items())
        try:
            similarity = store.caches.named["single pairs"][key]
        except (KeyError, TypeError):
            job = jobs_on(store, [measure], checked(options), ())[0]
            similarity = remembered_similarity(key, job)
        return similarity(a, b)

    @spelled_out
    def score(
        self,
        left: Terms,
        right: Terms,
        *,
        measure: Any = None,
        **options: Unpack[Options],
    ) -> Floats:
        """Score row against row.

        Parameters
        ----------
        left, right
            Lists, arrays or Series of terms, of one length. A single term on one side is paired
            with every row of the other. ``pos`` too may have a value for each row.
        measure
            As in ``similarity``.
        {options}

        Returns
        -------
        A float64 array. If some rows have no score they are NaN, and one warning says why.

        Examples
        --------
        >>> open().score(["car", "dog"], ["bicycle", "cat"]).round(3)
        array([0.717, 0.833])
        """
        return self._job(measure, options, left, right).score(left, right)

    @spelled_out
    def compare(
        self,
        left: Terms,
        right: Terms,
        *,
        measure: Any = None,
        measures: Sequence[Any] | None = None,
        as_frame: bool = True,
        **options: Unpack[Options],
    ) -> Frame:
        """Score row against row, with the winning senses, their subsumer and each row's status.

        Parameters
        ----------
        left, right
            As in ``score``.
        measure, measures
            One measure, or several. The default is lin.
        as_frame
            If False, return a dict of arrays, which spares the time to import pandas.
        {options}

        Examples
        --------
        >>> open().compare(["dog", "dog"], ["cat", "xyzzy"])[["lin_subsumer", "status"]]
             lin_subsumer           status
        0  carnivore.n.01               ok
        1             ...  right not found
        """
        if measure is not None and measures is not None:
            raise InputError("Give measure= or measures=, not both.")
        named = measure if measures is None else measures
        named = [named] if is_single(named) else named
        jobs = jobs_on(self.fresh_store(left, right), named, checked(options), (left, right))
        return _table(comparison(jobs, left, right), as_frame, like=left)

    @spelled_out
    def matrix(
        self,
        rows: Terms,
        columns: Terms = None,
        *,
        measure: Any = None,
        dtype: Any = np.float64,
        distance: bool = False,
        unknown: str | float | None = None,
        out: Array | None = None,
        as_frame: bool = False,
        **options: Unpack[Options],
    ) -> Any:
        """Score every row term against every column term.

        Parameters
        ----------
        rows, columns
            Terms. With no columns, the rows are scored against themselves.
        measure
            As in ``similarity``.
        dtype
            float64 or float32.
        distance
            Give ``(s(a, a) + s(b, b)) / 2 - s(a, b)``, which is ``1 - s`` for a measure in [0, 1].
            A cell with no score is then an error, unless ``unknown`` says what to do.
        unknown
            "drop" leaves out the terms that have no score, and a number fills every empty cell.
        out
            An array to fill, such as a memory map.
        as_frame
            Return a DataFrame that is labelled with the terms, in place of an array.
        {options}

        Examples
        --------
        >>> open().matrix(["dog.n.01", "cat.n.01"], measure="path")
        array([[1. , 0.2],
               [0.2, 1. ]])
        """
        job = self._job(measure, options, rows, columns)
        found = labelled_matrix(
            job, rows, columns, dtype=dtype, distance=distance, out=out, unknown=unknown
        )
        if not as_frame:
            return found.values
        import pandas as pd

        return pd.DataFrame(found.values, found.rows.tolist(), found.columns.tolist(), copy=False)

    @spelled_out
    def nearest(
        self,
        term: Term,
        k: int = 10,
        *,
        among: Terms = None,
        everything: bool = False,
        measure: Any = None,
        as_frame: bool = True,
        **options: Unpack[Options],
    ) -> Frame:
        """The k words nearest to a word, or the synsets or concepts nearest to one of those.

        Parameters
        ----------
        term
            A word or a synset. It is itself left out, unless it is in ``among``, when it is first.
        k
            How many neighbours. Ties go to the commoner senses.
        among
            The terms to choose from, in place of the whole graph.
        everything
            For a wordnet's word, also list its inflections, proper names, much rarer words, and
            words of other parts of speech than its usual ones.
        measure
            As in ``similarity``. The default is embedding for a wordnet's words, and otherwise lin.
        as_frame
            As in ``compare``.
        {options}

        Examples
        --------
        >>> open().nearest("cat.n.01", 1, among=["car.n.01", "dog.n.01"], measure="wup").term.item()
        'dog.n.01'
        """
        job = ranking_job(self.fresh_store(), measure, checked(options), term, among)
        if isinstance(term, Sets) or isinstance(among, Sets):
            return _table(nearest_sets(cast(SetJob, job), term, k, among), as_frame)
        return _table(nearest(job, term, k, among, everything), as_frame)

    @spelled_out
    def match(
        self,
        terms: Terms,
        candidates: Terms = None,
        k: int = 1,
        *,
        at_least: float | None = None,
        measure: Any = None,
        as_frame: bool = True,
        **options: Unpack[Options],
    ) -> Frame:
        """The best candidates for each term or set, in memory that does not grow with the matrix.

        Parameters
        ----------
        terms
            Terms or sets.
        candidates
            Terms or sets, or a dict of category to examples, which classifies the terms. With
            none, each term is matched to the others.
        k
            How many for each. An identical term comes first, and ties go to the commoner senses.
        at_least
            Leave out matches that score less.
        measure, as_frame
            As in ``nearest``.
        {options}

        Returns
        -------
        A DataFrame of term, match, score, rank, the winning senses and a status. A term with no
        match keeps one row, whose status says why.

        Examples
        --------
        >>> found = open().match(["sofa", "train"], ["gear", "train", "couch"], measure="lin")
        >>> found.match.tolist()
        ['couch', 'train']
        """
        store = self.fresh_store()
        chosen = checked(options | {"phrases": options.get("phrases") or "head"})
        sides = as_sides(store, terms, candidates, chosen)
        columns = match(ranking_job(store, measure, chosen, *sides), *sides, k, at_least)
        return _table(columns, as_frame, like=terms, rows=columns.pop("row"))

    @spelled_out
    def embed(
        self, terms: Terms, *, measure: Any = WORD_MEASURE, **options: Unpack[Options]
    ) -> Array:
        """The terms' vectors, whose dot products are their scores.

        Parameters
        ----------
        terms
            Many terms, or one.
        measure
            embedding, gloss or vectors.
        {options}

        Returns
        -------
        A float32 array with a row of unit length for each term, or one vector for a single term.
        A term with no vector gets a row of NaN, and one warning names such terms.

        Examples
        --------
        >>> open().embed(["cat", "dog.n.01"]).shape
        (2, 256)
        """
        return embed(self._job(measure, options, terms), terms)

    @spelled_out
    def explain(
        self, a: Term, b: Term, *, measure: Any = None, **options: Unpack[Options]
    ) -> Explanation:
        """The senses, the path and the numbers behind one score.

        Parameters
        ----------
        a, b, measure
            As in ``similarity``.
        {options}

        Examples
        --------
        >>> open().explain("dog", "cat").subsumer.name
        'carnivore.n.01'
        """
        job = self._job(measure, options, a, b)
        return explain_sets(job, a, b) if isinstance(job, SetJob) else explain(job, a, b)

    def query(self, query: str, /, *, as_frame: bool = True, **parameters: Any) -> Frame:
        """Run a library query by name, or any Cypher that only reads, on Neo4j.

        Parameters
        ----------
        query
            A name that ``wngraph query`` lists, or Cypher.
        as_frame
            As in ``compare``.
        parameters
            The query's. A library query's ``word``, ``a`` and ``b`` are terms, and it takes
            ``pos``, ``within``, ``senses`` and ``lang``.

        Returns
        -------
        A DataFrame, in which a node is its name and a path a list of names.
        """
        from wngraph.jobs.query import run

        names, rows = run(self.fresh_store(), query, parameters)
        return _table({name: [row[i] for row in rows] for i, name in enumerate(names)}, as_frame)

    @spelled_out
    def link(
        self,
        label: str,
        via: str,
        type: str = "RELATED",
        *,
        k: int = 10,
        at_least: float | None = None,
        measure: Any = None,
        **options: Unpack[Options],
    ) -> int:
        """In Neo4j, link each of your own nodes to those whose tags are most like its own.

        A second call replaces the links of the first, and touches no others.

        Parameters
        ----------
        label, via
            Your nodes' label, and the type of their relationships to synsets or words.
        type
            The type of the relationships to write, which have a score and a rank.
        k, at_least, measure
            As in ``match``. A node's tags are a set.
        {options}

        Returns
        -------
        The number of relationships written.
        """
        from wngraph.jobs.link import link

        return link(self.fresh_store(), label, via, type, k, at_least, measure, checked(options))

    @spelled_out
    def to_networkx(
        self,
        around: Terms = None,
        *,
        radius: int = 1,
        links: str | Sequence[str] | None = None,
        **options: Unpack[TermOptions],
    ) -> "nx.MultiDiGraph[str]":
        """All synsets, or those near some terms, and the links among them.

        Parameters
        ----------
        around, radius
            Keep only what lies within this many links of these terms.
        links
            Keep only these types of link.
        {options}

        Returns
        -------
        A graph whose nodes are keyed by id, and whose edges by link type.

        Examples
        --------
        >>> len(open().to_networkx("cat.n.01", links="HYPERNYM"))
        4
        """
        from wngraph.jobs.export import to_networkx

        return to_networkx(self.fresh_store(), around, radius, links, checked(options, TermOptions))

    @spelled_out
    def resolve(self, terms: Terms, **options: Unpack[TermOptions]) -> Resolved:
        """Look terms up once, to pass to ``score`` or ``matrix`` many times.

        Parameters
        ----------
        terms
            One term or many.
        {options}

        Examples
        --------
        >>> open().resolve(["geese", "xyzzy"])
        <Resolved: 2 terms, 1 found>
        """
        store = self.fresh_store()
        return select(store, terms, with_context(store, checked(options, TermOptions), [terms]))

    @spelled_out
    def texts(self, source: Any, **options: Unpack[TermOptions]) -> Texts:
        """Make each text a weighted set of its words. Texts go wherever sets go.

        Compounds are kept whole, stop words are dropped, and rare words weigh most. On a wordnet
        they are scored with embedding, unless the call names another measure.

        Parameters
        ----------
        source
            A string, a list or Series of strings, or a dict of name to string.
        {options}

        Examples
        --------
        >>> texts = open().texts(["A kid eats ice cream.", "Children are eating.", "Stocks fell."])
        >>> (open().score(texts[0], texts[1:]) > 0.5).tolist()
        [True, False]
        """
        measure = WORD_MEASURE if self.info.is_wordnet else None
        return make_texts(self.fresh_store(), source, checked(options, TermOptions), measure)

    @spelled_out
    def disambiguate(
        self,
        words: Terms,
        *,
        running: bool | None = None,
        model: bool = False,
        as_frame: bool = True,
        **options: Unpack[TermOptions],
    ) -> Frame:
        """The sense that is meant by each word of a text or a list.

        Parameters
        ----------
        words
            A text, or a list of terms, whose order does not matter.
        running
            True if the list holds the tokens of running text. ``pos`` may then hold their tags.
        model
            Also ask the text model, which is more often right and much slower.
        as_frame
            As in ``compare``.
        {options}

        Returns
        -------
        A DataFrame of word, id, name, sense key, confidence and definition. It has a row for each
        term of a list, or for each word of a text that is no stop word.

        Examples
        --------
        >>> open().disambiguate(["crane", "heron", "stork"]).name[0]
        'crane.n.05'
        """
        from wngraph.jobs.senses.disambiguate import disambiguate

        store, chosen = self.fresh_store(), checked(options, TermOptions)
        columns = disambiguate(store, words, chosen, running=running, model=model)
        return _table(columns, as_frame, like=words)

    @spelled_out
    def sets(
        self,
        source: Any,
        *,
        columns: Any = None,
        header: bool | None = None,
        separator: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        **options: Unpack[TermOptions],
    ) -> Sets:
        """Make sets of terms, which go wherever terms go.

        Parameters
        ----------
        source
            A dict, a list or a Series, in which each set is a list, a dict of member to weight or
            a text such as ``"a|b"``. Or a DataFrame or a table's file, of names and members. Or an
            HPOA or GAF file, whose NOT rows are left out.
        columns
            A table's column of members, or its columns of names, members and perhaps weights.
            By default they are told from the table.
        header, separator, sheet, encoding
            How to read a file, where that cannot be told from it.
        {options}

        Examples
        --------
        >>> sets = open().sets({"pets": ["dog", "cat"], "farm": "cow|sheep|dog"})
        >>> round(open().similarity(sets["pets"], sets["farm"], measure="path"), 3)
        0.55
        """
        reading = {"header": header, "separator": separator, "sheet": sheet, "encoding": encoding}
        chosen = checked(options, TermOptions)
        return make_sets(self.fresh_store(), source, chosen, columns, **reading)

    @spelled_out
    def senses(self, term: Term, **options: Unpack[TermOptions]) -> list[Synset]:
        """A word's synsets, by part of speech and commonest first. Empty for an unknown word.

        Parameters
        ----------
        term
            A word, in any inflection.
        {options}

        Examples
        --------
        >>> [sense.name for sense in open().senses("crane", within="animal.n.01")]
        ['crane.n.05']
        """
        return self.store.synsets(self.resolve(spell(term), **options).senses.values)

    def synset(self, term: Term) -> Synset:
        """One synset, by any usual spelling of it, or by a word that has only one sense.

        Examples
        --------
        >>> open().synset("n02084071").name
        'dog.n.01'
        """
        found = self.resolve(spell(term))
        synsets = self.store.synsets(found.senses.values)
        if not synsets:
            raise unknown_term(self.store, found)
        if len(synsets) > 1:
            shown = ", ".join(s.name if self.info.is_wordnet else s.id for s in synsets[:8])
            raise InputError(f"{term!r} has {len(synsets)} senses. Name one, such as: {shown}.")
        return synsets[0]

    def synsets(self, *, pos: str | None = None, within: Terms = None) -> list[Synset]:
        """Every synset, in order of id.

        Parameters
        ----------
        pos
            Keep only one part of speech.
        within
            Keep only this synset and those below it.

        Examples
        --------
        >>> len(open().synsets(pos="r")), len(open().synsets(within="bird.n.01"))
        (3621, 872)
        """
        store = self.fresh_store()
        return store.synsets(browse.synset_numbers(store, checked({"pos": pos, "within": within})))

    @spelled_out
    def related(
        self,
        term: Term,
        link: str = "hypernym",
        *,
        depth: int | None = 1,
        **options: Unpack[TermOptions],
    ) -> list[Synset]:
        """The synsets that one kind of link leads to: nearest first, and then in order of id.

        Parameters
        ----------
        term
            A synset, or a word, which stands for all of its senses.
        link
            hypernym, hyponym, holonym, meronym, antonym and so on. A wrong name lists them all.
        depth
            The most links to follow, or None for no limit.
        {options}

        Examples
        --------
        >>> [synset.name for synset in open().related("cat.n.01", "hypernym", depth=2)]
        ['feline.n.01', 'carnivore.n.01']
        """
        return browse.related(self.fresh_store(), term, link, depth, checked(options, TermOptions))

    @spelled_out
    def is_a(self, a: Terms, b: Terms, **options: Unpack[TermOptions]) -> Any:
        """Whether some sense of ``a`` is a sense of ``b``, or lies below one.

        Parameters
        ----------
        a, b
            Two terms, or lists of them as in ``score``. A tuple is one term: a word and its tag.
        {options}

        Returns
        -------
        A bool, or an array of them. A row with an unknown term is False, and a warning says so.

        Examples
        --------
        >>> open().is_a("dog", "animal"), open().is_a(["oak", "oven"], "tree").tolist()
        (True, [True, False])
        """
        return browse.is_a(self.fresh_store(), a, b, checked(options, TermOptions))

    def fresh_store(self, *terms: Terms) -> Store:
        """The store, checked for edits. Every job starts here, so that no cache outlives one."""
        self.store.refresh(*terms)
        return self.store

    def _job(self, measure: Any, options: Mapping[str, Any], *sides: Any) -> Job:
        return jobs_on(self.fresh_store(*sides), [measure], checked(options), sides)[0]


def _table(
    columns: dict[str, Any], as_frame: bool, like: Any = None, rows: Any = slice(None)
) -> Frame:
    if not as_frame:
        return columns
    import pandas as pd

    index, frame = pandas_index(like), pd.DataFrame(columns)
    if index is None or len(index := index[rows]) != len(frame):  # one set may stand against many
        return frame
    return frame.set_axis(index)
