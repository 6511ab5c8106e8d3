"""The measures embedding and hybrid. The peer is NumPy on the same vectors in float32."""

from functools import partial

import numpy as np

from benchmarks.bench import Command, Work
from benchmarks.cases import EMBEDDED, add, word_pairs

PEER_SAMPLE = 200_000


def resolved_pairs(bench, count):
    """Words that are already looked up, on one thread."""
    words = bench.graph.resolve(bench.local.words())
    i, j = bench.random.integers(len(words), size=(2, count))
    run = partial(bench.graph.score, words[i], words[j], measure="embedding", workers=1)

    def peer():
        vectors, a, b = bench.graph.embed(words), i[:PEER_SAMPLE], j[:PEER_SAMPLE]
        return lambda: np.vecdot(vectors[a], vectors[b]), len(a)

    return Work(count, run, peer)


def seen_pairs(bench, words, count):
    """Pairs of common words that the text models have read before, on one thread."""
    vocabulary = np.array(bench.words(words, by_use=True), object)
    left, right = bench.random.choice(vocabulary, (2, count)).tolist()
    bench.graph.score(vocabulary, vocabulary, measure="hybrid")
    return Work(count, partial(bench.graph.score, left, right, measure="hybrid", workers=1))


def matrix(bench, size):
    words = bench.graph.resolve(bench.words(size))

    def peer():
        vectors = bench.graph.embed(words)
        return lambda: vectors @ vectors.T.copy(), size**2

    run = partial(bench.graph.matrix, words, measure="embedding", dtype="float32")
    return Work(size**2, run, peer)


def nearest(bench, count, everything):
    words = bench.words(count, by_use=True)

    def run():
        for word in words:
            bench.graph.nearest(word, everything=everything, as_frame=False)

    def peer():
        every, queries = bench.graph.embed(bench.local.words()), bench.graph.embed(words)
        return lambda: [np.argpartition(every @ query, -10)[-10:] for query in queries], count

    run()
    return Work(count, run, peer)


def first_score(bench):
    bench.graph.embed("dog")
    return Work(1, bench.command("compare", "dog", "cat", "-m", "embedding"))


def training(bench):
    """All of the first use, in a data folder that has the graph but no cache."""
    home = bench.local.path.parent.parent
    for name in ("graphs", "corpora"):
        (bench.folder / name).symlink_to(home / name)

    def forget():
        for path in (bench.folder / "cache").glob("*.bin"):
            path.unlink()

    code = "import wngraph; wngraph.open().embed('dog')"
    return Work(1, Command("-c", code, WNGRAPH_HOME=str(bench.folder)), before=forget)


add("resolved pairs, embedding", resolved_pairs, count=1_000_000)
add("word pairs, embedding", word_pairs, measure="embedding", count=1_000_000)
add("word pairs, seen before, hybrid", seen_pairs, EMBEDDED, words=1000, count=1_000_000)
add("matrix, large, embedding", matrix, EMBEDDED, size=10_000)
add("nearest words, embedding", nearest, count=50, everything=False)
add("nearest of all words, embedding", nearest, EMBEDDED, count=50, everything=True)
add("first score, compare -m embedding", first_score)
add("training, embedding", training, EMBEDDED)
