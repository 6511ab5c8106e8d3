"""Reads a wordnet in Princeton's database format, which its manual page wndb(5) describes."""

import hashlib
import re
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from wngraph._base.corpora import Folder
from wngraph._base.princeton import KEY_TYPES, SUPERSENSES, VERB_FRAMES
from wngraph._base.records import Info
from wngraph._base.tables import Entry, InflectionRow, LinkRow, SenseRow, SynsetRow, Tables
from wngraph.errors import SourceError
from wngraph.ingestion.check import break_cycles
from wngraph.ingestion.readers.archives import folder_with

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_FILE_POS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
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
_EXAMPLE = re.compile(r'"([^"]*)"')
_MARKED = re.compile(r"(.*?)(\([^()]*\))?")  # galore(ip) comes only after its noun
_HEX = {
    f"{number:0{width}{case}}": number for number in range(256) for width in (1, 2) for case in "xX"
}
_TWO_DIGITS = [f"{number:02}" for number in range(256)]  # quicker than formatting each time

Place = str  # an offset, and the part of speech of its file: 02084071n


class _Line(NamedTuple):
    """One line of a data file."""

    where: str
    pos: str
    file_number: int
    lemmas: tuple[str, ...]
    markers: tuple[str, ...]
    lex_ids: list[int]  # they tell apart a word's senses in one lexicographer file
    pointers: list[str]  # four fields to each: symbol, offset, part of speech, lemmas
    frames: list[tuple[int, int]]
    gloss: str


def read(path: Path, _hints: Any) -> Tables:
    with folder_with(path, "data.noun") as folder:
        return read_wndb(folder, path.absolute().name)


def read_wndb(folder: Folder, title: str = "") -> Tables:
    """Read the folder that holds data.noun and the rest.

    WordNet 3.0's ids are bare offsets, such as 02084071-n. Any other wordnet's ids start with
    a mark of its own, so that no id finds a synset of another version.
    """
    lines = _data_lines(folder)
    places = sorted(sorted(lines), key=itemgetter(8))
    offsets = " ".join([f"{int(place[:8])}{place[8]}" for place in places])
    digest = hashlib.sha256(offsets.encode()).hexdigest()[:8]
    title, version, prefix = _RELEASES.get(digest, (title or folder.name, "", f"wn{digest}-"))
    ids = {place: f"{prefix}{place[:8]}-{line.pos}" for place, line in lines.items()}
    tables = Tables(Info(""))
    _add_synsets(tables, folder, lines, ids)
    hyponym_claims = _add_links(tables, lines, ids)
    for pos, suffix in _FILES.items():
        for _, text in _rows(folder, f"{suffix}.exc"):
            form, *bases = text.split()
            tables.inflections += [InflectionRow(form, pos, base) for base in bases]
            tables.exception_lines.append(" ".join([pos, form, *bases]))
    repairs = _one_sided(tables, hyponym_claims) + break_cycles(tables)
    tables.info = Info(title, is_wordnet=True, version=version, language="eng", repairs=repairs)
    return tables


def _data_lines(folder: Folder) -> dict[Place, _Line]:
    lines = {}
    for pos, suffix in _FILES.items():
        for number, text in _rows(folder, f"data.{suffix}"):
            where = f"data.{suffix}, line {number}"
            if (place := text[:8] + pos) in lines:
                raise SourceError(f"{where} repeats the offset {text[:8]}.")
            try:
                lines[place] = _parsed(text, pos, where)
            except (ValueError, LookupError):
                raise SourceError(f"{where} is damaged: {text!r:.60}") from None
    return lines


