"""Checks and annotates plain tables, making the index that both stores are written from."""

import hashlib
from collections import Counter
from dataclasses import replace
from functools import reduce

import numpy as np

from wngraph._base.arrays import Ragged, starts_of
from wngraph._base.records import LINK_TYPES, PARTS_OF_SPEECH, SYMMETRIC_LINK_TYPES, word_key
from wngraph._base.tables import Tables
from wngraph.errors import InputError
from wngraph.ingestion import annotate, check
from wngraph.stores.details import add_details
from wngraph.stores.embedded import EmbeddedStore
from wngraph.stores.index import SEPARATOR, Index
from wngraph.stores.reach import ANCESTORS, TooManyStepsError
from wngraph.stores.strings import Strings
from wngraph.terms.counts import WordCounts, synset_counts
from wngraph.terms.lookup import look_up
from wngraph.terms.morphology import may_be_inflected
from wngraph.terms.options import BUILT_IN_IC

_BATCH = 50_000  # words looked up at a time, which bounds the memory
_POS_PLACE = {**{pos: place for place, pos in enumerate(PARTS_OF_SPEECH)}, "s": 2}


def build(tables: Tables, *, ic: str | None = None, counts: WordCounts | None = None) -> Index:
    """Make an index. The same rows in any order give the same one, and repeats count once.

    ``ic`` becomes the graph's default information content. ``counts`` are shared out among the
    synsets, in place of their own.
    """
    if counts is not None:
        tables = replace(tables, info=replace(tables.info, has_counts=True))
    ic = ic or tables.info.default_ic or ("brown" if tables.info.has_counts else "seco")
    if ic not in BUILT_IN_IC or (ic == "brown" and not tables.info.has_counts):
        raise InputError(f"The default IC of {tables.info.title} cannot be {ic!r}. Use seco.")
    index = _lexicon(tables)
    if counts is not None:
        index.arrays["own_count"] = synset_counts(EmbeddedStore(index), counts, quiet=True)
    ids = index.strings("id").tolist()
    _add_links(index, tables, {id_: number for number, id_ in enumerate(ids)})
    parents = index.neighbours(ANCESTORS.forward)
    depth = check.depths(tables, ids, parents)
    info = annotate.with_shape(replace(index.info, default_ic=ic), depth)
    try:
        index.arrays.update(annotate.annotations(info, parents, depth, index["own_count"]))
    except TooManyStepsError:
        raise check.too_tangled(tables) from None
    digest = hashlib.sha256(ic.encode())
    for array in index.arrays.values():
        digest.update(np.ascontiguousarray(array).data)
    if info.is_wordnet:
        add_details(index, tables)
    return Index(replace(info, fingerprint=digest.hexdigest()[:32]), index.arrays)


def _lexicon(tables: Tables) -> Index:
    """An index of synsets and words alone, which is enough to look terms up."""
    check.check_rows(tables)
    rows = sorted(tables.synsets, key=lambda row: (_POS_PLACE[row.pos], row.id))
    sizes = Counter(_POS_PLACE[row.pos] for row in rows)
    index = Index(
        replace(tables.info, sizes=tuple(sizes[place] for place in range(len(PARTS_OF_SPEECH)))),
        {
            "pos": np.array([ord(row.pos) for row in rows], np.uint8),
            "own_count": np.array([row.own_count for row in rows], float),
        },
    )
    # The longer texts come first, so that a large graph's kernel is compiled at once.
    names = Strings.of([row.name for row in rows], searchable=True)
    index.put("id", Strings.of([row.id for row in rows], searchable=True))
    index.put("name", names)
    index.put("lemmas", Strings.of([SEPARATOR.join(row.lemmas) for row in rows]))
    index.put("definition", Strings.of([row.definition for row in rows]))
    index.put("examples", Strings.of([SEPARATOR.join(row.examples) for row in rows]))
    inflections = {SEPARATOR.join((row.pos, row.form, row.base)) for row in tables.inflections}
    index.put("inflection", Strings.of(sorted(inflections)))
    _add_senses(index, tables, {row.id: number for number, row in enumerate(rows)})
    _add_lookups(index)
    return index


def _add_senses(index: Index, tables: Tables, places: dict[str, int]) -> None:
    typed, synsets, numbers, keys, counts = list(zip(*tables.senses, strict=True)) or [()] * 5
    words = list(map(word_key, typed))
    spellings = sorted(set(words) - {""})
    ranks = {"": -1} | {word: rank for rank, word in enumerate(spellings)}
    word = np.array([ranks[text] for text in words], np.int64)
    synset = np.array([places[id_] for id_ in synsets], np.int32)
    number, count = np.array(numbers, np.int32), np.array(counts, np.int32)
    # Lemmas that differ only in case, as Earth and earth do, are one sense. The least key stays.
    _, sense, copies = np.unique(word << 32 | synset, return_inverse=True, return_counts=True)
    rivals = sorted(np.flatnonzero(copies[sense] > 1).tolist(), key=lambda i: (keys[i], counts[i]))
    by_key = np.zeros(len(keys), int)
    by_key[rivals] = np.arange(len(rivals))
    order = np.lexsort((by_key, synset, number, index.info.pos_places(synset), word))
    order = order[word[order] >= 0]
    kept = order[np.sort(np.unique(sense[order], return_index=True)[1])]
    index.put("word", Strings.of(spellings, searchable=True))
    index.put("senses", Ragged(starts_of(np.bincount(word[kept])), synset[kept]))
    index.put("key", Strings.of([keys[i] for i in kept.tolist()], searchable=True))
    index.arrays.update(sense_number=number[kept], sense_tag_count=count[kept])


def _add_links(index: Index, tables: Tables, numbers: dict[str, int]) -> None:
    types = {name: place for place, name in enumerate(LINK_TYPES)}
    instances: dict[tuple[int, int, int, str, str], bool] = {}
    for link in tables.links:
        a, b = (numbers[link.source], link.source_lemma), (numbers[link.target], link.target_lemma)
        if link.type in SYMMETRIC_LINK_TYPES and b < a:
            a, b = b, a
        key = (types[link.type], a[0], b[0], a[1], b[1])
        instances[key] = link.instance or instances.get(key, False)
    links = sorted(instances)
    kinds, sources, targets = (np.array([link[i] for link in links], np.int32) for i in range(3))
    index.arrays.update(
        link_starts=starts_of(np.bincount(kinds, minlength=len(types))),
        link_source=sources,
        link_target=targets,
        link_instance=np.array([instances[link] for link in links], bool),
    )
    index.put("source_lemma", Strings.of([link[3] for link in links]))
    index.put("target_lemma", Strings.of([link[4] for link in links]))


def _add_lookups(index: Index) -> None:
    store = EmbeddedStore(index)
    words, senses = store.words(), index.ragged("senses")
    # Most words stand for their own senses alone, and need not go through morphology.
    is_plain = ~np.array(may_be_inflected(store, words), bool)
    index.put("shortcut", senses.keep(is_plain[senses.owners()]))
    index.arrays["shortcut_is_word"] = np.ones(len(words) + 1, bool)
    parts = [look_up(store, words[i : i + _BATCH]) for i in range(0, len(words) + 1, _BATCH)]
    index.put("shortcut", reduce(Ragged.joined, (part.senses for part in parts)))
    is_word = [*(part.is_word for part in parts), np.ones(1, bool)]  # the last is for a miss
    index.arrays["shortcut_is_word"] = np.concatenate(is_word)
