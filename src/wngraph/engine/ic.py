"""Information content for every synset, from whichever source the user names."""

import os
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, starts_run
from wngraph._base.corpora import corpus
from wngraph._base.records import PARTS_OF_SPEECH, Info
from wngraph.engine.ancestry import sets_ic
from wngraph.errors import InputError
from wngraph.files import open_text
from wngraph.files.counts import read_values
from wngraph.stores.base import Store
from wngraph.stores.embedded import embedded
from wngraph.stores.reach import Steps
from wngraph.terms.counts import as_word_counts, synset_counts
from wngraph.terms.given_ic import GivenIC
from wngraph.terms.options import BUILT_IN_IC, OptionFile, checked
from wngraph.terms.resolved import resolve, spell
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
    if isinstance(source, OptionFile) and source.kind == "values":
        rows = read_values(source.path, lambda terms: resolve(store, terms).senses.lists())
        source = GivenIC.of(rows)
    if isinstance(source, GivenIC):
        return _from_values(store, sorted(source, key=str))
    if isinstance(source, str) or (isinstance(source, OptionFile) and not source.kind):
        return _from_dat_file(store, os.fspath(source))

    own = synset_counts(store, as_word_counts(source, store))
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
    """The greatest value among each synset's ancestors. Of counts, that is its root's."""
    firsts = np.flatnonzero(starts_run(ancestors.rows))
    return np.maximum.reduceat(values[ancestors.nodes], firsts)


def _all_ancestors(store: Store) -> Steps:
    return embedded(store).ancestors().steps(np.arange(store.info.size))


def _from_values(store: Store, given: Sequence[tuple[Any, float]]) -> Floats:
    """A synset with no value gets the greatest of its ancestors', the least that it can have."""
    terms, values = [term for term, _ in given], np.array([value for _, value in given])
    senses = resolve(store, terms).senses
    if len(vague := np.flatnonzero(senses.lengths() > 1)):
        raise InputError(
            f"{terms[vague[0]]!r} has several senses, so it cannot have one IC. Give values by id. "
            "For counts of words, use wngraph.WordCounts or counts:FILE."
        )
    if not len(senses.values):
        raise InputError(f"None of the terms that have an IC value is in {store.info.title}.")
    rows, numbers = senses.owners(), senses.values
    # A synset's own id counts for more than an old id or a synonym of it.
    is_own = store.find("id", [spell(terms[row]) for row in rows]) >= 0
    taken = is_own | ~np.isin(numbers, numbers[is_own])
    rows, numbers = rows[taken], numbers[taken]
    ic = np.full(store.info.size + len(PARTS_OF_SPEECH), np.nan)
    ic[numbers] = values[rows]
    if len(clashes := rows[ic[numbers] != values[rows]]):
        raise InputError(f"{terms[clashes[0]]!r} is given two different IC values.")
    ancestors = _all_ancestors(store)
    low, high = ic[ancestors.rows], ic[ancestors.nodes]
    if np.sum((high > low) & (low > 0)) > np.sum(high < low):
        raise InputError(
            "These values rise towards the root, as counts do, and IC falls. "
            "For counts, use wngraph.WordCounts or counts:FILE."
        )
    unknown = [terms[row] for row in senses.empty_rows()]
    missing = np.isnan(own := ic[: store.info.size])
    if unknown:
        warnings.warn(
            f"{len(unknown):,} of the {len(terms):,} terms with an IC value are not in "
            f"{store.info.title}, such as {unknown[0]!r}.",
            stacklevel=2,
        )
    if missing.any():
        warnings.warn(
            f"{missing.sum():,} of {len(own):,} concepts have no IC value, so each takes the "
            "greatest of its ancestors'.",
            stacklevel=2,
        )
    return np.where(missing, root_values(np.nan_to_num(ic), ancestors), own)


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
            f"counts:{name}. Put text: before running text, sets: before annotations such as HPOA, "
            "and values: before a table of IC values."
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
