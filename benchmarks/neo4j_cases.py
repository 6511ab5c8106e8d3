"""Neo4j beside other data. These cases write nodes labelled WngraphBenchmark, and delete them."""

import threading
from functools import partial

import wngraph
from benchmarks.bench import Work
from benchmarks.cases import NEO4J, add

LABEL = "WngraphBenchmark"
CALLS = 200


def writer(bench):
    """Runs a write now, and deletes its nodes when the case ends."""

    def write(cypher, **values):
        with bench.graph.store.client.writing() as transaction:
            return transaction.run(cypher, values).value()

    def clean_up():
        delete = f"MATCH (node:{LABEL}) WITH node LIMIT 20000 DETACH DELETE node RETURN count(*)"
        while write(delete) != [0]:
            pass

    bench.resources.callback(clean_up)
    return write


def busy_calls(bench, measure):
    """Single pairs at 50 unrelated writes a second. The peer is the same calls with none."""
    write, stop = writer(bench), threading.Event()
    pairs = [bench.words(CALLS, by_use=True) for _ in range(2)]

    def keep_writing():
        while not stop.wait(1 / 50):
            write(f"CREATE (:{LABEL})")

    def quiet():
        stop.set()
        thread.join()
        similarity = partial(wngraph.open(bench.source).similarity, measure=measure)
        return lambda: list(map(similarity, *pairs)), CALLS

    (thread := threading.Thread(target=keep_writing, daemon=True)).start()
    bench.resources.callback(stop.set)
    similarity = partial(bench.graph.similarity, measure=measure)
    return Work(CALLS, lambda: list(map(similarity, *pairs)), quiet)


def similar_items(bench, items):
    """Each item has one random noun. The peer reads all the tags, and scores them in Python."""
    write, ids, words = writer(bench), bench.ids(items), bench.words(20, by_use=True)
    create = f"UNWIND $ids AS id MATCH (s:Wngraph {{id: id}}) CREATE (:{LABEL})-[:TAGGED]->(s)"
    for first in range(0, items, 20_000):
        write(create, ids=ids[first : first + 20_000])
    search = partial(bench.graph.query, "similar-items", label=LABEL, via="TAGGED", as_frame=False)

    def in_python():
        tags = bench.graph.query(f"MATCH (:{LABEL})-->(s) RETURN collect(s.id) AS ids").ids[0]
        return bench.graph.nearest(words[0], among=tags, measure="lin")

    return Work(len(words), lambda: [search(word=word) for word in words], lambda: (in_python, 1))


for name in ("lin", "walk"):
    add(f"single calls in a busy database, {name}", busy_calls, NEO4J, measure=name)
for count in (2_000, 200_000):
    add(f"similar-items among {count:,}", similar_items, NEO4J, items=count)
