"""Reads an index one value at a time, for which memory views are far quicker than NumPy."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from wngraph._base.home import DEFAULT_GRAPH, index_path
from wngraph._base.princeton import POINTER_SYMBOLS
from wngraph.engine.nltk_paths import Hierarchy
from wngraph.errors import DataError, WngraphError
from wngraph.stores.index import SEPARATOR, Index

ADJ, ADJ_SAT, ADV, NOUN, VERB = "a", "s", "r", "n", "v"
POS_LIST = [NOUN, VERB, ADJ, ADV]
FILE_POS = {NOUN: NOUN, VERB: VERB, ADJ: ADJ, ADJ_SAT: ADJ, ADV: ADV}
FILE_ORDER = "arnv"  # in which NLTK reads the files, and so lists synsets and words
REMEMBERED = 200_000  # answers of one kind of look-up
_WORDS_WORTH_A_TABLE = 2_000


class WordNetError(WngraphError):
    """No such synset or lemma, or a question that cannot be asked of these."""


class Database:
    """An index that was built from Princeton's format. Synsets are known by number."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.index = index = _with_entries(name)
        self.info = index.info
        self.views: dict[str, Any] = {key: memoryview(array) for key, array in index.arrays.items()}  # type: ignore[arg-type]
        lists = ("ancestor_spans", "ancestor_nodes", "ancestor_costs")
        columns = (*lists, "depth", "min_depth", "name.data", "name.starts")
        self.hierarchy = Hierarchy(*(self.views[column] for column in columns))
        self.senses = lru_cache(REMEMBERED)(self._senses)
        self.words = lru_cache(len(FILE_POS) + 1)(self._words)
        self._words_asked = 0

    def text(self, column: str, row: int) -> str:
        starts = self.views[column + ".starts"]
        return str(self.views[column + ".data"][starts[row] : starts[row + 1] - 1], "utf-8")

    def texts(self, column: str, row: int) -> list[str]:
        return text.split(SEPARATOR) if (text := self.text(column, row)) else []

    def rows(self, ragged: str, row: int) -> slice:
        starts = self.views[ragged + ".starts"]
        return slice(starts[row], starts[row + 1])

    def ancestors(self, number: int) -> list[int]:
        """A synset and all that are above it."""
        spans, nodes = self.hierarchy[:2]
        found, size = nodes[spans[number, 0] : spans[number, 1]].tolist(), len(spans)
        return found[:-1] if found[-1] >= size else found  # less our virtual root

    def pointers(self, number: int) -> Iterable[tuple[str, int, int, int]]:
        """Each pointer's symbol and target, and its lemma at each end: from 1, or 0 for none."""
        rows, views = self.rows("pointers", number), self.views
        columns = ("pointer_symbol", "pointers.values", "pointer_source", "pointer_target")
        return (
            (POINTER_SYMBOLS[code], target, here, there)
            for code, target, here, there in zip(*(views[c][rows] for c in columns), strict=True)
            if code < len(POINTER_SYMBOLS)
        )

    def frames(self, number: int, lemma: int) -> list[int]:
        """The frames of a whole synset, and of the lemma with this place, counted from 1."""
        rows = self.rows("frame_ids", number)
        ids, lemmas = self.views["frame_ids.values"][rows], self.views["frame_lemma"][rows]
        return [id_ for id_, owner in zip(ids, lemmas, strict=True) if owner in (0, lemma)]

    def numbers_at(self, places: list[str]) -> list[int]:
        """The synset at each place such as 02084071-n, or -1. Satellites count as a, or as s."""
        ids, prefix = self.index.strings("id"), self.text("id", 0)[: -len("02084071-n")]
        heads = ids.find([prefix + place.replace(ADJ_SAT, ADJ) for place in places])
        satellites = ids.find([prefix + place.replace(ADJ, ADJ_SAT) for place in places])
        return np.maximum(heads, satellites).tolist()

    def offsets(self) -> dict[str, list[int]]:
        """The offset of every synset, by part of speech."""
        ids = self.index.strings("id").tolist()
        return {pos: [int(ids[n][-10:-2]) for n in self.info.span(pos)] for pos in POS_LIST}

    @cached_property
    def exceptions(self) -> dict[str, dict[str, list[str]]]:
        """The irregular forms. Unlike ``Graph``, NLTK keeps only the last line for each."""
        found: dict[str, dict[str, list[str]]] = {pos: {} for pos in POS_LIST}
        for line in self.index.strings("exception").tolist():
            pos, form, *bases = line.split(" ")
            found[pos][form] = bases
        return found

    def _words(self, pos: str | None) -> list[str]:
        """The words of one part of speech, or all, in the order in which NLTK meets them."""
        senses = self.index.ragged("senses")
        ranks = np.array([FILE_ORDER.index(letter) for letter in POS_LIST])
        files = ranks[self.info.pos_places(senses.values)]
        order = np.argsort(np.minimum.reduceat(files, senses.starts[:-1]), kind="stable")
        if pos is not None:
            has_pos = files == FILE_ORDER.find(FILE_POS.get(pos, "?"))
            order = order[np.logical_or.reduceat(has_pos, senses.starts[:-1])[order]]
        return self._spellings[order].tolist()

    def _senses(self, word: str) -> dict[str, list[int]]:
        """A word's synsets in each part of speech. Every adjective has a list of satellites."""
        self._words_asked += 1
        if self._words_asked > _WORDS_WORTH_A_TABLE:
            row = self._word_rows.get(word, -1)
        else:
            row = self.index.strings("word").find([word]).item()
        found: dict[str, list[int]] = {}
        if row >= 0:
            for number in self.views["senses.values"][self.rows("senses", row)]:
                pos = chr(self.views["pos"][number])
                found.setdefault(FILE_POS[pos], []).append(number)
                if FILE_POS[pos] == ADJ:
                    found.setdefault(ADJ_SAT, []).extend([number] if pos == ADJ_SAT else [])
        return found

    @cached_property
    def _spellings(self) -> Any:
        return np.array(self.index.strings("word").tolist(), object)

    @cached_property
    def _word_rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self._spellings)}


def _with_entries(name: str) -> Index:
    """The index of this name, which is built, or given its details, if need be."""
    if (path := index_path(name)).exists() and (index := Index.load(path)).has("pointers"):
        return index
    # Imported here, so that a script's first score need not wait for every measure and reader.
    from wngraph._base.corpora import fetch
    from wngraph.graph import ingest

    fetch(name)
    index = ingest(None if name == DEFAULT_GRAPH else name).store.index()
    if not index.has("pointers"):
        raise DataError(
            f"The graph named {name!r} was edited, and wngraph.nltk needs it as published. Keep "
            f"it under another name, and then run: wngraph ingest {name} --replace"
        )
    return index
