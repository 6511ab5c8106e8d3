"""Cuts a text into words, paragraphs and sections."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Bools, Ints
from wngraph.errors import InputError
from wngraph.files.text import Source, label_of, open_text
from wngraph.proofreading.usage import is_listed

# The paper's scopes, and how many paragraphs each reaches on either side.
SCOPES = {"1": 0, "3": 1, "5": 2, "max": 1_000_000}
# Longer ones are cut into equal parts, which keeps time in proportion to length.
LONGEST_PARAGRAPH = 250
LONGEST_SECTION = 3_000
MARKDOWN_SUFFIXES = {".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd"}

_DOCUMENT_SUFFIXES = {".doc", ".docx", ".odt", ".pages", ".pdf", ".epub"}
_LEAST_ENGLISH = 0.75  # the share of a paragraph's words that must be English
_SECTION_WEIGHT = 8  # a short paragraph is judged as if it had this many more of its section's
_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
_PARAGRAPH_END = re.compile(
    rf"{_LINE_END}[^\S\r\n]*{_LINE_END}|(?<=[.!?\"”]) *{_LINE_END}(?=\t| {{3}})|[\f\u2029]"
)
_CHUNK = re.compile(r"(?:[^\s—–\ufffc-]+|(?<!-)-(?!-))+|[—–\ufffc-]+")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_STYLING = "*_~>"
_OPENERS = "\"'“‘„«([¿¡" + _STYLING
_CLOSERS = "\"'”’»)].,;:!?…" + _STYLING
_ABBREVIATION = re.compile(r"[A-Z][a-z]{0,3}\.|(\w\.)+\w\.|vs?\.")


@dataclass(frozen=True)
class Section:
    """What the paper calls an article: a run of words that is checked on its own."""

    words: list[str]  # in lower case, less any 's
    starts: Ints  # in the whole text
    paragraphs: Ints  # counted from 0
    joined: Bools  # no punctuation parts it from the word before
    checked: Bools  # English, and neither a name nor part of a hyphenated word

    def __len__(self) -> int:
        return len(self.words)


class Prose(NamedTuple):
    sections: list[Section]
    words_in_language: int  # in paragraphs that are not English, and so are not checked


def read_file(source: Source, encoding: str | None = None) -> str:
    if Path(str(source)).suffix.lower() not in _DOCUMENT_SUFFIXES:
        with open_text(source, encoding) as stream:
            text = stream.read()
        if "\0" not in text and not text.startswith(("%PDF-", "{\\rtf")):
            return text
    raise InputError(f"{label_of(source)} is not plain text or Markdown. Save it as text.")


def is_markdown(source: Source) -> bool:
    return Path(str(source).lower().removesuffix(".gz")).suffix in MARKDOWN_SUFFIXES


def files_in(folder: Path) -> list[Path]:
    """The text and Markdown files at any depth, but for hidden ones."""
    found = [
        path
        for path in sorted(folder.rglob("*"))
        if (is_markdown(path) or path.suffix.lower() == ".txt")
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
    if not found:
        raise InputError(f"There is no .txt or .md file in {folder}.")
    return found


def parse(text: str, *, markdown: bool = False) -> Prose:
    if markdown:
        from wngraph.proofreading.markdown import paragraphs
    else:
        paragraphs = _plain_paragraphs  # type: ignore[assignment]
    pieces = [
        piece
        for start, paragraph in paragraphs(text)
        for piece in _equal_parts(list(_tokens(start, paragraph)))
    ]
    ends = np.cumsum([len(piece) for piece in pieces], dtype=int)
    if not pieces:
        return Prose([], 0)
    numbers = (ends - 1) * -(-ends[-1] // LONGEST_SECTION) // ends[-1]
    edges = [0, *(np.flatnonzero(np.diff(numbers)) + 1), len(pieces)]
    made = [_section(pieces[first:last]) for first, last in pairwise(edges)]
    return Prose([section for section, _ in made], sum(foreign for _, foreign in made))


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in re.finditer(_LINE_END, text))]


def as_typed(text: str, start: int) -> str:
    """The word that starts here, with its own capitals."""
    found = _WORD.match(text, start)
    assert found is not None
    return re.sub("['’][sS]$", "", found[0])


_PLAIN, _OPENING, _NAME, _PART = range(4)  # an opening word has a capital and starts a sentence
_Token = tuple[str, int, bool, int]  # word, start, joined, kind


class _Chunk(NamedTuple):
    """What stands between two spaces."""

    words: Sequence[tuple[str, int]]  # each with its offset. An address or a number has none
    kind: int
    open_left: bool  # no punctuation on that side
    open_right: bool
    ends_sentence: bool


def _plain_paragraphs(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for match in _PARAGRAPH_END.finditer(text):
        yield start, text[start : match.start()]
        start = match.end()
    yield start, text[start:]


def _tokens(start: int, paragraph: str) -> Iterator[_Token]:
    opening, joined, broken = True, False, False
    for match in _CHUNK.finditer(paragraph):
        text = match[0]
        if (chunk := _chunk(text)) is None:
            continue
        words, kind, open_left, open_right, ends_sentence = chunk
        if broken:  # by a hyphen at the end of a line
            kind = _PART
        elif kind == _NAME and opening:
            kind = _OPENING
        joined = joined and open_left
        for word, offset in words:
            yield word, start + match.start() + offset, joined, kind
            joined = True
        opening, joined = ends_sentence, open_right
        broken = text[-1] in "-\xad" and text[0].isalpha()


@lru_cache(1 << 16)
def _chunk(text: str) -> _Chunk | None:
    if not (bare := text.strip(_STYLING)):
        return None
    offset = len(text) - len(text.lstrip(_OPENERS))
    core = text[offset:].rstrip(_CLOSERS).replace("’", "'")
    ends_sentence = not _ABBREVIATION.fullmatch(bare) and any(
        mark in text[offset + len(core) :] for mark in ".!?"
    )
    parts = core.split("-")
    if not all(map(_WORD.fullmatch, parts)):
        return _Chunk((), _PART, False, False, ends_sentence)
    words = []
    for part in parts:
        words.append((part.lower().removesuffix("'s"), offset))
        offset += len(part) + 1
    if len(parts) > 1 or core[1:] != core[1:].lower():
        kind = _PART
    else:
        kind = _NAME if core[0].isupper() else _PLAIN
    open_right = bare[-1].isalpha() and not core.endswith("'s")
    return _Chunk(words, kind, bare[0].isalpha(), open_right, ends_sentence)


def _equal_parts(tokens: list[_Token]) -> Iterable[list[_Token]]:
    size = len(tokens)
    count = -(-size // LONGEST_PARAGRAPH)
    return (tokens[size * i // count : size * (i + 1) // count] for i in range(count))


def _section(pieces: list[list[_Token]]) -> tuple[Section, int]:
    """A section, and how many of its words are in foreign paragraphs."""
    words, *columns = zip(*(token for piece in pieces for token in piece), strict=True)
    starts, joined, kinds = map(np.array, columns)
    paragraphs = np.repeat(np.arange(len(pieces)), [len(piece) for piece in pieces])

    # An opening word is taken for a name if it is one elsewhere, or if a name follows it.
    names = {words[i] for i in np.flatnonzero(kinds == _NAME)}
    before_name = np.append((kinds[1:] == _NAME) & joined[1:], False)
    checked = kinds == _PLAIN
    for i in np.flatnonzero((kinds == _OPENING) & ~before_name):
        checked[i] = words[i] not in names

    english = checked & np.fromiter(map(is_listed, words), bool, len(words))
    overall = (english.sum() + 1) / (checked.sum() + 1)
    share = (np.bincount(paragraphs, english) + _SECTION_WEIGHT * overall) / (
        np.bincount(paragraphs, checked) + _SECTION_WEIGHT
    )
    foreign = (share < _LEAST_ENGLISH)[paragraphs]
    return Section(list(words), starts, paragraphs, joined, checked & ~foreign), int(foreign.sum())
