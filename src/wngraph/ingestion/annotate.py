"""Depth, hyponym counts and information content, from the is-a links."""

from dataclasses import replace

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, Ragged
from wngraph._base.records import PARTS_OF_SPEECH, Info
from wngraph.engine.ic import corpus_ic, root_values
from wngraph.ingestion.check import MOST_ANCESTORS
from wngraph.stores.reach import Steps, TooManyStepsError, spans_of, spread, with_virtual_roots

_BATCH = 500_000  # ancestors


def with_shape(info: Info, depth: Ints) -> Info:
    """Add each taxonomy's height, and which need a virtual root."""
    depths = {pos: depth[info.span(pos).start : info.span(pos).stop] for pos in PARTS_OF_SPEECH}
    joined = "" if info.separate_trees else "nv"
    rooted = "".join(pos for pos in joined if np.count_nonzero(depths[pos] == 1) > 1)
    heights = [int(d.max(initial=2)) - 1 + (pos in rooted) for pos, d in depths.items()]
    return replace(info, rooted=rooted, heights=tuple(heights))


def annotations(info: Info, parents: Ragged, depth: Ints, own_counts: Floats) -> dict[str, Array]:
    size = info.size
    real = _ancestors(parents, depth)
    is_leaf = np.bincount(parents.values, minlength=size) == 0
    hyponyms = np.bincount(real.nodes, minlength=size) - 1
    leaves = np.bincount(real.nodes[is_leaf[real.rows]], minlength=size) - is_leaf
    min_depth = _min_depth(real, depth)
    ancestors = with_virtual_roots(real, info, depth)
    del real
    frequency, ic_brown = corpus_ic(info, own_counts, ancestors)
    places = np.repeat(np.arange(len(PARTS_OF_SPEECH)), info.sizes)
    concepts = np.add(info.sizes, [pos in info.rooted for pos in PARTS_OF_SPEECH])[places]
    all_leaves = np.bincount(places, is_leaf)[places]
    ic_seco = seco(hyponyms, concepts)
    if info.separate_trees:
        all_leaves = root_values(leaves, ancestors)
        ic_seco = seco(hyponyms, root_values(hyponyms + 1, ancestors))
        ic_seco[depth == 1] = 0  # even for a root that is also a leaf
    return {
        "depth": depth,
        "min_depth": min_depth,
        "hyponym_count": hyponyms.astype(np.int32),
        "leaf_count": leaves.astype(np.int32),
        "frequency": frequency,
        "ic_brown": ic_brown,
        "ic_seco": ic_seco,
        "ic_sanchez": sanchez(leaves, np.bincount(ancestors.rows), all_leaves),
        "ancestor_spans": spans_of(ancestors, size),
        "ancestor_nodes": ancestors.nodes.view(np.uint32),
        "ancestor_costs": ancestors.costs,
    }


def _ancestors(parents: Ragged, depth: Ints) -> Steps:
    """Every synset's ancestors, in batches, since sorting takes several times their memory."""
    least = np.cumsum(depth, dtype=np.int64)  # a synset has at least as many as it is deep
    if least[-1] > MOST_ANCESTORS:
        raise TooManyStepsError
    ends = np.searchsorted(least, np.arange(_BATCH, least[-1], _BATCH))
    batches, room = [], MOST_ANCESTORS
    for numbers in np.split(np.arange(len(depth), dtype=np.int32), ends):
        steps = spread(parents, numbers, most_steps=room)
        batches.append(steps._replace(rows=numbers[steps.rows]))
        room -= len(steps.rows)
    return Steps(*map(np.concatenate, zip(*batches, strict=True)))


def seco(hyponyms: Array, concepts: Array) -> Floats:
    """Seco, Veale and Hayes (2004): 1 for a leaf, 0 for the root."""
    return 1 - np.log(hyponyms + 1) / np.log(np.maximum(concepts, 2))


def sanchez(leaves: Array, ancestors: Array, all_leaves: Array) -> Floats:
    """Sánchez, Batet and Isern (2011), in nats."""
    return np.log((all_leaves + 1) / (leaves / ancestors + 1))


def _min_depth(ancestors: Steps, depth: Ints) -> Ints:
    tops = depth[ancestors.nodes] == 1
    least = depth.copy()
    np.minimum.at(least, ancestors.rows[tops], ancestors.costs[tops] + 1)
    return least
