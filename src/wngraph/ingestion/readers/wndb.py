"""Reads a wordnet in Princeton's database format (WNDB), with NLTK's parser."""

import hashlib
import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError
from nltk.data import PathPointer

from wngraph._base.corpora import Folder
from wngraph._base.records import Info
from wngraph._base.tables import InflectionRow, LinkRow, SenseRow, SynsetRow, Tables
from wngraph.errors import SourceError
from wngraph.ingestion.check import break_cycles
from wngraph.ingestion.readers import Hints
from wngraph.ingestion.readers.archives import folder_with

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# The other pointers (~ ~i %m %p %s -c -r -u) are the inverses of these.
_LINK_TYPES = {
    "@": "HYPERNYM",
    "@i": "HYPERNYM",
    "#m": "MEMBER_HOLONYM",
    "#p": "PART_HOLONYM",
    "#s": "SUBSTANCE_HOLONYM",
    "*": "ENTAILS",
    ">": "CAUSES",
    "\\": "PERTAINYM",
    "<": "PARTICIPLE",
    ";c": "TOPIC_DOMAIN",
    ";r": "REGION_DOMAIN",
    ";u": "USAGE_DOMAIN",
    "^": "ALSO_SEE",
    "!": "ANTONYM",
    "&": "SIMILAR_TO",
    "=": "ATTRIBUTE",
    "$": "VERB_GROUP",
    "+": "DERIVATION",
}
# A release is known by its offsets, since other wordnets copy Princeton's header.
_RELEASES = {  # its title, Princeton's version, and the start of its ids
    "03a1ef2b": ("WordNet 3.0", "3.0", ""),
    "37fb6a61": ("WordNet 3.1", "3.1", "wn31-"),
    "a2aadc19": ("Open English WordNet 2021", "", "oewn2021-"),
}
_EXAMPLES_START = re.compile(r'(?:^|[;:,] *)"')
_PARSER_ERRORS = (
    WordNetError,
    ValueError,
    LookupError,
    StopIteration,
    AssertionError,
    RecursionError,
)


def read(path: Path, _hints: Hints) -> Tables:
    with folder_with(path, "data.noun") as folder:
        return read_wndb(folder, path.absolute().name)


def read_wndb(folder: Folder, title: str = "") -> Tables:
    """Read the folder that holds data.noun and the rest.

    WordNet 3.0's ids are bare offsets, such as 02084071-n. Any other wordnet's ids start with
    a mark of its own, so that no id finds a synset of another version.
    """
    reader = _Reader(folder)
    offsets = " ".join(f"{offset}{pos}" for pos, offset in sorted(reader.lines))
    digest = hashlib.sha256(offsets.encode()).hexdigest()[:8]
    title, version, prefix = _RELEASES.get(digest, (title or folder.name, "", f"wn{digest}-"))
    synsets = {place: reader.synset_from_pos_and_offset(*place) for place in reader.lines}
    ids = {place: f"{prefix}{place[1]:08}-{synset.pos()}" for place, synset in synsets.items()}
    tag_counts = reader.tag_counts()
    tables = Tables(Info(""), inflections=list(reader.inflections()))
    hyponym_claims = set()
    for place, synset in synsets.items():
        where, line = reader.lines[place]
        lemmas = tuple(synset.lemma_names())
        row = SynsetRow(ids[place], synset.name(), synset.pos(), lemmas, *_gloss(line), place=where)
        tables.synsets.append(row)
        for lemma in synset.lemmas():
            word, key = lemma.name().lower(), lemma.key()
            number = reader.sense_number(word, *place)
            tables.senses.append(SenseRow(word, row.id, number, key, tag_counts.get(key, 0)))
        for symbol, target, source_lemma, position in _pointers(synset):
            if target not in synsets or (position or 0) >= len(synsets[target].lemmas()):
                raise SourceError(f"{where}: a pointer leads to {target[1]:08}, which is missing.")
            if symbol in _LINK_TYPES:
                target_lemma = "" if position is None else synsets[target].lemma_names()[position]
                link = (row.id, _LINK_TYPES[symbol], ids[target], source_lemma, target_lemma)
                tables.links.append(LinkRow(*link, instance=symbol == "@i", place=where))
            elif symbol in ("~", "~i"):
                hyponym_claims.add((ids[target], row.id))
    repairs = _one_sided(tables, hyponym_claims) + break_cycles(tables)
    tables.info = Info(title, is_wordnet=True, version=version, language="eng", repairs=repairs)
    return tables


def _one_sided(tables: Tables, hyponym_claims: set[tuple[str, str]]) -> tuple[str, ...]:
    names = {row.id: row.name for row in tables.synsets}
    is_a = {(link.source, link.target) for link in tables.links if link.type == "HYPERNYM"}
    return tuple(
        f"ignored the hyponym pointer from {names[parent]} to {names[child]}, "
        "which no hypernym pointer confirms"
        for child, parent in sorted(hyponym_claims - is_a)
    )


def _gloss(line: str) -> tuple[str, tuple[str, ...]]:
    gloss = line.partition("|")[2].strip()
    end = match.start() if (match := _EXAMPLES_START.search(gloss)) else len(gloss)
    return gloss[:end].rstrip("; "), tuple(re.findall(r'"([^"]*)"', gloss[end:]))


