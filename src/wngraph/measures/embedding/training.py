"""Trains unit vectors whose cosines match the teacher's scores."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from wngraph._base.arrays import Array
from wngraph._base.jit import thread_count
from wngraph.measures.embedding.batches import BATCH, Batches
from wngraph.measures.embedding.rows import Rows
from wngraph.measures.embedding.sources import similarity_network
from wngraph.measures.embedding.teacher import Lesson, teacher_for
from wngraph.measures.walk.seeds import Seeds
from wngraph.stores.index import Index

WIDTH = 256
VISITS = 24  # how many batches a row is in, on average
FEWEST_BATCHES = 100
FIRST_RATE, LAST_RATE = 0.5, 0.005

_SMOOTHINGS = 4
_WALKS_PER_BATCH = 20  # that take as long, for the progress bar


def train(
    index: Index, network: Index, rows: Rows, workers: int | None, *, quiet: bool
) -> tuple[Array, csr_array]:
    """A float32 unit vector for each row, and its leanings. Threads do not change the result."""
    count = max(FEWEST_BATCHES, VISITS * rows.seeds.size // BATCH)
    progress = tqdm(
        total=rows.seeds.size + count * _WALKS_PER_BATCH,
        bar_format="{l_bar}{bar}| {elapsed}<{remaining}",
        disable=quiet or None,
    )
    with progress, threadpool_limits(1, "blas"):
        network = similarity_network(index, network)
        vectors = starting_vectors(network, rows.seeds)
        teacher = teacher_for(index, network, rows.seeds, workers, progress.update)
        batches = Batches(index, rows, teacher.walks)
        squares = np.zeros(len(vectors), np.float32)
        lessons = _ahead(lambda number: teacher.lesson(batches.draw(number)), count, workers)
        for lesson, rate in zip(lessons, np.linspace(FIRST_RATE, LAST_RATE, count), strict=True):
            step(vectors, squares, lesson, float(rate))
            progress.update(_WALKS_PER_BATCH)
    return vectors, teacher.leanings


def starting_vectors(network: Index, seeds: Seeds) -> Array:
    """Random vectors, smoothed over the network so that neighbours start out alike."""
    edges = network.ragged("edges")
    parts = 2 * network["share"].astype(np.float32), edges.values.view(np.int32), edges.starts
    neighbours: Any = csr_array(parts, (edges.size, edges.size))
    vectors = np.random.default_rng(0).standard_normal((edges.size, WIDTH), np.float32)
    for _ in range(_SMOOTHINGS):
        vectors += neighbours @ vectors
        vectors -= vectors.sum(axis=0) / (len(vectors) + 1)  # so a lone node is not cancelled
        _normalise(vectors)
    return _normalise(seeds.matrix(edges.size).astype(np.float32) @ vectors)


def step(vectors: Array, squares: Array, lesson: Lesson, rate: float) -> None:
    """One step of RMSProp on the sphere. Errors count for more between related terms."""
    rows, related, targets = lesson
    batch = vectors[rows]
    cosines = batch @ batch.T
    errors = np.maximum(related, cosines).clip(min=0)
    errors += 0.3
    errors *= cosines - targets
    np.fill_diagonal(errors, 0)
    gradients = errors @ batch
    gradients -= np.vecdot(gradients, batch)[:, None] * batch
    sizes, before = np.vecdot(gradients, gradients), squares[rows]
    squares[rows] = sizes = np.where(before > 0, 0.9 * before + 0.1 * sizes, sizes)
    gradients *= (rate / np.sqrt(sizes + 1e-12))[:, None]
    batch -= gradients
    vectors[rows] = _normalise(batch)


def _normalise(vectors: Array) -> Array:
    vectors /= np.sqrt(np.vecdot(vectors, vectors))[:, None]
    return vectors


def _ahead(make: Callable[[int], Lesson], count: int, workers: int | None) -> Iterator[Lesson]:
    """Each lesson in turn, while other threads prepare the next few."""
    if (threads := thread_count(workers)) == 1:
        yield from map(make, range(count))
        return
    with ThreadPoolExecutor(threads) as pool:
        waiting: deque[Future[Lesson]] = deque()
        for number in range(count):
            waiting.append(pool.submit(make, number))
            if len(waiting) > 4 * threads:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
