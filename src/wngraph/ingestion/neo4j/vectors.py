"""Stores the vectors of the measure embedding in Neo4j, for queries in Cypher alone."""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from tqdm import tqdm

from wngraph._base.arrays import Ragged
from wngraph._base.home import say
from wngraph._base.records import PARTS_OF_SPEECH
from wngraph.jobs.job import Job
from wngraph.jobs.query import client_of
from wngraph.measures.embedding.measure import EMBEDDING, EmbeddingScorer
from wngraph.queries import load
from wngraph.stores.base import Store
from wngraph.terms.options import checked
from wngraph.terms.parts_of_speech import only_pos
from wngraph.terms.resolved import Resolved, resolve, resolved_synsets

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
    words, variants = _word_senses(store)
    synsets = resolved_synsets(store, np.arange(info.size))
    tables = [scorer.located(terms, None) for terms in (synsets, words)]
    say(f"Storing vectors in {client.place} ...")
    write(load("vectors/mark"), fingerprint=None)
    write(load("vectors/drop_index"))  # it is quicker to make it anew than to keep it up
    write(load("vectors/clear_words"))
    kinds = ("synsets", synsets, [0] * info.size), ("words", words, variants)
    for (name, terms, numbers), ((vectors, _), places) in zip(kinds, tables, strict=True):
        for first in tqdm(range(0, len(terms), _BATCH), name, leave=False, disable=None):
            some = terms[part := slice(first, first + _BATCH)]
            senses = Ragged(some.senses.starts, ids[some.senses.values]).lists()
            columns = some.terms.tolist(), vectors[places[part]].tolist(), senses, numbers[part]
            rows = [row for row in zip(*columns, strict=True) if any(row[1])]
            write(load(f"vectors/{name}"), rows=rows)
    say("Building the vector index ...")
    write(load("vectors/index", size=str(vectors.shape[1])))
    write(load("load/await_indexes"))
    write(load("vectors/mark"), fingerprint=info.fingerprint)


def _word_senses(store: Store) -> tuple[Resolved, list[int]]:
    """The lists of several senses that each word or its forms stand for, numbered within it.

    Saw has the senses of see too, saws only its own, and geese only the nouns of goose.
    """
    typed = resolve(store, store.words())
    own = replace(typed, senses=store.senses(store.words()))
    lists: dict[str, dict[tuple[int, ...], None]] = defaultdict(dict)
    for terms, pos in product((typed, own), (PARTS_OF_SPEECH, *PARTS_OF_SPEECH)):
        some = only_pos(store.info, terms, pos)
        some = some[some.senses.lengths() > 1]
        for word, senses in zip(some.terms, some.senses.lists(), strict=True):
            lists[word][tuple(senses)] = None
    words = np.array([word for word, found in lists.items() for _ in found], object)
    every = Ragged.from_lists([senses for found in lists.values() for senses in found])
    terms = Resolved(words, np.ones(len(words), bool), every, every, None, typed.fingerprint)
    return terms, [number for found in lists.values() for number in range(len(found))]
