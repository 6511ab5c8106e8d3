"""Checks and annotates plain tables, making the index that both stores are written from."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import chain
from operator import attrgetter, itemgetter
from typing import Any

import numpy as np

from wngraph._base.arrays import Ints, Ragged, starts_of
from wngraph._base.records import LINK_TYPES, PARTS_OF_SPEECH, SYMMETRIC_LINK_TYPES, word_key
from wngraph._base.tables import SynsetRow, Tables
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
    index, numbers = _lexicon(tables)
    if counts is not None:
        index.arrays["own_count"] = synset_counts(EmbeddedStore(index), counts, quiet=True)
    _add_links(index, tables, numbers)
    parents = index.neighbours(ANCESTORS.forward)
    depth = check.depths(tables, list(numbers), parents)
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


def _lexicon(tables: Tables) -> tuple[Index, dict[str, int]]:
    """An index of synsets and words alone, enough to look terms up, and each id's number."""
    check.check_rows(tables)
    groups: list[list[SynsetRow]] = [[] for _ in PARTS_OF_SPEECH]
    for row in sorted(tables.synsets, key=attrgetter("id")):
        groups[_POS_PLACE[row.pos]].append(row)
    rows = list(chain.from_iterable(groups))
    index = Index(
        replace(tables.info, sizes=tuple(map(len, groups))),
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
    numbers = {row.id: number for number, row in enumerate(rows)}
    _add_senses(index, tables, numbers)
    _add_lookups(index)
    return index, numbers


def _add_senses(index: Index, tables: Tables, places: dict[str, int]) -> None:
    typed, synsets, numbers, keys, counts = _columns(tables.senses, 5)
    word, spellings = _ranked(list(map(word_key, typed)))
    word, spellings = word - 1, spellings[1:]
    synset = _numbered(synsets, places)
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
    sources, types, targets, source_lemmas, target_lemmas, instances = _columns(tables.links, 6)
    kinds = _numbered(types, {name: place for place, name in enumerate(LINK_TYPES)})
    ranks, lemmas = _ranked(source_lemmas + target_lemmas)
    # The first row of each is for the sources, and the second for the targets.
    ends, ranks = _numbered(sources + targets, numbers).reshape(2, -1), ranks.reshape(2, -1)
    is_symmetric = np.array([name in SYMMETRIC_LINK_TYPES for name in LINK_TYPES])[kinds]
    turned = is_symmetric & np.greater(*(ends.astype(np.int64) << 32 | ranks))
    ends[:, turned], ranks[:, turned] = ends[::-1, turned], ranks[::-1, turned]
    # Of a link's copies the first stays, which is an instance link if any of them is.
    keys, is_instance = np.vstack([kinds, ends, ranks]), np.array(instances, bool)
    order = np.lexsort((~is_instance, *keys[::-1]))
    kept = order[np.diff(keys[:, order], prepend=-1).any(axis=0)]
    index.arrays.update(
        link_starts=starts_of(np.bincount(kinds[kept], minlength=len(LINK_TYPES))),
        link_source=ends[0, kept],
        link_target=ends[1, kept],
        link_instance=is_instance[kept],
    )
    for name, column in zip(("source_lemma", "target_lemma"), ranks[:, kept], strict=True):
        index.put(name, Strings.of([lemmas[rank] for rank in column.tolist()]))


def _columns(rows: Sequence[tuple[Any, ...]], count: int) -> list[list[Any]]:
    return [list(map(itemgetter(place), rows)) for place in range(count)]


def _numbered(texts: list[str], numbers: dict[str, int]) -> Ints:
    return np.fromiter(map(numbers.__getitem__, texts), np.int32, len(texts))


def _ranked(texts: list[str]) -> tuple[Ints, list[str]]:
    """Each text's place in the sorted list of them all, and that list, which starts with ""."""
    distinct = sorted(dict.fromkeys(["", *texts]))  # quicker than a set, being partly in order
    return _numbered(texts, {text: n for n, text in enumerate(distinct)}).astype(np.int64), distinct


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
