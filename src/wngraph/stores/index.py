"""A whole graph as named arrays, and the single file that holds them.

The file is a line with the format version, a line of JSON that places each array, and then the
arrays themselves, little-endian and aligned so that they can be used straight from a memory map.
"""

import json
import mmap
import os
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from wngraph._base.arrays import Array, Ints, Ragged, starts_of
from wngraph._base.home import atomic_write
from wngraph._base.records import LINK_TYPES, Info, word_key
from wngraph.errors import DataError
from wngraph.stores.strings import Strings

FORMAT = 2  # it adds optional arrays and fields of Info to format 1, which is read as it is
_MAGIC = b"wngraph index, format "
_ALIGNMENT = 64
# Windows cannot replace or delete a mapped file, and an earlier Graph may still be open.
_MAPS_LOCK_FILES = os.name == "nt"
SEPARATOR = "\x1f"  # between a synset's lemmas, and between its examples

# Arrays with one number for each synset. pos is a letter's code, with s for a satellite.
COLUMNS = (
    "pos",
    "depth",
    "min_depth",
    "hyponym_count",
    "leaf_count",
    "own_count",
    "frequency",
    "ic_brown",
    "ic_seco",
    "ic_sanchez",
)


@dataclass(frozen=True, eq=False)
class Index:
    """Besides COLUMNS, an index holds these. Texts are read with ``strings``.

    ===================  =====================================================================
    for each synset      texts id, name, lemmas, definition, examples; ``ancestor_spans``
    for each ancestor    ``ancestor_nodes``, ``ancestor_costs`` (see ``engine.reach.Lists``)
    for each word        text word (sorted); ragged ``senses`` (its synsets); ragged
                         ``shortcut`` and ``shortcut_is_word`` (the word resolved as a term)
    for each sense       ``sense_number``, ``sense_tag_count``; text key
    for each link        ``link_source``, ``link_target``, ``link_instance``; texts source_lemma,
                         target_lemma; grouped by type, as ``link_starts`` says
    for each inflection  text inflection: part of speech, form and base, joined by SEPARATOR
    ===================  =====================================================================

    A wordnet's index has details too (see ``stores.details``), unless 0.1.0 made it: the texts
    supersense and frames for each synset, and the ragged ``lemma_senses``. One that was read from
    Princeton's format also has each synset's ``tables.Entry``:

    ===================  =====================================================================
    for each synset      text gloss, where it is irregular; ragged ``pointers``, ``frame_ids``
    for each lemma       ``lemma_lex_id``, ``lemma_count``; text lemma_marker
    for each pointer     ``pointer_symbol``, ``pointer_source``, ``pointer_target``
    for each frame       ``frame_lemma``
    for each exception   text exception
    ===================  =====================================================================
    """

    info: Info
    arrays: dict[str, Array]

    def __getitem__(self, name: str) -> Array:
        return self.arrays[name]

    def has(self, name: str) -> bool:
        """Whether there is an array, a text column or a ragged array of this name."""
        return name in self.arrays or f"{name}.starts" in self.arrays

    def strings(self, name: str) -> Strings:
        return Strings(*(self.arrays[f"{name}.{part}"] for part in Strings._fields))

    def ragged(self, name: str) -> Ragged:
        return Ragged(*(self.arrays[f"{name}.{part}"] for part in Ragged._fields))

    def put(self, name: str, parts: Strings | Ragged) -> None:
        self.arrays.update({f"{name}.{part}": array for part, array in parts._asdict().items()})

    def link_rows(self, link_type: str) -> slice:
        place = LINK_TYPES.index(link_type)
        return slice(*self["link_starts"][place : place + 2].tolist())

    def links(self, forward: tuple[str, ...], backward: tuple[str, ...] = ()) -> tuple[Ints, Ints]:
        """The two ends of every link of these types, turned round for the backward ones."""
        source, target = self["link_source"], self["link_target"]
        ends = [(source[rows], target[rows]) for rows in map(self.link_rows, forward)]
        ends += [(target[rows], source[rows]) for rows in map(self.link_rows, backward)]
        return np.concatenate([a for a, _ in ends]), np.concatenate([b for _, b in ends])

    def neighbours(self, forward: tuple[str, ...], backward: tuple[str, ...] = ()) -> Ragged:
        """For each synset, where such links lead. Links between lemmas can repeat a synset."""
        return Ragged.from_pairs(*self.links(forward, backward), self.info.size)

    def lemma_senses(self) -> Ragged:
        """For each synset, the place among all senses of each of its lemmas, or -1."""
        if self.has("lemma_senses"):
            return self.ragged("lemma_senses")
        texts = self.strings("lemmas").tolist()
        starts = starts_of(np.array([text.count(SEPARATOR) + bool(text) for text in texts]))
        lemmas = SEPARATOR.join(filter(None, texts)).split(SEPARATOR)[: starts[-1]]
        words = self.strings("word").find(list(map(word_key, lemmas)))
        senses, found = self.ragged("senses"), Ragged(starts, np.full(len(lemmas), -1, np.int32))
        tried = Ragged(senses.starts, np.arange(len(senses.values))).take(words)
        owners = tried.owners()
        is_own = senses.values[tried.values] == found.owners()[owners]
        found.values[owners[is_own]] = tried.values[is_own]
        return found

    def save(self, path: Path) -> None:
        layout, size = {}, 0
        for name, array in self.arrays.items():
            layout[name] = [array.dtype.str, array.shape, size]
            size += _aligned(array.nbytes)
        # Fields at their defaults are left out, so that 0.1.0 can share the data folder.
        blank = asdict(Info(""))
        info = {k: v for k, v in asdict(self.info).items() if k == "title" or v != blank[k]}
        header = json.dumps({"info": info, "size": size, "arrays": layout})
        head = b"%s%d\n%s\n" % (_MAGIC, FORMAT, header.encode())
        with atomic_write(path) as scratch, scratch.open("wb") as file:
            for block in chain([head], (array.tobytes() for array in self.arrays.values())):
                file.write(block.ljust(_aligned(len(block)), b"\0"))

    @classmethod
    def load(cls, path: Path) -> "Index":
        damaged = DataError(
            f"The index {path} is damaged or cut short. Ingest it again, with --replace."
        )
        with path.open("rb") as file:
            try:
                version = int(file.readline(64).removeprefix(_MAGIC))
                if version > FORMAT:
                    raise DataError(f"{path} has format {version}: upgrade wngraph to open it.")
                header = json.loads(file.readline())
            except ValueError:
                raise damaged from None
            base = _aligned(file.tell())
            memory: mmap.mmap | Array
            if _MAPS_LOCK_FILES:
                file.seek(0)
                memory = np.fromfile(file, np.uint8)
            else:  # copy-on-write, or Numba would compile each kernel again for read-only arrays
                memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
        if len(memory) != base + header["size"]:
            raise damaged
        arrays: dict[str, Array] = {
            name: np.ndarray(shape, dtype, memory, base + offset)
            for name, (dtype, shape, offset) in header["arrays"].items()
        }
        return cls(Info(**header["info"]), arrays)


def _aligned(size: int) -> int:
    return -(-size // _ALIGNMENT) * _ALIGNMENT
