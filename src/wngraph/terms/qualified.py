"""Words that name their own part of speech or sense number, as ``dog#n`` and ``dog#1`` do."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wngraph._base.records import NO_POS, PARTS_OF_SPEECH
from wngraph.stores.base import Store
from wngraph.terms.resolved import Resolved

_LETTERS = PARTS_OF_SPEECH + NO_POS
_QUALIFIED = re.compile(rf"(.+)#(?:([{_LETTERS}s])|([1-9]\d{{0,2}}))", re.IGNORECASE)


def qualified(store: Store, terms: Resolved, find: Callable[[list[str]], Resolved]) -> Resolved:
    """Give each such term the senses that it names. ``find`` looks the bare words up.

    A number counts within each part of speech, so ``dog#1`` is one noun and one verb.
    """
    unknown = terms.all_senses.empty_rows()
    texts = terms.terms[unknown].tolist()
    matches = [
        m for text in set(texts) if "#" in text and (m := _QUALIFIED.fullmatch(text.strip()))
    ]
    if not store.info.is_wordnet:  # a taxonomy's labels may well end so: "Warehouse #3"
        matches = [match for match in matches if match[2]]
    if not matches:
        return terms
    bare = find([match[1] for match in matches])
    owners, places = bare.senses.owners(), store.info.pos_places(bare.senses.values)
    letters = [(match[2] or "?").lower().replace("s", "a") for match in matches]
    pos = np.array([_LETTERS.find(letter) for letter in letters])[owners]
    number = np.array([int(match[3] or 0) for match in matches])[owners]
    groups = owners * len(_LETTERS) + places
    ranks = np.arange(1, len(groups) + 1) - np.searchsorted(groups, groups)
    senses = bare.senses.keep((pos == places) | (number == ranks))

    place_of = {match[0]: place for place, match in enumerate(matches)}
    codes = np.array([place_of.get(text.strip(), -1) for text in texts])
    rows, codes = unknown[codes >= 0], codes[codes >= 0]
    is_word, looked_up, heads = terms.is_word.copy(), terms.looked_up.copy(), terms.by_head.copy()
    is_word[rows], looked_up[rows] = bare.is_word[codes], bare.looked_up[codes]
    heads[rows] = bare.by_head[codes]
    return replace(
        terms,
        is_word=is_word,
        all_senses=terms.all_senses.replaced(rows, senses, codes),
        senses=terms.senses.replaced(rows, senses, codes),
        spellings=looked_up,
        heads=heads,
    )
