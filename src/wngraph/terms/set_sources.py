"""Makes Sets of whatever users have: dicts, lists, Series, cells, tables and files."""

import ast
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from wngraph._base.arrays import Floats, Ints, Ragged, starts_of, starts_run
from wngraph._base.records import word_key
from wngraph.errors import InputError
from wngraph.stores.base import Store
from wngraph.terms.options import LEFT, Options, language
from wngraph.terms.resolved import Resolved, is_single, resolve, spell
from wngraph.terms.selection import select
from wngraph.terms.set_tables import Listing, frame_listing, read_listing
from wngraph.terms.sets import Sets, pandas_index

Weighted = list[str] | dict[str, Any]  # a set's members, perhaps each with its weight
_OTHER_SEPARATORS = ";, "
_LOOKED_UP = 200  # cells
_LEAST_KNOWN = 0.8  # the share of parts that the graph must have, to confirm a separator
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def make_sets(
    store: Store, source: Any, options: Options, columns: Any = None, **reading: Any
) -> Sets:
    """See ``Graph.sets``. ``reading`` is for ``files.read_table``."""
    if not is_single(options["pos"]):
        raise InputError("Sets take one part of speech, not one for each row.")
    if isinstance(source, Sets):
        return replace(source, vocabulary=select(store, source.vocabulary, options))

    def knows(cells: list[str]) -> list[list[int]]:
        """The synsets of each cell's members."""
        parts = _split(store, cells, options)
        senses = _looked_up(store, [part for cell in parts for part in cell], options).senses
        return Ragged(
            senses.starts[starts_of(np.array(list(map(len, parts))))], senses.values
        ).lists()

    if not isinstance(source, str | os.PathLike) and any(v is not None for v in reading.values()):
        raise InputError(f"{', '.join(reading)} are for a file.")
    if isinstance(source, str | os.PathLike):
        listing = read_listing(Path(source), columns, knows, **reading)
    elif hasattr(source, "columns"):
        listing = frame_listing(source, columns, knows)
    elif columns is not None:
        raise InputError("columns is for a table or a file.")
    else:
        listing = _listing(source)
    return _built(store, listing, options)


def _listing(source: Any) -> Listing:
    if isinstance(source, Mapping) or hasattr(source, "items"):  # a Series keeps its index
        names, cells = [name for name, _ in source.items()], [cell for _, cell in source.items()]
    elif isinstance(source, Iterable):
        cells = source.to_pylist() if hasattr(source, "to_pylist") else list(source)
        names = list(range(len(cells)))
    else:
        raise InputError(
            f"Sets are made from a dict, a list, a table or a file, not from {source!r:.60}."
        )
    return Listing(names, list(range(len(names))), cells, index=pandas_index(source))


def _built(store: Store, listing: Listing, options: Options) -> Sets:
    texts = list(dict.fromkeys(cell for cell in listing.cells if isinstance(cell, str)))
    split = dict(zip(texts, _split(store, texts, options), strict=True))
    cells = [split[cell] if isinstance(cell, str) else _members(cell) for cell in listing.cells]
    lengths = np.fromiter(map(len, cells), int, len(cells))
    rows = np.repeat(np.array(listing.rows, int), lengths)
    spelled: dict[str, int] = {}
    members = np.array([spelled.setdefault(m, len(spelled)) for cell in cells for m in cell], int)
    weights = np.ones(len(members))
    if listing.weights is not None:
        weights = _weights(
            np.array(listing.weights, object).repeat(lengths).tolist(), rows, listing
        )
    elif any(isinstance(cell, dict) for cell in cells):
        given = (cell.values() if isinstance(cell, dict) else [1] * len(cell) for cell in cells)
        weights = _weights([weight for cell in given for weight in cell], rows, listing)
    vocabulary = select(store, list(spelled), options)
    members = _first_spellings(store, vocabulary)[members]

    # A member that is listed twice counts once, with its greater weight.
    order = np.lexsort((-weights, members, rows))
    firsts = starts_run(rows[order] << 32 | members[order])
    kept = np.sort(order[firsts & (weights[order] > 0)])
    kept = kept[np.argsort(rows[kept], kind="stable")]
    size = len(listing.names)
    starts = starts_of(np.bincount(rows[kept], minlength=size))
    names = np.fromiter(listing.names, object, size)
    labels = None if listing.labels is None else np.fromiter(listing.labels, object, size)
    listed = Ragged(starts, members[kept])
    sets = Sets(names, vocabulary, listed, weights[kept], labels, index=listing.index)
    return sets[:]  # which drops the words that no set is left with


