"""The arrays of a wordnet that no score depends on, which are there to be browsed.

The fingerprint leaves them out. So an index can gain them and keep its cached tables.
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from wngraph._base.arrays import Array, Ragged, starts_of
from wngraph._base.princeton import POINTER_SYMBOLS
from wngraph._base.tables import Entry, SynsetRow, Tables
from wngraph.stores.index import SEPARATOR, Index
from wngraph.stores.strings import Strings

_SYMBOL_CODES = {symbol: code for code, symbol in enumerate(POINTER_SYMBOLS)}
_OTHER_SYMBOL = 255


def add_details(index: Index, tables: Tables) -> None:
    """Add what the tables say of the index's synsets, which a user may have edited since."""
    ids = index.strings("id").tolist()
    by_id, unknown = {row.id: row for row in tables.synsets}, SynsetRow("", "", "", ())
    rows = [by_id.get(id_, unknown) for id_ in ids]
    index.put("supersense", Strings.of([row.supersense for row in rows]))
    index.put("frames", Strings.of([SEPARATOR.join(row.frames) for row in rows]))
    index.put("lemma_senses", index.lemma_senses())
    lemmas = [SEPARATOR.join(row.lemmas) for row in rows]
    if tables.entries.keys() == set(ids) and lemmas == index.strings("lemmas").tolist():
        entries = [tables.entries[id_] for id_ in ids]
        _add_entries(index, entries, {id_: number for number, id_ in enumerate(ids)})
        index.put("gloss", Strings.of(list(map(_irregular_gloss, rows, entries))))
        index.put("exception", Strings.of(tables.exception_lines))


def _add_entries(index: Index, entries: list[Entry], numbers: dict[str, int]) -> None:
    markers, lex_ids, counts, pointers, frames, _ = zip(*entries, strict=True)
    index.put("lemma_marker", Strings.of(list(chain.from_iterable(markers))))
    index.arrays["lemma_lex_id"] = _flat(lex_ids, np.uint8)
    index.arrays["lemma_count"] = _flat(counts, np.int64)

    fields = list(chain.from_iterable(chain.from_iterable(pointers)))
    targets = np.fromiter(map(numbers.__getitem__, fields[1::4]), np.int32)
    index.put("pointers", Ragged(starts_of(np.array(list(map(len, pointers)))), targets))
    symbols = [_SYMBOL_CODES.get(symbol, _OTHER_SYMBOL) for symbol in fields[::4]]
    index.arrays["pointer_symbol"] = np.array(symbols, np.uint8)
    index.arrays["pointer_source"] = np.array(fields[2::4], np.uint8)
    index.arrays["pointer_target"] = np.array(fields[3::4], np.uint8)

    pairs = _flat(chain.from_iterable(frames), np.uint8)
    index.put("frame_ids", Ragged(starts_of(np.array(list(map(len, frames)))), pairs[::2]))
    index.arrays["frame_lemma"] = pairs[1::2]


def _flat(lists: Iterable[Iterable[int]], dtype: type) -> Array:
    return np.fromiter(chain.from_iterable(lists), dtype)


def _irregular_gloss(row: SynsetRow, entry: Entry) -> str:
    """Nothing for the usual gloss, a definition without quotes and then the quoted examples."""
    usual = row.definition + "".join([f'; "{example}"' for example in row.examples])
    return "" if entry.gloss == usual and '"' not in row.definition else entry.gloss
