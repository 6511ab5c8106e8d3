"""What the embedding learns from: walks that favour likeness over association, and ancestors."""

import numpy as np
from scipy.sparse import csr_array

from wngraph._base.arrays import Array
from wngraph._base.records import HOLONYM_TYPES
from wngraph.measures.walk.network import from_edges
from wngraph.measures.walk.seeds import Seeds
from wngraph.stores.embedded import EmbeddedStore
from wngraph.stores.index import Index
from wngraph.stores.reach import ANCESTORS

# A kind or a derived form is like its source. A part, a topic or an effect only goes with it.
LINK_WEIGHTS = {
    ("HYPERNYM", "DERIVATION", "PERTAINYM"): 2.0,
    (*HOLONYM_TYPES, "TOPIC_DOMAIN", "ENTAILS", "CAUSES"): 0.3,
}


def similarity_network(index: Index, network: Index) -> Index:
    """The walk's network with LINK_WEIGHTS, less the dead ends that words of one sense are."""
    edges = network.ragged("edges")
    sources, targets = edges.owners(), edges.values
    weights, keys = network["share"] * network["degree"][sources], sources * edges.size + targets
    for kinds, weight in LINK_WEIGHTS.items():
        a, b = index.links(kinds, kinds)
        weights[np.searchsorted(keys, (a.astype(np.int64) * edges.size + b)[a != b])] = weight
    kept = (edges.lengths() > 1) | (np.arange(edges.size) < index.info.size)
    wanted = kept[sources] & kept[targets]
    return from_edges(index, edges.size, sources[wanted], targets[wanted], weights[wanted])


def taxonomy_shares(index: Index, seeds: Seeds) -> Array:
    """The square roots of the weights of each term's noun senses and of its verb senses.

    The product of two such rows says how far the terms could have ancestors in common at all.
    """
    places = index.info.pos_places(np.arange(index.info.size))
    return np.sqrt(seeds.matrix(index.info.size) @ (places[:, None] == [0, 1]), dtype=np.float32)


def ancestor_vectors(index: Index, seeds: Seeds) -> csr_array:
    """Unit vectors over each term's ancestors, whose cosine is much like Lin's measure.

    An ancestor has the square root of two things' product: the weight of the senses at or below it,
    and the information content that it adds to its parents'.
    """
    size, ic = index.info.size, index["ic_seco"]
    steps = EmbeddedStore(index).follow(ANCESTORS, np.arange(size))
    children, parents = index.links(ANCESTORS.forward)
    inherited = np.zeros(size)
    np.maximum.at(inherited, children, ic[parents])
    added = (ic - inherited).clip(0)[steps.nodes]
    vectors = seeds.matrix(size) @ csr_array((added, (steps.rows, steps.nodes)), (size, size))
    vectors.eliminate_zeros()
    vectors.data = np.sqrt(vectors.data / vectors.sum(axis=1).repeat(np.diff(vectors.indptr)))
    return vectors