def _members(cell: Any) -> Weighted:
    if isinstance(cell, Mapping) or _is_series_of_weights(cell):
        return {text: weight for term, weight in cell.items() if (text := spell(term).strip())}
    if isinstance(cell, set | frozenset):  # whose order changes from run to run
        cell = sorted(map(spell, cell))
    terms = cell.terms if isinstance(cell, Resolved) else [cell] if is_single(cell) else cell
    return [text for term in terms if (text := spell(term).strip())]


def _is_series_of_weights(cell: Any) -> bool:
    """Numbers that are indexed by text, as ``value_counts`` gives them."""
    is_series = getattr(cell, "ndim", 0) == 1 and hasattr(cell, "iloc")
    return is_series and cell.dtype.kind in "iuf" and cell.index.dtype.kind == "O"


def _weights(given: list[Any], rows: Ints, listing: Listing) -> Floats:
    commas = [weight for weight in given if isinstance(weight, str) and "," in weight]
    if commas and all(map(_THOUSANDS.fullmatch, commas)):
        raise InputError(f"Cannot tell whether the comma in the weight {commas[0]} is decimal.")
    weights = np.empty(len(given))
    for place, weight in enumerate(given):
        try:
            weights[place] = weight.replace(",", ".") if isinstance(weight, str) else weight
        except (TypeError, ValueError):
            weights[place] = np.nan
    for place in np.flatnonzero(~np.isfinite(weights) | (weights < 0)).tolist():
        raise InputError(
            f"A weight is a number from 0 up, not {given[place]!r:.60} "
            f"(in the set {listing.names[rows[place]]!r})."
        )
    return weights


def _first_spellings(store: Store, terms: Resolved) -> Ints:
    """For each term, the first that is the same: *Dog* and *dog*, or a concept's label and id."""
    senses = terms.all_senses
    is_concept = (senses.lengths() == 1) & ~(terms.is_word & store.info.is_wordnet)
    keys: list[Any] = list(map(word_key, terms.terms))
    for row in np.flatnonzero(is_concept).tolist():
        keys[row] = int(senses.values[senses.starts[row]])
    firsts: dict[Any, int] = {}
    return np.array([firsts.setdefault(key, row) for row, key in enumerate(keys)], int)


def _split(store: Store, cells: list[str], options: Options) -> list[Weighted]:
    """The members in each cell of text. A cell that is itself a term stays whole."""
    whole = _looked_up(store, cells, options).found.tolist()
    others = [cell for cell, found in zip(cells, whole, strict=True) if not found]
    separator = "|" if any("|" in cell for cell in others) else _separator(store, others, options)
    return [
        [cell.strip()] if found else _parts(cell.strip(), separator)
        for cell, found in zip(cells, whole, strict=True)
    ]


def _parts(cell: str, separator: str) -> Weighted:
    if cell[:1] + cell[-1:] in ("[]", "{}"):  # as pandas saves a column of lists
        with suppress(ValueError, TypeError, SyntaxError, RecursionError):
            return _members(ast.literal_eval(cell))
    return [text for part in cell.split(separator) if (text := part.strip())]


def _separator(store: Store, cells: list[str], options: Options) -> str:
    """``|``, unless another separator cuts the cells into terms that the graph has."""
    for separator in _OTHER_SEPARATORS:
        some = [cell for cell in cells if separator in cell.strip()][:_LOOKED_UP]
        parts = [part for cell in some for part in _parts(cell, separator)]
        terms = _looked_up(store, parts, options)
        # Spaces separate ids, but not the words of a phrase.
        known = terms.found & ~terms.is_word if separator == " " else terms.found
        if parts and known.mean() >= _LEAST_KNOWN:
            return separator
    return "|"


def _looked_up(store: Store, texts: list[str], options: Options) -> Resolved:
    return resolve(store, texts, language(options, LEFT))
