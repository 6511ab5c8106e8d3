"""The plain tables that every reader yields and both stores are built from."""

from dataclasses import dataclass, field
from typing import NamedTuple

from wngraph._base.records import Info


class SynsetRow(NamedTuple):
    id: str
    name: str
    pos: str  # n, v, a, s or r; a taxonomy's concepts are all n
    lemmas: tuple[str, ...]  # as written, for display
    definition: str = ""
    examples: tuple[str, ...] = ()
    own_count: float = 0.0  # corpus tokens of this synset alone, unsmoothed
    place: str = ""  # where the source says so, for messages: "animals.csv, line 7"
    supersense: str = ""  # such as noun.animal
    frames: tuple[str, ...] = ()  # a verb's, such as "Somebody ----s something"


class SenseRow(NamedTuple):
    word: str  # spelled by records.word_key
    synset: str
    number: int = 1  # rank among the word's senses in one part of speech
    key: str = ""
    tag_count: int = 0


class LinkRow(NamedTuple):
    source: str
    type: str  # one of records.LINK_TYPES
    target: str
    source_lemma: str = ""  # both are set for a link between two lemmas
    target_lemma: str = ""
    instance: bool = False
    place: str = ""


class InflectionRow(NamedTuple):
    """An irregular form, such as geese for goose."""

    form: str
    pos: str
    base: str


class Entry(NamedTuple):
    """A synset as Princeton's files write it, which ``wngraph.nltk`` must give back exactly.

    Lemmas are numbered from 1, and 0 stands for the whole synset.
    """

    markers: tuple[str, ...]  # for each lemma, like the next two: "(p)", or ""
    lex_ids: list[int]
    counts: list[int]  # from cntlist.rev
    pointers: list[tuple[str, str, int, int]]  # symbol, target's id, lemma here, lemma there
    frames: list[tuple[int, int]]  # frame number and lemma
    gloss: str


@dataclass
class Tables:
    info: Info
    synsets: list[SynsetRow] = field(default_factory=list)
    senses: list[SenseRow] = field(default_factory=list)
    links: list[LinkRow] = field(default_factory=list)
    inflections: list[InflectionRow] = field(default_factory=list)
    # Only Princeton's format has these two.
    entries: dict[str, Entry] = field(default_factory=dict)  # by id
    exception_lines: list[str] = field(default_factory=list)  # each after its part of speech