def _parsed(text: str, file_pos: str, where: str) -> _Line:
    head, _, gloss = text.partition("|")
    fields = head.split()
    lemmas_end = 4 + 2 * _HEX[fields[3]]
    pointers_end = lemmas_end + 1 + 4 * int(fields[lemmas_end])
    lemmas = tuple(fields[4:lemmas_end:2])
    markers: tuple[str, ...] = ("",) * len(lemmas)
    if ")" in head:
        parts = [match.groups("") for text in lemmas if (match := _MARKED.fullmatch(text))]
        lemmas, markers = zip(*parts, strict=True)
    frames = []
    if len(fields) > pointers_end:  # a count, then "+ frame lemma" for each
        for at in range(pointers_end + 1, pointers_end + 1 + 3 * int(fields[pointers_end]), 3):
            frame, lemma = int(fields[at + 1]), _HEX[fields[at + 2]]
            if frame not in VERB_FRAMES or lemma > len(lemmas):
                raise ValueError
            frames.append((frame, lemma))
    is_whole = lemmas and lemmas_end < pointers_end <= len(fields)
    if not (is_whole and len(fields[0]) == 8 and _FILE_POS[fields[2]] == file_pos):
        raise ValueError
    if not (fields[0] + fields[1]).isdecimal():
        raise ValueError
    lex_ids = [_HEX[field] for field in fields[5:lemmas_end:2]]
    pointers = fields[lemmas_end + 1 : pointers_end]
    return _Line(
        where, fields[2], int(fields[1]), lemmas, markers, lex_ids, pointers, frames, gloss.strip()
    )


def _sense_order(folder: Folder, lines: dict[Place, _Line]) -> dict[str, dict[str, list[str]]]:
    """For each part of speech and word, the offsets of its synsets, commonest first."""
    order: dict[str, dict[str, list[str]]] = {}
    for pos, suffix in _FILES.items():
        words = order[pos] = {}
        for number, text in _rows(folder, f"index.{suffix}"):
            fields = text.split()
            try:
                offsets = words[fields[0]] = fields[6 + int(fields[3]) :]
                if not 0 < len(offsets) == int(fields[2]):
                    raise ValueError
            except (ValueError, LookupError):
                raise SourceError(f"index.{suffix}, line {number} is damaged.") from None
            # No pointer need lead to the synsets that a file has lost by being cut short.
            for offset in offsets:
                if offset + pos not in lines:
                    raise SourceError(
                        f"index.{suffix}, line {number} lists {offset}, which data.{suffix} lacks."
                    )
    return order


def _add_synsets(
    tables: Tables, folder: Folder, lines: dict[Place, _Line], ids: dict[Place, str]
) -> None:
    order = _sense_order(folder, lines)
    # The two files differ where cntlist.rev writes a marker into the key of a satellite.
    listed_counts = _tag_counts(folder, "cntlist.rev")
    has_index = (folder / "index.sense").is_file()
    tag_counts = _tag_counts(folder, "index.sense") if has_index else listed_counts
    file_names = [text.split()[1:2] for _, text in _rows(folder, "lexnames")]
    supersenses = dict(enumerate(map("".join, file_names) if file_names else SUPERSENSES))
    for place, line in lines.items():
        where, pos, file_number, lemmas, markers, lex_ids, _, frame_ids, gloss = line
        id_, offset, words = ids[place], place[:8], order[place[8]]
        key_type = f"%{KEY_TYPES[pos]}:{file_number:02}:"
        head = _head(line, lines) if pos == "s" else ":"
        counts = []
        for lemma, lex_id in zip(lemmas, lex_ids, strict=True):
            word = lemma.lower()
            key, offsets = f"{word}{key_type}{_TWO_DIGITS[lex_id]}:{head}", words.get(word, ())
            rank = (offsets.index(offset) if offset in offsets else len(offsets)) + 1
            tables.senses.append(SenseRow(word, id_, rank, key, tag_counts.get(key, 0)))
            counts.append(listed_counts.get(key, 0))
        definition, examples = _split_gloss(gloss)
        frames = tuple(VERB_FRAMES[n] for n in sorted(dict(frame_ids))) if frame_ids else ()
        name, supersense = _name(line, offset, words, lines), supersenses.get(file_number, "")
        tables.synsets.append(
            SynsetRow(id_, name, pos, lemmas, definition, examples, 0.0, where, supersense, frames)
        )
        tables.entries[id_] = Entry(markers, lex_ids, counts, [], frame_ids, gloss)


