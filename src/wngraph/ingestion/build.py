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
from wngraph.stores.embedded import EmbeddedStore
from wngraph.stores.index import SEPARATOR, Index
from wngraph.stores.reach import ANCESTORS, TooManyStepsError
from wngraph.stores.strings import Strings
from wngraph.terms.lookup import look_up
from wngraph.terms.options import BUILT_IN_IC

_BATCH = 50_000  # words looked up at a time, which bounds the memory
_POS_PLACE = {**{pos: place for place, pos in enumerate(PARTS_OF_SPEECH)}, "s": 2}


def build(tables: Tables, *, ic: str | None = None) -> Index:
    """Make an index. The same rows in any order give the same one, and repeats count once.

    ``ic`` becomes the graph's default information content.
    """
    ic = ic or tables.info.default_ic or ("brown" if tables.info.has_counts else "seco")
    if ic not in BUILT_IN_IC or (ic == "brown" and not tables.info.has_counts):
        raise InputError(f"The default IC of {tables.info.title} cannot be {ic!r}. Use seco.")
    index = lexicon(tables)
    ids = index.strings("id").tolist()
    _add_links(index, tables, {id_: number for number, id_ in enumerate(ids)})
    parents = index.neighbours(ANCESTORS.forward)
    depth = check.depths(tables, ids, parents)
    info = annotate.with_shape(replace(index.info, default_ic=ic), depth)
    try:
        index.arrays.update(annotate.annotations(info, parents, depth, index["own_count"]))
    except TooManyStepsError:
        raise check.too_tangled(tables) from None
    _add_lookups(index)
    digest = hashlib.sha256(ic.encode())
    for array in index.arrays.values():
        digest.update(np.ascontiguousarray(array).data)
    return Index(replace(info, fingerprint=digest.hexdigest()[:32]), index.arrays)


def lexicon(tables: Tables) -> Index:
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
    index.put("id", Strings.of([row.id for row in rows], searchable=True))
    index.put("name", Strings.of([row.name for row in rows], searchable=True))
    index.put("lemmas", Strings.of([SEPARATOR.join(row.lemmas) for row in rows]))
    index.put("definition", Strings.of([row.definition for row in rows]))
    index.put("examples", Strings.of([SEPARATOR.join(row.examples) for row in rows]))
    inflections = {SEPARATOR.join((row.pos, row.form, row.base)) for row in tables.inflections}
    index.put("inflection", Strings.of(sorted(inflections)))
    _add_senses(index, tables, {row.id: (_POS_PLACE[row.pos], n) for n, row in enumerate(rows)})
    # No look-ups are ready yet, so each word is worked out when it is asked for.
    words = index.strings("word").size
    index.put("shortcut", Ragged(np.zeros(words + 1, np.int64), np.zeros(0, np.int32)))
    index.arrays["shortcut_is_word"] = np.ones(words + 1, bool)
    return index


def _add_senses(index: Index, tables: Tables, places: dict[str, tuple[int, int]]) -> None:
    ordered = sorted(
        (word, place[0], sense.number, place[1], sense.key, sense.tag_count)
        for sense in tables.senses
        if (word := word_key(sense.word)) and (place := places[sense.synset])
    )
    # Lemmas that differ only in case, as Earth and earth do, are one sense.
    distinct: dict[tuple[str, int], tuple[str, int, int, int, str, int]] = {}
    for sense in ordered:
        distinct.setdefault((sense[0], sense[3]), sense)
    senses = distinct.values()
    words = Counter(sense[0] for sense in senses)
    index.put("word", Strings.of(list(words), searchable=True))
    starts = starts_of(np.array(list(words.values()), np.int64))
    index.put("senses", Ragged(starts, np.array([sense[3] for sense in senses], np.int32)))
    index.put("key", Strings.of([sense[4] for sense in senses], searchable=True))
    index.arrays["sense_number"] = np.array([sense[2] for sense in senses], np.int32)
    index.arrays["sense_tag_count"] = np.array([sense[5] for sense in senses], np.int32)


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
    words = store.words()
    parts = [look_up(store, words[i : i + _BATCH]) for i in range(0, len(words) + 1, _BATCH)]
    index.put("shortcut", reduce(Ragged.joined, (part.senses for part in parts)))
    is_word = [*(part.is_word for part in parts), np.ones(1, bool)]  # the last is for a miss
    index.arrays["shortcut_is_word"] = np.concatenate(is_word)
