"""Information content for every synset, from whichever source the user names."""

import os
import re
from pathlib import Path
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints
from wngraph._base.corpora import corpus
from wngraph._base.records import PARTS_OF_SPEECH, Info
from wngraph.engine.ancestry import sets_ic
from wngraph.errors import InputError
from wngraph.files import open_text
from wngraph.stores.base import Store
from wngraph.stores.embedded import embedded
from wngraph.stores.reach import Steps
from wngraph.terms.counts import as_word_counts, synset_counts
from wngraph.terms.options import BUILT_IN_IC, OptionFile, checked
from wngraph.terms.set_sources import make_sets
from wngraph.terms.sets import Sets

_DAT_ROW = re.compile(
    r"(\d{1,8})([nv])\s+(\d{1,20}(?:\.\d{0,30})?(?:e[-+]?\d\d?)?)(\s+ROOT)?", re.IGNORECASE
)
_MOST_STRAYS = 0.01  # the share of a file's synsets that an edited graph may have lost


def information_content(store: Store, source: Any) -> Floats:
    source = store.info.default_ic if source is None else source
    if isinstance(source, str) and source in BUILT_IN_IC:
        if source == "brown" and not store.info.has_counts:
            raise InputError(f"{store.info.title} has no Brown counts. Use seco or sanchez.")
        return store.column(f"ic_{source}")
    if isinstance(source, OptionFile) and source.kind == "sets":
        source = make_sets(store, source, checked({}))
    if isinstance(source, Sets):
        return sets_ic(store, source)
    if isinstance(source, str) or (isinstance(source, OptionFile) and not source.kind):
        return _from_dat_file(store, os.fspath(source))

    own = synset_counts(store, as_word_counts(source))
    if not own.any():
        raise InputError(f"None of the counted words is in {store.info.title}.")
    return corpus_ic(store.info, own, _all_ancestors(store))[1]


def corpus_ic(info: Info, own_counts: Floats, ancestors: Steps) -> tuple[Floats, Floats]:
    """Each synset's frequency and IC. Its own count, plus 1, goes once to each ancestor."""
    slots = info.size + len(PARTS_OF_SPEECH)
    frequency: Array = np.bincount(ancestors.nodes, (own_counts + 1)[ancestors.rows], slots)
    ic = np.zeros(info.size)
    for place, pos in enumerate(PARTS_OF_SPEECH):
        span = slice(info.span(pos).start, info.span(pos).stop)
        if pos in "nv":  # the root's own sum, so that its IC is exactly 0
            total = max(frequency[info.size + place], frequency[span].max(initial=0))
        else:
            total = (own_counts[span] + 1).sum()
        ic[span] = np.log(total / frequency[span])
    if info.separate_trees:
        ic = np.log(root_values(frequency, ancestors) / frequency[: info.size])
    return frequency[: info.size], ic


def root_values(values: Array, ancestors: Steps) -> Array:
    """For each synset, the value at the top of its tree. Values must not fall on the way up."""
    firsts = np.flatnonzero(np.diff(ancestors.rows, prepend=-1))
    return np.maximum.reduceat(values[ancestors.nodes], firsts)


def _all_ancestors(store: Store) -> Steps:
    return embedded(store).ancestors().steps(np.arange(store.info.size))


def _from_dat_file(store: Store, name: str) -> Floats:
    """Keep the file's counts, but give unseen synsets half the least one, and no parent less
    than its child."""
    ids, values, is_root = _dat_rows(name)
    # Ids of other wordnets are a prefix and then the offset.
    prefix = store.texts("id", np.zeros(1, int))[0][: -len("00000000-n")]
    numbers = store.find("id", [prefix + synset for synset in ids])
    if np.mean(numbers < 0) > _MOST_STRAYS:
        raise InputError(
            f"{name} was made for another WordNet version: {np.sum(numbers < 0):,} of its "
            f"{len(ids):,} offsets are not in {store.info.title}. Use brown, seco or sanchez."
        )
    counts, ic = np.zeros(store.info.size), np.zeros(store.info.size)
    counts[numbers[numbers >= 0]] = values[numbers >= 0]
    in_file = np.array([synset[-1] for synset in ids])
    for pos in "nv":
        total, span = values[is_root & (in_file == pos)].sum(), store.info.span(pos)
        if span and total <= 0:
            raise InputError(f"{name} has no ROOT row with a count for part of speech {pos}.")
        if span:
            raised = _floored(store, counts, np.arange(span.start, span.stop))
            ic[span.start : span.stop] = np.maximum(0, np.log(total / raised))
    return ic


def _floored(store: Store, counts: Floats, numbers: Ints) -> Floats:
    own = counts[numbers]
    own[own == 0] = own[own > 0].min() / 2
    ancestors = store.ancestors().steps(numbers)
    raised = np.zeros(store.info.size + len(PARTS_OF_SPEECH))
    np.maximum.at(raised, ancestors.nodes, own[ancestors.rows])
    return raised[numbers]


def _dat_rows(name: str) -> tuple[list[str], Floats, Any]:
    ids, values, is_root = [], [], []
    for number, line in enumerate(_dat_text(name).splitlines(), 1):
        if match := _DAT_ROW.fullmatch(line.strip()):
            ids.append(f"{match[1]:0>8}-{match[2].lower()}")
            values.append(float(match[3]))
            is_root.append(bool(match[4]))
        elif line.strip() and ids:
            raise InputError(f"{name}, line {number}: expected an offset and a count: {line!r:.60}")
    if not ids:
        raise InputError(
            f"{name} is not in the format of NLTK's .dat files. For a table of word counts write "
            f"counts:{name}, and for running text, text:{name}."
        )
    return ids, np.array(values), np.array(is_root)


def _dat_text(name: str) -> str:
    if Path(name).is_file():
        with open_text(name) as file:
            return file.read()
    if re.fullmatch(r"ic-[a-z0-9-]+(\.dat)?", name):
        packaged = corpus("wordnet_ic") / (name.removesuffix(".dat") + ".dat")
        if packaged.is_file():
            return packaged.read_text("utf-8")
    raise InputError(
        f"{name!r} is no source of information content. Use {', '.join(BUILT_IN_IC)}, one of "
        "NLTK's files such as ic-brown.dat, or the path of such a file."
    )