def _name(line: _Line, offset: str, words: dict[str, list[str]], lines: dict[Place, _Line]) -> str:
    """As in NLTK, a satellite is numbered among its word's satellites alone."""
    word = line.lemmas[0].lower()
    offsets = words.get(word, [])
    if offset not in offsets:
        raise SourceError(f"{line.where} is damaged, or missing from the index.")
    if line.pos == "s":
        offsets = [other for other in offsets if lines[other + "a"].pos == "s"]
    return f"{word}.{line.pos}.{offsets.index(offset) + 1:02}"


def _head(satellite: _Line, lines: dict[Place, _Line]) -> str:
    """The end of a satellite's sense keys, which names the adjective that it is similar to."""
    try:
        head = lines[satellite.pointers[satellite.pointers.index("&") + 1] + "a"]
    except (ValueError, LookupError):
        raise SourceError(f"{satellite.where}: the satellite has no head adjective.") from None
    return f"{head.lemmas[0].lower()}:{head.lex_ids[0]:02}"


def _add_links(
    tables: Tables, lines: dict[Place, _Line], ids: dict[Place, str]
) -> set[tuple[str, str]]:
    """Also return the child and the parent of each hyponym pointer."""
    hyponym_claims = set()
    for place, line in lines.items():
        id_, where, fields = ids[place], line.where, iter(line.pointers)
        pointers = tables.entries[id_].pointers
        for symbol, offset, pos, ends in zip(fields, fields, fields, fields, strict=True):
            try:
                target = ids[other := offset + _FILE_POS[pos]]
                first = second = 0
                source_lemma = target_lemma = ""
                if ends != "0000":
                    first, second = _HEX[ends[:2]], _HEX[ends[2:]]
                    source_lemma = line.lemmas[first - 1]
                    target_lemma = lines[other].lemmas[second - 1]
            except LookupError:
                raise SourceError(
                    f"{where}: a pointer leads to {offset}, which is missing."
                ) from None
            pointers.append((symbol, target, first, second))
            if link := _LINK_TYPES.get(symbol):
                tables.links.append(
                    LinkRow(id_, link, target, source_lemma, target_lemma, symbol == "@i", where)
                )
            elif symbol[0] == "~":
                hyponym_claims.add((target, id_))
    return hyponym_claims


def _one_sided(tables: Tables, hyponym_claims: set[tuple[str, str]]) -> tuple[str, ...]:
    names = {row.id: row.name for row in tables.synsets}
    is_a = {(link.source, link.target) for link in tables.links if link.type == "HYPERNYM"}
    return tuple(
        f"ignored the hyponym pointer from {names[parent]} to {names[child]}, "
        "which no hypernym pointer confirms"
        for child, parent in sorted(hyponym_claims - is_a)
    )


def _split_gloss(gloss: str) -> tuple[str, tuple[str, ...]]:
    """The definition, with whatever it quotes, and the examples."""
    if '"' in gloss and (match := _EXAMPLES_START.search(gloss)):
        return gloss[: match.start()].rstrip("; "), tuple(_EXAMPLE.findall(gloss, match.start()))
    return gloss.rstrip("; "), ()


def _tag_counts(folder: Folder, file: str) -> dict[str, int]:
    """How often each sense key was tagged, if ever. Both files that tell end in that count."""
    rows = [text.split() for text in _text(folder, file).split("\n") if text[-2:] != " 0"]
    return {row[0]: int(row[-1]) for row in rows if row and row[-1].isdecimal()}


def _rows(folder: Folder, file: str) -> Iterator[tuple[int, str]]:
    """The lines of a file with their numbers, less the licence, which is indented."""
    numbered = enumerate(_text(folder, file).split("\n"), 1)
    return (row for row in numbered if row[1][:1].strip())


def _text(folder: Folder, file: str) -> str:
    if not (path := folder / file).is_file():
        if file.startswith("data.") or file.removeprefix("index.") in _FILES.values():
            raise SourceError(f"{folder} is not a whole wordnet: it lacks {file}.")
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
