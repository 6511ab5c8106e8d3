"""The undirected network that walks run on: every synset, and then every word."""

import re

import numpy as np

from wngraph._base.arrays import Floats, Ints, Ragged, starts_of
from wngraph._base.caches import per_graph
from wngraph._base.corpora import stop_words
from wngraph._base.records import LINK_TYPES
from wngraph.measures.walk.saved import kept
from wngraph.stores.base import Store
from wngraph.stores.embedded import EmbeddedStore
from wngraph.stores.index import Index
from wngraph.terms.morphology import lemmas_of

LINKS = tuple(t for t in LINK_TYPES if t not in ("ANTONYM", "REGION_DOMAIN", "USAGE_DOMAIN"))
DEFINITION_WEIGHT = 0.1  # of an edge from a definition; the others weigh 1

_VERSION = 2  # of the files on disk: raise it whenever the network changes
_TOKEN = re.compile(r"[^\W\d_]+(?:[-'][^\W\d_]+)*|\0")


@per_graph()
def network(store: Store) -> Index:
    """Ragged ``edges``, the ``share`` of a step that takes each, and each node's ``degree``.

    Also how many times the definitions use each word, as ``mentions``.
    Reading every definition takes seconds, so a large network is kept on disk.
    """
    return kept(store, "walk", _VERSION, lambda: _build(store.index()))


def _build(index: Index) -> Index:
    senses = index.ragged("senses")
    size = index.info.size + senses.size
    *definition_links, mentions = _read_definitions(index)
    kinds = [
        index.links(LINKS),
        (index.info.size + senses.owners(), senses.values),
        definition_links,
    ]
    a, b = (np.concatenate(ends).astype(np.int64) for ends in zip(*kinds, strict=True))
    weights = np.repeat([1, 1, DEFINITION_WEIGHT], [len(ends) for ends, _ in kinds])[a != b]
    both_ways = np.column_stack([a * size + b, b * size + a])[a != b].ravel()
    edges, strongest = np.unique(both_ways, return_index=True)
    sources, targets = np.divmod(edges, size)
    built = from_edges(index, size, sources, targets, weights[strongest // 2])
    built.arrays["mentions"] = mentions
    return built


def from_edges(index: Index, size: int, sources: Ints, targets: Ints, weights: Floats) -> Index:
    """A network of so many nodes, from edges that are sorted by source."""
    degree = np.bincount(sources, weights, size).astype(float)
    built = Index(index.info, {"degree": degree, "share": weights / degree[sources]})
    starts = starts_of(np.bincount(sources, minlength=size))
    built.put("edges", Ragged(starts, targets.astype(np.uint32)))
    return built


def _read_definitions(index: Index) -> tuple[Ints, Ints, Ints]:
    """The links from each synset to the words of its definition, and each word's mentions."""
    tokens = _TOKEN.findall("\0".join(index.strings("definition").tolist()).lower())
    codes = {token: code for code, token in enumerate(dict.fromkeys(["\0", *tokens]))}
    coded = np.fromiter(map(codes.__getitem__, tokens), np.int32, len(tokens))
    owners, (words, targets) = np.cumsum(coded == 0), _usual_senses(index, list(codes))[:, coded]
    mentions = np.bincount(words[words >= 0], minlength=index.strings("word").size)
    return owners[targets >= 0], targets[targets >= 0], mentions


def _usual_senses(index: Index, words: list[str]) -> Ints:
    """The lemma that is tagged most often, and its first sense; -1 for a stop word or no word."""
    senses = index.ragged("senses")
    numbers = {word: number for number, word in enumerate(index.strings("word").tolist())}
    starts, synsets = senses.starts.tolist(), senses.values.tolist()
    counts = index["sense_tag_count"].tolist()
    ignored = stop_words() if index.info.language == "eng" else frozenset()

    def tags(text: str, wanted: list[int]) -> int:
        entries = range(starts[numbers[text]], starts[numbers[text] + 1])
        return sum(counts[entry] + 1 for entry in entries if synsets[entry] in wanted)

    usual = np.full((2, len(words)), -1)
    for i, lemmas in enumerate(lemmas_of(EmbeddedStore(index), words)):
        if lemmas and words[i] not in ignored:
            best = max(lemmas, key=lambda lemma: tags(lemma.text, lemma.synsets))
            usual[:, i] = numbers[best.text], best.synsets[0]
    return usual
