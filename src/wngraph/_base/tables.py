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


@dataclass
class Tables:
    info: Info
    synsets: list[SynsetRow] = field(default_factory=list)
    senses: list[SenseRow] = field(default_factory=list)
    links: list[LinkRow] = field(default_factory=list)
    inflections: list[InflectionRow] = field(default_factory=list)
