"""Plain immutable values that describe a graph and its synsets."""

from dataclasses import dataclass, field

import numpy as np

from wngraph._base.arrays import Ints
from wngraph._base.princeton import supersense_of_key

# Synsets are numbered in this order of part of speech, then by id.
PARTS_OF_SPEECH = "nvar"
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
NO_POS = "x"  # the part of speech of a word that no wordnet has, such as "the"
# Each part of speech in words and letters, then as Universal, Penn and BNC tags.
_TAGS = {
    "n": "n nouns  noun propn  nn nns nnp nnps  subst nn0 nn1 nn2 np0",
    "v": "v verbs  verb  vb vbd vbg vbn vbp vbz  vbb vbi vdb vdd vdg vdi vdn vdz "
    "vhb vhd vhg vhi vhn vhz vvb vvd vvg vvi vvn vvz",
    "a": "a s j adjective adjectives  adj  jj jjr jjs  aj0 ajc ajs",
    "r": "r adverb adverbs  adv  rb rbr rbs  av0",
    NO_POS: "art article conjunction determiner infinitive-marker interj interjection modal number "
    "numeral prep preposition pronoun  "
    "adp aux cconj conj det intj num part pron prt punct sconj space sym x .  "
    "add afx cc cd dt ex fw hyph in ls md nfp pdt pos prp prp$ rp to uh wdt wp wp$ wrb xx _sp "
    ", : ( ) `` '' # $ -lrb- -rrb- -none-  "
    "at0 avp avq cjc cjs cjt crd dps dt0 dtq ex0 itj ord pni pnp pnq pnx prf pul pun puq pur "
    "stop to0 unc vm0 xx0 zz0",
}
_POS_OF_ANY_TAG = {tag: pos for pos, tags in _TAGS.items() for tag in tags.split()}

# Each link is stored once. Hyponym, meronym and domain member are these read backwards.
LINK_TYPES = (
    "HYPERNYM",  # child to parent, instances included
    "MEMBER_HOLONYM",  # member to group
    "PART_HOLONYM",  # part to whole
    "SUBSTANCE_HOLONYM",  # substance to what is made of it
    "ENTAILS",
    "CAUSES",
    "PERTAINYM",
    "PARTICIPLE",
    "TOPIC_DOMAIN",  # member to domain, like the next two
    "REGION_DOMAIN",
    "USAGE_DOMAIN",
    "ALSO_SEE",
    "ANTONYM",
    "SIMILAR_TO",
    "ATTRIBUTE",
    "VERB_GROUP",
    "DERIVATION",
)
HOLONYM_TYPES = ("MEMBER_HOLONYM", "PART_HOLONYM", "SUBSTANCE_HOLONYM")
# These mean the same in both directions, so their stored direction says nothing.
SYMMETRIC_LINK_TYPES = frozenset({"ANTONYM", "SIMILAR_TO", "ATTRIBUTE", "VERB_GROUP", "DERIVATION"})


@dataclass(frozen=True, slots=True)
class Synset:
    """One concept. ``id`` is its key; ``name`` is for reading."""

    id: str
    name: str
    pos: str  # n, v, a, r, or s for a satellite adjective
    lemmas: tuple[str, ...] = field(repr=False)
    definition: str = field(repr=False)
    examples: tuple[str, ...] = field(repr=False)
    depth: int = field(repr=False)  # nodes on the longest path from a top
    min_depth: int = field(repr=False)  # nodes on the shortest
    hyponym_count: int = field(repr=False)  # distinct synsets below
    leaf_count: int = field(repr=False)  # distinct leaves below
    frequency: float = field(repr=False)  # smoothed corpus count, with everything below
    ic: float = field(repr=False)  # the graph's default information content
    # A wordnet's synsets have these too. No score depends on them, and neither does equality.
    supersense: str = field(default="", repr=False, compare=False)  # such as noun.animal
    frames: tuple[str, ...] = field(default=(), repr=False, compare=False)  # a verb's
    keys: tuple[str, ...] = field(default=(), repr=False, compare=False)  # one for each lemma
    tag_counts: tuple[int, ...] = field(default=(), repr=False, compare=False)  # likewise

    def __post_init__(self) -> None:
        if self.keys and not self.supersense:  # a graph stored by 0.1.0 has it only in the keys
            object.__setattr__(self, "supersense", supersense_of_key(self.keys[0]))

    def key(self, lemma: str) -> str:
        """The sense key of one of the lemmas, in any letter case, or "" if it has none."""
        keys = zip(map(word_key, self.lemmas), self.keys, strict=False)
        return dict(keys).get(word_key(lemma), "")

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Info:
    """What a graph is. A reader sets the first group of fields, and annotation the rest."""

    title: str
    is_wordnet: bool = False  # it has parts of speech and more links than is-a
    version: str = ""  # Princeton's version, if the offsets in its ids are Princeton's
    language: str = ""  # "eng" turns on English morphology
    has_counts: bool = False  # its synsets carry corpus counts
    repairs: tuple[str, ...] = ()
    separate_trees: bool = False  # each tree is a hierarchy of its own, as GO's namespaces are

    default_ic: str = ""
    sizes: tuple[int, ...] = ()  # synsets of each of PARTS_OF_SPEECH
    heights: tuple[int, ...] = ()  # lch's M for each
    rooted: str = ""  # the parts of speech with several tops, and so a virtual root
    fingerprint: str = ""  # changes whenever the content does

    @property
    def size(self) -> int:
        return sum(self.sizes)

    def span(self, pos: str) -> range:
        """The numbers of the synsets of one part of speech."""
        place = PARTS_OF_SPEECH.index(pos)
        first = sum(self.sizes[:place])
        return range(first, first + self.sizes[place])

    def pos_places(self, numbers: Ints) -> Ints:
        """The place in PARTS_OF_SPEECH of each synset's part of speech."""
        places = np.zeros(len(numbers), np.uint8)
        for pos in PARTS_OF_SPEECH[1:]:
            places += numbers >= self.span(pos).start
        return places

    def __post_init__(self) -> None:
        for name in ("repairs", "sizes", "heights"):  # JSON and Neo4j give lists back
            object.__setattr__(self, name, tuple(getattr(self, name)))


def word_key(text: str) -> str:
    """The spelling under which a word is indexed: lower case, with ``_`` for spaces.

    >>> word_key("  Ice  Cream ")
    'ice_cream'
    """
    if not text.isascii():
        from unicodedata import normalize

        text = normalize("NFC", text).replace("’", "'")
    return "_".join(text.lower().split())


def pos_of_tag(tag: str) -> str | None:
    """One of n, v, a, r and NO_POS, or None if the text is no tag.

    Of the BNC's double tags, the first half is the likelier.

    >>> [pos_of_tag(tag) for tag in ("Noun", "VBZ", "AJ0-NN1", "DT", "dog")]
    ['n', 'v', 'a', 'x', None]
    """
    tag = tag.strip().lower()
    if len(tag) == 7 and tag[3] == "-" and tag[4:] in _POS_OF_ANY_TAG:
        tag = tag[:3]
    return _POS_OF_ANY_TAG.get(tag)
