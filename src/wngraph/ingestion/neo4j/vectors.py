"""Stores the vectors of the measure embedding in Neo4j, for queries in Cypher alone."""

from typing import Any

import numpy as np
from tqdm import tqdm

from wngraph._base.arrays import Ragged
from wngraph._base.home import say
from wngraph.jobs.job import Job
from wngraph.jobs.query import client_of
from wngraph.measures.embedding.measure import EMBEDDING, EmbeddingScorer
from wngraph.queries import load
from wngraph.stores.base import Store
from wngraph.terms.options import checked
from wngraph.terms.resolved import resolve, resolved_synsets

_BATCH = 2_000


def store_vectors(store: Store) -> None:
    """Give a vector to each synset and each word of several senses, unless they are there."""
    client = client_of(store)
    if client.value(load("vectors/are_current")):
        return
    scorer = Job(store, EMBEDDING, checked({})).scorer
    assert isinstance(scorer, EmbeddingScorer)

    def write(cypher: str, **values: Any) -> None:
        with client.writing() as transaction:
            transaction.run(cypher, values)

    info, ids = store.info, np.array(store.index().strings("id").tolist(), object)
    words = resolve(store, store.words())
    kinds = {
        "synsets": resolved_synsets(store, np.arange(info.size)),
        "words": words[words.senses.lengths() > 1],
    }
    tables = {name: scorer.located(terms, None) for name, terms in kinds.items()}
    say(f"Storing vectors in {client.place} ...")
    write(load("vectors/mark"), fingerprint=None)
    write(load("vectors/drop_index"))  # it is quicker to make it anew than to keep it up
    write(load("vectors/clear_words"))
    for name, terms in kinds.items():
        (vectors, _), places = tables[name]
        for first in tqdm(range(0, len(terms), _BATCH), name, leave=False, disable=None):
            some, values = terms[first : first + _BATCH], vectors[places[first : first + _BATCH]]
            senses = Ragged(some.senses.starts, ids[some.senses.values]).lists()
            rows = zip(some.terms.tolist(), values.tolist(), senses, strict=True)
            write(load(f"vectors/{name}"), rows=[row for row in rows if any(row[1])])
    say("Building the vector index ...")
    write(load("vectors/index", size=str(vectors.shape[1])))
    write(load("load/await_indexes"))
    write(load("vectors/mark"), fingerprint=info.fingerprint)