def _pointers(synset: Any) -> Iterator[tuple[str, tuple[str, int], str, int | None]]:
    """Symbol, target, and for a pointer between lemmas, this lemma and the place of the other."""
    for symbol, targets in synset._pointers.items():
        for pos, offset in sorted(targets):
            yield symbol, (pos.replace("s", "a"), offset), "", None
    for (lemma, symbol), targets in synset._lemma_pointers.items():
        for pos, offset, position in targets:
            yield symbol, (pos.replace("s", "a"), offset), lemma, position


class _NoPath(PathPointer):  # type: ignore[misc]
    """NLTK's reader wants a root, though ours opens its own files."""

    open = file_size = join = None


class _StaysOpen(io.StringIO):
    def close(self) -> None:
        """After an error, its position tells which line NLTK was reading."""


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    """NLTK's parser, fed by line: it can then read any folder or zip, whatever its line ends."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._parsed: dict[tuple[str, int], Any] = {}
        self.lines: dict[tuple[str, int], tuple[str, str]] = {}
        for pos, suffix in _FILES.items():
            for where, line in self._rows(f"data.{suffix}"):
                if not line[:8].isdecimal():
                    raise SourceError(f"{where} is damaged: {line!r:.60}")
                if (place := (pos, int(line[:8]))) in self.lines:
                    raise SourceError(f"{where} repeats the offset {line[:8]}.")
                self.lines[place] = where, line
        try:
            with warnings.catch_warnings(action="ignore"):  # that we gave it no other languages
                super().__init__(_NoPath(), None)
        except SourceError:
            raise
        except _PARSER_ERRORS as error:
            file, stream = self._last
            number = stream.getvalue().count("\n", 0, max(0, stream.tell() - 1)) + 1
            raise SourceError(f"{file}, line {number} is damaged.") from error
        # No pointer need lead to the synsets that a file has lost by being cut short.
        for pos, suffix in _FILES.items():
            for where, line in self._rows(f"index.{suffix}"):
                for offset in self._lemma_pos_offset_map[line.split()[0]].get(pos, ()):
                    if (pos, offset) not in self.lines:
                        raise SourceError(f"{where} lists {offset:08}, which data.{suffix} lacks.")

    def map_wn(self, version: str = "") -> None:
        """NLTK would load a second wordnet here, to map its offsets."""

    def _load_exception_map(self) -> None:
        """NLTK would keep only the last line for each form. See ``inflections``."""

    def open(self, file: str) -> io.StringIO:
        if file == "lexnames":  # only their numbers are used
            return io.StringIO("".join(f"{i} unnamed 0\n" for i in range(100)))
        # NLTK passes over an indented line, but not a blank one.
        self._last = file, _StaysOpen(re.sub(r"(?m)^\n", " \n", self._text(file)))
        return self._last[1]

    def synset_from_pos_and_offset(self, pos: str, offset: int) -> Any:
        place = pos.replace("s", "a"), offset
        if place not in self._parsed:
            where, line = self.lines[place]
            try:
                # The gloss is split here, as NLTK's way drops what is quoted inside a definition.
                self._parsed[place] = self._synset_from_pos_and_line(pos, line.split("|")[0] + "|")
            except SourceError:
                raise
            except _PARSER_ERRORS as error:
                raise SourceError(f"{where} is damaged, or missing from the index.") from error
        return self._parsed[place]

    def sense_number(self, word: str, pos: str, offset: int) -> int:
        offsets = self._lemma_pos_offset_map[word].get(pos, [])
        return (offsets.index(offset) if offset in offsets else len(offsets)) + 1

    def tag_counts(self) -> dict[str, int]:
        """How often each sense key was tagged. Both files that tell end in that count."""
        rows = [*self._rows("index.sense")] or self._rows("cntlist.rev")
        fields = (line.split() for _, line in rows)
        return {row[0]: int(row[-1]) for row in fields if row[-1].isdecimal()}

    def inflections(self) -> Iterator[InflectionRow]:
        for pos, suffix in _FILES.items():
            for _, line in self._rows(f"{suffix}.exc"):
                form, *bases = line.split()
                yield from (InflectionRow(form, pos, base) for base in bases)

    def _rows(self, file: str) -> Iterator[tuple[str, str]]:
        """The lines of a file with their places, less the licence, which is indented."""
        for number, line in enumerate(self._text(file).split("\n"), 1):
            if line.strip() and not line.startswith(" "):
                yield f"{file}, line {number}", line

    def _text(self, file: str) -> str:
        if not (path := self._folder / file).is_file():
            if file.startswith("data.") or file.removeprefix("index.") in _FILES.values():
                raise SourceError(f"{self._folder} is not a whole wordnet: it lacks {file}.")
            return ""
        try:
            text = path.read_text("utf-8-sig")
        except UnicodeDecodeError as error:
            number = error.object.count(b"\n", 0, error.start) + 1
            raise SourceError(f"{file}, line {number} is not UTF-8 text.") from None
        if "\0" in text:
            number = text.count("\n", 0, text.index("\0")) + 1
            raise SourceError(f"{file}, line {number} is damaged: it has a NUL byte.")
        return text
