"""Files of word vectors: word2vec, GloVe, fastText and PARAGRAM."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Ints
from wngraph._base.home import atomic_write
from wngraph._base.records import word_key
from wngraph.errors import InputError, require
from wngraph.files import is_number, read_table
from wngraph.files.columns import TERM
from wngraph.files.header import TERM_NAME
from wngraph.files.text import decoded, label_of, open_bytes

_FASTTEXT = (793712314).to_bytes(4, "little")
_REFUSED = {
    b"PK\x03\x04": "a zip of several files. Unpack it, and name the file of vectors inside",
    b"\x93NUMPY": "a NumPy array, which has no words. Save the vectors in word2vec format",
    b"\x80": "a pickle, which could run any code if it were opened. If you trust it, load it "
    "with gensim and call save_word2vec_format",
}
_SIZES = re.compile(r"\d+[ \t]+(\d+)[ \t\r]*$", re.MULTILINE)  # word2vec's first line
_WORD = re.compile(r" *([^\t]+?)[ \t]+(?=[-+]?\.?\d)")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


class Vectors:
    """Words, and a float32 row of ``table`` for each. The first of a repeated word counts."""

    def __init__(self, words: list[str], table: Array, subwords: Any = None) -> None:
        self.words, self.table = words, table
        self.subwords = subwords  # fastText's model, which makes a vector for any word

    def rows(self, words: Sequence[str]) -> Ints:
        """Each word's row, or -1: as typed, else in lower case, else in the file's first case."""
        exact, loose = self._spellings

        def row(word: str) -> int:
            key = word_key(word)
            return exact.get("_".join(word.split()), exact.get(key, loose.get(key, -1)))

        return np.fromiter(map(row, words), np.int64, len(words))

    @cached_property
    def _spellings(self) -> tuple[dict[str, int], dict[str, int]]:
        exact: dict[str, int] = {}
        loose: dict[str, int] = {}
        for row, word in enumerate(self.words):
            exact.setdefault(word, row)
            if (key := word_key(word)) != word:
                loose.setdefault(key, row)
        return exact, loose


def read_vectors(source: Any) -> Vectors:
    """Read a file in the format that its content shows, or take gensim's KeyedVectors."""
    if hasattr(source, "index_to_key"):
        vectors, label = _from_gensim(source), "vectors="
    elif isinstance(source, str | os.PathLike):
        vectors, label = _read_file(Path(source)), label_of(Path(source))
    else:
        raise InputError(f"vectors= is a path or KeyedVectors, not {type(source).__name__}.")
    if not (vectors.table.size and any(vectors.words)):
        raise InputError(f"{label} holds no vectors.")
    if len(broken := np.flatnonzero(~np.isfinite(vectors.table.sum(axis=1)))):
        raise InputError(f"{label}: the vector of {vectors.words[broken[0]]!r} is not finite.")
    return vectors


def write_vectors(vectors: Vectors, path: Path) -> None:
    """Write word2vec's format: binary for .bin, else text. A last suffix of .gz packs it."""
    keyed = require("gensim.models", "vectors").KeyedVectors(vectors.table.shape[1])
    keyed.add_vectors([word.replace(" ", "_") for word in vectors.words], vectors.table)
    with atomic_write(path) as scratch:
        binary = path.name.lower().removesuffix(".gz").endswith(".bin")
        keyed.save_word2vec_format(str(scratch.absolute()), binary=binary)


def _read_file(path: Path) -> Vectors:
    with open_bytes(path) as stream:
        head = stream.peek()[: 1 << 16]
        for start, kind in _REFUSED.items():
            if head.startswith(start):
                raise InputError(f"{label_of(path)} is {kind}.")
        has_sizes = _SIZES.match(head.decode("latin-1"))
        if head.startswith(_FASTTEXT) or (
            has_sizes and len(_CONTROL.findall(head)) > len(head) / 100
        ):
            return _read_binary(path, is_fasttext=not has_sizes)
        # These formats are UTF-8, with a few broken words that must not cost us the rest.
        # Only a copy saved as UTF-16 has zero bytes.
        try:
            with decoded(stream, label_of(path), None if 0 in head else "utf-8", "replace") as text:
                vectors = _read_text(text, label_of(path))
        except InputError:
            if has_sizes or not (found := _read_csv(path)):
                raise
            vectors = found
    words, table = vectors.words, vectors.table
    if all(len(word) > 2 and word[0] == word[-1] == '"' for word in words):  # as R writes them
        words = [word[1:-1] for word in words]
    # Columns headed 0, 1, 2 and so on, or word, 1, 2, 3, read like one more vector.
    if words and table.shape[1] > 2 and (np.diff(table[0]) == 1).all():
        is_named = re.fullmatch(f"{TERM_NAME}s?|token|", words[0].lower())
        if table[0, 0] == 0 or (table[0, 0] == 1 and is_named):
            return Vectors(words[1:], table[1:])
    return Vectors(words, table)


