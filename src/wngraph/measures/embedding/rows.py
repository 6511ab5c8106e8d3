"""Which terms have a row in the table, and how a term's row is found.

The first rows are the synsets'. Then each list of several senses that a word stands for has one,
so a word shares its row with its inflections and with other words of the very same senses.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Floats, Ints, Ragged, starts_of
from wngraph._base.jit import Kernel
from wngraph._base.records import PARTS_OF_SPEECH
from wngraph.measures.walk.seeds import Seeds, Weigher
from wngraph.stores.index import Index
from wngraph.terms.parts_of_speech import only_pos
from wngraph.terms.resolved import Resolved

_LOOK_UP_COST = 2  # uncompiled microseconds


class Rows(NamedTuple):
    """What each row stands for."""

    seeds: Seeds
    tags: Floats  # how often its commonest word is tagged in a corpus


def all_rows(index: Index) -> Rows:
    """The synsets, and then the words' lists of senses in order of their first sense."""
    size, own, weigh = index.info.size, index.ragged("senses"), Weigher(index)
    word_tags = np.bincount(own.owners(), index["sense_tag_count"], own.size)
    synset_tags = np.zeros(size)
    lists: dict[tuple[int, ...], tuple[float, tuple[float, ...]]] = {}
    for terms in _words(index):
        single, several = terms.senses.lengths() == 1, terms.senses.lengths() > 1
        np.maximum.at(synset_tags, terms[single].senses.values, word_tags[single])
        for key, tags in zip(weigh(terms[several]).keys(), word_tags[several], strict=True):
            senses, weights = key[: len(key) // 2], key[len(key) // 2 :]
            if senses not in lists or tags > lists[senses][0]:  # the commonest word's weights hold
                lists[senses] = tags, weights
    keys = sorted(lists)
    shares = np.array([weight for key in keys for weight in lists[key][1]], float)
    synsets = Seeds(Ragged.singles(np.arange(size)), np.ones(size))
    return Rows(
        synsets.joined(Seeds(Ragged.from_lists(keys), shares)),
        np.append(synset_tags, [lists[key][0] for key in keys]),
    )


def _words(index: Index) -> Iterator[Resolved]:
    """Every word in all parts of speech and in each, without and with its base forms' senses.

    Saw has the senses of see as well as its own, but saws has only those of saw.
    """
    words = np.array(index.strings("word").tolist(), object)
    for senses in (index.ragged("senses"), index.ragged("shortcut")):
        terms = Resolved(words, np.ones(len(words), bool), senses, senses, None, "")
        yield from (only_pos(index.info, terms, pos) for pos in (PARTS_OF_SPEECH, *PARTS_OF_SPEECH))


def rows_by_first_sense(senses: Ragged, synsets: int) -> Ints:
    """For each synset, where the rows of the lists that begin with it start."""
    firsts = senses.values[senses.starts[synsets:-1]]
    return synsets + starts_of(np.bincount(firsts, minlength=synsets))


def find_rows(terms: Ragged, senses: Ragged, by_first_sense: Ints) -> Ints:
    """The row with just each term's senses, or -1."""
    lengths, rows = terms.lengths(), np.full(terms.size, -1, np.int32)
    single, several = np.flatnonzero(lengths == 1), np.flatnonzero(lengths > 1)
    rows[single] = terms.values[terms.starts[single]]
    _find(_LOOK_UP_COST * len(several), several, *terms, *senses, by_first_sense, rows)
    return rows


@Kernel
def _find(
    wanted: Ints,
    starts: Ints,
    synsets: Ints,
    row_starts: Ints,
    row_synsets: Ints,
    by_first_sense: Ints,
    rows: Ints,
) -> None:
    for term in wanted:
        start, length = starts[term], starts[term + 1] - starts[term]
        for row in range(by_first_sense[synsets[start]], by_first_sense[synsets[start] + 1]):
            if row_starts[row + 1] - row_starts[row] == length:
                same = 1
                while (
                    same < length and row_synsets[row_starts[row] + same] == synsets[start + same]
                ):
                    same += 1
                if same == length:
                    rows[term] = row
                    break
