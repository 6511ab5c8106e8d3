"""Columns of text that can be read and searched straight from a memory map."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Array, Ints, ranges
from wngraph._base.jit import Kernel, jittable
from wngraph._base.prefetch import AHEAD, prefetch

_BYTE_COST = 0.3  # uncompiled microseconds


class Strings(NamedTuple):
    """UTF-8 texts, each ended by a zero byte, and a hash table if they are searchable."""

    data: Array
    starts: Ints
    slots: Ints  # 1 + a text's position, or 0 for an empty slot

    @classmethod
    def of(cls, texts: Sequence[str], *, searchable: bool = False) -> "Strings":
        data = _packed(texts)
        starts = np.append(0, np.flatnonzero(data == 0) + 1).astype(np.uint32)
        slots = np.zeros(1 << (2 * len(texts)).bit_length() if searchable else 0, np.uint32)
        if searchable:
            found = np.empty(len(texts), np.int32)
            _probe(_BYTE_COST * len(data), data, data, starts, slots, True, found)
        return cls(data, starts, slots)

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    def tolist(self) -> list[str]:
        return _unpacked(self.data)

    def take(self, positions: Ints) -> list[str]:
        first = self.starts[positions].astype(np.int64)
        return _unpacked(self.data[ranges(first, self.starts[positions + 1] - first)])

    def find(self, texts: Sequence[str], space: str = " ") -> Ints:
        """The first position of each text, or -1. ``space`` is how these strings spell one."""
        wanted, found = _packed(texts, space), np.empty(len(texts), np.int32)
        _probe(_BYTE_COST * len(wanted), wanted, self.data, self.starts, self.slots, False, found)
        return found


def _packed(texts: Sequence[str], space: str = " ") -> Array:
    joined = "\0".join(texts).replace(" ", space) + "\0" if len(texts) else ""
    data = np.frombuffer(bytearray(joined, "utf-8", "surrogatepass"), np.uint8)
    if len(data) - np.count_nonzero(data) != len(texts):
        return _packed([text.replace("\0", "\N{REPLACEMENT CHARACTER}") for text in texts], space)
    return data


def _unpacked(data: Array) -> list[str]:
    return data.tobytes().decode("utf-8", "surrogatepass").split("\0")[:-1]


@jittable
def _same_text(one: Array, i: int, other: Array, j: int) -> bool:
    while one[i] == other[j] and one[i] != 0:
        i += 1
        j += 1
    return one[i] == other[j]


@Kernel
def _probe(
    wanted: Array, data: Array, starts: Ints, slots: Ints, insert: bool, found: Ints
) -> None:
    """Open addressing with the FNV-1a hash, which is part of the index format."""
    mask, end = len(slots) - 1, 0
    for i in range(len(found)):
        digest = 2166136261
        while wanted[end] != 0:
            digest = (digest ^ wanted[end]) * 16777619 & 0xFFFFFFFF
            end += 1
        end += 1
        found[i] = (digest ^ digest >> 15) & mask
    first = 0
    for i in range(len(found)):
        if i + 3 * AHEAD < len(found):  # each of these three needs the one before
            prefetch(slots, found[i + 3 * AHEAD])
            prefetch(starts, slots[found[i + 2 * AHEAD]])
            prefetch(data, starts[max(slots[found[i + AHEAD]] - 1, 0)])
        slot = found[i]
        while slots[slot] and not _same_text(wanted, first, data, starts[slots[slot] - 1]):
            slot = (slot + 1) & mask
        if insert and not slots[slot]:
            slots[slot] = i + 1
        found[i] = slots[slot] - 1
        while wanted[first] != 0:
            first += 1
        first += 1
