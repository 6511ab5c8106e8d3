"""Scoring on a Dask cluster. A worker that lacks the embedded index is sent it."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, Unpack

import pandas as pd

from wngraph._base.home import INDEX_SUFFIX, say
from wngraph.errors import DataError, InputError, ServerError, require
from wngraph.graph import Graph
from wngraph.jobs.sets import usual_measure
from wngraph.measures import as_measure
from wngraph.stores.embedded import EmbeddedStore
from wngraph.stores.index import Index
from wngraph.terms.options import MeasureOptions, Options, checked, languages, only, spelled_out
from wngraph.terms.resolved import is_single
from wngraph.terms.sets import Sets
from wngraph.terms.texts import Texts

__all__ = ["compare", "score"]

distributed = require("distributed", "dask")
Item = TypeVar("Item")
Result = TypeVar("Result")

_opened: dict[bytes, Graph] = {}  # in a worker, by pickle


@spelled_out
def score(
    graph: Graph,
    left: Any,
    right: Any,
    *,
    measure: Any = None,
    sets: bool = False,
    text: bool = False,
    **options: Unpack[Options],
) -> Any:
    """``Graph.score`` for two columns of a Dask DataFrame: a lazy Series of scores.

    ``pos`` may be a third column, and ``right`` may be one term for every row. With ``sets``,
    each cell is a set, as a list or as ``"a|b"``; with ``text``, a phrase or sentence. ``right``
    may then be a single set or text. Make the ``Client``
    first, so that the index can be sent to its workers.
    """
    return _by_partition(
        _score, graph, left, right, _maker(sets, text), {"measure": measure, **options}
    )


@spelled_out
def compare(
    graph: Graph,
    left: Any,
    right: Any,
    *,
    measure: Any = None,
    measures: Sequence[Any] | None = None,
    sets: bool = False,
    text: bool = False,
    **options: Unpack[Options],
) -> Any:
    """``Graph.compare`` for two columns of a Dask DataFrame: a lazy DataFrame. See ``score``."""
    return _by_partition(
        _compare,
        graph,
        left,
        right,
        _maker(sets, text),
        {"measure": measure, "measures": measures, **options},
    )


@contextmanager
def mapped(
    address: str, graph: Graph, function: Callable[[Graph, Item], Result], items: Iterable[Item]
) -> Iterator[Iterator[Result]]:
    """``function(graph, item)`` for each item, in order, with only a few in hand at a time."""

    def results() -> Iterator[Result]:
        waiting: deque[Any] = deque()
        for item in items:
            # As a partial, the item is not searched for tasks, one word at a time.
            waiting.append(client.submit(partial(_call, function, ticket, item), pure=False))
            if len(waiting) >= window:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ServerError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        if not client.nthreads():
            say(f"Waiting for a worker to join {address}.")
            client.wait_for_workers(1)
        window = 4 * sum(client.nthreads().values())
        try:
            ticket = _share(graph, client)
            yield results()
        except (
            CancelledError,
            distributed.KilledWorker,
            distributed.comm.CommClosedError,
        ) as error:
            raise ServerError(f"The Dask cluster at {address} lost the job: {error}") from error
        except ModuleNotFoundError as error:
            raise ServerError(
                f"The Dask cluster lacks {error.name}. Install wngraph on each of its machines."
            ) from error


def for_workers(options: Mapping[str, Any]) -> dict[str, Any]:
    """These options, for a task that has one thread and another working folder."""
    if options.get("senses") == "context":
        raise InputError(
            "senses='context' needs the whole table, and a worker sees only a part. Choose the "
            "senses first, with disambiguate, and score their ids."
        )
    return {**options, **only(MeasureOptions, checked(only(MeasureOptions, options)))} | {
        "workers": options.get("workers") or 1
    }


class _Ticket:
    """Stands for a graph in a task. The scheduler unpickles tasks too, and needs no graph."""

    def __init__(self, graph: Graph) -> None:
        self.pickled = pickle.dumps(graph)

    def graph(self) -> Graph:
        if self.pickled not in _opened:
            _opened[self.pickled] = pickle.loads(self.pickled)
        return _opened[self.pickled]


class _IndexDelivery(distributed.WorkerPlugin):  # type: ignore[misc,name-defined]
    """The scheduler keeps this, and so also serves workers that join or restart later."""

    def __init__(self, ticket: _Ticket, name: str, index: Index) -> None:
        self.ticket, self.name = ticket, name
        self.index: Index | None = index

    def setup(self, worker: Any) -> None:
        try:
            self.ticket.graph()
        except DataError:
            path = Path(worker.local_directory) / (self.name + INDEX_SUFFIX)
            if self.index is not None:
                self.index.save(path)
            _opened[self.ticket.pickled] = Graph(EmbeddedStore(Index.load(path), path))
        self.index = None  # the memory map serves from here on


def _share(graph: Graph, client: Any) -> _Ticket:
    ticket, store = _Ticket(graph), graph.store
    if client is not None and isinstance(store, EmbeddedStore) and store.path is not None:
        name = f"wngraph-{sha256(ticket.pickled).hexdigest()[:16]}"
        if not client.run_on_scheduler(_has_plugin, name):
            client.register_plugin(_IndexDelivery(ticket, name, store.index()), name)
    return ticket


def _has_plugin(name: str, dask_scheduler: Any) -> bool:
    return name in dask_scheduler.worker_plugins


def _call(function: Callable[..., Result], ticket: _Ticket, *arguments: Any) -> Result:
    return function(ticket.graph(), *arguments)


def _by_partition(
    function: Callable[..., Any],
    graph: Graph,
    left: Any,
    right: Any,
    make: Callable[..., Sets] | None,
    options: dict[str, Any],
) -> Any:
    frames = require("dask.dataframe", "dask")
    options = for_workers(options)
    pos = options.pop("pos", None)
    if not isinstance(left, frames.Series):
        raise InputError(
            "left must be a column of a Dask DataFrame. For other data, use the graph."
        )
    one_set = right if isinstance(right, Sets) and len(right) == 1 else None
    right = right if one_set is None else None
    if not all(isinstance(side, frames.Series) or is_single(side) for side in (right, pos)):
        raise InputError("right and pos must each be a column of that DataFrame, or one value.")
    task = partial(function, **options)
    if make or one_set is not None:
        make = make or (Graph.texts if isinstance(one_set, Texts) else Graph.sets)
        lang = checked({"lang": options.get("lang")})["lang"]
        task = partial(_on_sets, task, make, one_set, languages(lang))
    nothing = pd.Series([], dtype=object, index=left._meta.index)
    meta = task(graph, nothing, nothing, None)  # a bad option fails now, not on a worker
    client = None
    with suppress(ValueError):
        client = distributed.get_client()
    return left.map_partitions(partial(_call, task, _share(graph, client)), right, pos, meta=meta)


def _maker(sets: bool, text: bool) -> Callable[..., Sets] | None:
    if sets and text:
        raise InputError("Give sets or text, not both.")
    return Graph.sets if sets else Graph.texts if text else None


def _on_sets(
    task: Callable[..., Any],
    make: Callable[..., Sets],
    one_set: Sets | None,
    langs: tuple[str | None, str | None],
    graph: Graph,
    left: Any,
    right: Any,
    pos: Any,
) -> Any:
    a = make(graph, left, lang=langs[0])
    b = one_set or make(graph, [right] if is_single(right) else right, lang=langs[1])
    return task(graph, a, b, pos).set_axis(left.index)


def _score(graph: Graph, left: Any, right: Any, pos: Any, *, measure: Any, **options: Any) -> Any:
    scores = graph.score(left, right, measure=measure, pos=pos, **options)
    index = left.index if isinstance(left, pd.Series) else None
    return pd.Series(scores, index, name=as_measure(measure or usual_measure(options, left)).name)


def _compare(graph: Graph, left: Any, right: Any, pos: Any, **options: Any) -> Any:
    table = graph.compare(left, right, pos=pos, **options)
    # Otherwise a partition's text columns would take their type from what they happen to hold.
    return table.astype({name: "string" for name in table if table[name].dtype != float})