def _read_csv(path: Path) -> Vectors | None:
    """A table of words and their numbers, as R and pandas write, or None if it is no such table."""
    words, rows = [], []
    with read_table(path) as table:
        layout = table.layout
        if len(layout.names) < 3:
            return None
        word = layout.pick(TERM._replace(remedy="Head the right one 'word'"), taken=layout.index)
        others = {word, *layout.named("id|index|rank|count|freq(uency)?"), *layout.index}
        numbers = [i for i, cells in enumerate(layout.sample) if any(map(is_number, cells))]
        layout.roles = {"word": [word], "vector": [i for i in numbers if i not in others]}
        if len(layout.roles["vector"]) < 2:
            return None
        for line, (text, *cells) in table.rows("word", "vector"):
            words.append(text)
            try:
                rows.append(np.array([cell.replace(",", ".") for cell in cells], np.float32))
            except ValueError as error:
                raise InputError(f"{table.place(line)}: {error}.") from None
    return Vectors(words, np.stack(rows))


def _read_binary(path: Path, is_fasttext: bool) -> Vectors:
    gensim = require("gensim.models", "vectors")
    name = str(path.expanduser().absolute())  # gensim would fetch a name that looks like an address
    try:
        if is_fasttext:
            return _from_gensim(gensim.fasttext.load_facebook_vectors(name))
        load = gensim.KeyedVectors.load_word2vec_format
        return _from_gensim(load(name, binary=True, unicode_errors="replace"))
    except Exception as error:  # gensim meets damage with errors of many kinds
        kind = "fastText" if is_fasttext else "binary word2vec"
        cause = str(error)[:200] or type(error).__name__
        raise InputError(f"Cannot read {label_of(path)} as a {kind} file: {cause}") from error


def _from_gensim(keyed: Any) -> Vectors:
    words = [str(word) for word in keyed.index_to_key if word is not None]
    subwords = keyed if getattr(keyed, "bucket", 0) else None
    return Vectors(words, np.asarray(keyed.vectors[: len(words)], np.float32), subwords)


def _read_text(lines: Iterable[str], label: str) -> Vectors:
    """A word and its numbers on each line. NumPy reads them several times faster than gensim."""
    words: list[str] = []
    number, line, width = 0, "", 0

    def numbers() -> Iterator[str]:
        nonlocal number, line, width
        has_sizes, longer = False, 0
        for number, line in enumerate(lines, 1):  # noqa: B007 (for the message)
            if not words and not width and (sizes := _SIZES.match(line)):
                width, has_sizes = int(sizes[1]), True  # not the count, which `head` leaves wrong
            elif match := _WORD.match(line):
                word, rest = match[1], line[match.end() :].strip()
                width = width or len(rest.split())
                if has_sizes and rest.count(" ") + rest.count("\t") >= width:
                    word = line.rsplit(None, width)[0].strip()  # it may end in a number
                    rest, longer = line.lstrip()[len(word) :], longer + (word != match[1])
                if not words and len(rest.split()) != width:
                    raise ValueError
                words.append(word)
                yield rest
            elif line.strip():
                raise ValueError
        if longer > len(words) / 2:  # then it is the first line that is wrong
            raise ValueError

    try:
        rows = numbers()
        if (first := next(rows, None)) is None:
            return Vectors([], np.empty((0, 0), np.float32))
        return Vectors(words, np.loadtxt(chain([first], rows), np.float32, comments=None, ndmin=2))
    except InputError:
        raise
    except ValueError:
        raise InputError(
            f"{label}, line {number}: expected a word and {width or 'its'} numbers, parted by "
            f"spaces or tabs, but found {line.strip()[:40]!r}. The formats read are word2vec, "
            "GloVe, fastText, PARAGRAM and CSV."
        ) from None
