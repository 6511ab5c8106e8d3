"""The numbered lists of Princeton's format, from its manual pages lexnames(5) and wninput(5)."""

# The lexicographer files, also called supersenses, by number.
SUPERSENSES = (
    "adj.all", "adj.pert", "adv.all", "noun.Tops", "noun.act", "noun.animal", "noun.artifact",
    "noun.attribute", "noun.body", "noun.cognition", "noun.communication", "noun.event",
    "noun.feeling", "noun.food", "noun.group", "noun.location", "noun.motive", "noun.object",
    "noun.person", "noun.phenomenon", "noun.plant", "noun.possession", "noun.process",
    "noun.quantity", "noun.relation", "noun.shape", "noun.state", "noun.substance", "noun.time",
    "verb.body", "verb.change", "verb.cognition", "verb.communication", "verb.competition",
    "verb.consumption", "verb.contact", "verb.creation", "verb.emotion", "verb.motion",
    "verb.perception", "verb.possession", "verb.social", "verb.stative", "verb.weather", "adj.ppl",
)  # fmt: skip
_SUPERSENSE_OF_NUMBER = {f"{number:02}": name for number, name in enumerate(SUPERSENSES)}

VERB_FRAMES = {
    1: "Something ----s",
    2: "Somebody ----s",
    3: "It is ----ing",
    4: "Something is ----ing PP",
    5: "Something ----s something Adjective/Noun",
    6: "Something ----s Adjective/Noun",
    7: "Somebody ----s Adjective",
    8: "Somebody ----s something",
    9: "Somebody ----s somebody",
    10: "Something ----s somebody",
    11: "Something ----s something",
    12: "Something ----s to somebody",
    13: "Somebody ----s on something",
    14: "Somebody ----s somebody something",
    15: "Somebody ----s something to somebody",
    16: "Somebody ----s something from somebody",
    17: "Somebody ----s somebody with something",
    18: "Somebody ----s somebody of something",
    19: "Somebody ----s something on somebody",
    20: "Somebody ----s somebody PP",
    21: "Somebody ----s something PP",
    22: "Somebody ----s PP",
    23: "Somebody's (body part) ----s",
    24: "Somebody ----s somebody to INFINITIVE",
    25: "Somebody ----s somebody INFINITIVE",
    26: "Somebody ----s that CLAUSE",
    27: "Somebody ----s to somebody",
    28: "Somebody ----s to INFINITIVE",
    29: "Somebody ----s whether INFINITIVE",
    30: "Somebody ----s somebody into V-ing something",
    31: "Somebody ----s something with something",
    32: "Somebody ----s INFINITIVE",
    33: "Somebody ----s VERB-ing",
    34: "It ----s that CLAUSE",
    35: "Something ----s INFINITIVE",
    # Open English WordNet adds these.
    36: "Somebody ----s at something",
    37: "Somebody ----s for something",
    38: "Somebody ----s on somebody",
    39: "Somebody ----s out of somebody",
}

# An index stores a pointer's symbol as its place here, so new ones go at the end.
POINTER_SYMBOLS = (
    "@", "@i", "~", "~i", "#m", "#p", "#s", "%m", "%p", "%s", ";c", ";r", ";u", "-c", "-r", "-u",
    "*", ">", "\\", "<", "^", "!", "&", "=", "$", "+",
)  # fmt: skip

# The digit that stands for each part of speech in a sense key.
KEY_TYPES = {"n": "1", "v": "2", "a": "3", "r": "4", "s": "5"}


def supersense_of_key(key: str) -> str:
    """The supersense that a sense key names, or "".

    >>> supersense_of_key("dog%1:05:00::")
    'noun.animal'
    """
    return _SUPERSENSE_OF_NUMBER.get(key.rpartition("%")[2][2:4], "")
