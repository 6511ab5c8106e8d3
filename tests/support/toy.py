"""A taxonomy small enough to check by eye."""

from wngraph import Graph
from wngraph._base.records import Info
from wngraph._base.tables import LinkRow, SenseRow, SynsetRow, Tables
from wngraph.ingestion.build import build
from wngraph.stores.embedded import EmbeddedStore

PARENTS = {
    "thing": [],
    "animal": ["thing"],
    "tool": ["thing"],
    "hammer": ["tool"],
    "pet": ["animal"],
    "mammal": ["animal"],
    "canine": ["mammal"],
    "cat": ["mammal", "pet"],
    "dog": ["canine", "pet"],
    "wolf": ["canine"],
    "puppy": ["dog"],
}


def toy_tables(parents=PARENTS):
    return Tables(
        Info("toy"),
        [SynsetRow(name, name, "n", (name,)) for name in parents],
        [SenseRow(name, name) for name in parents],
        [LinkRow(child, "HYPERNYM", parent) for child in parents for parent in parents[child]],
    )


def toy_graph(parents=PARENTS):
    return Graph(EmbeddedStore(build(toy_tables(parents))))
