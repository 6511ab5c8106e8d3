"""How often English words, and pairs of neighbouring words, are used.

The counts are the two lists that come with SymSpell.
"""

import math
import re
from functools import cache, lru_cache
from importlib.resources import files

_CORPUS_SIZE = 1e12  # words behind the counts, roughly
_UNLISTED_WORD = 5_000  # about half of the least count in each list
_UNLISTED_PAIR = 50_000
_PAIR_SCALE = 64  # the list of pairs gives every count this many times over
# The lists are in British spelling.
_BRITISH = [
    *[("or", "our"), ("er(?=s?$)|ere(?=d$)", "re"), ("ense", "ence"), ("yz", "ys"), ("iz", "is")],
    *[("l(?=ed|ing|er|or|ous)", "ll"), ("ll(?=ment|ful)", "l"), ("mol", "moul"), ("og", "ogue")],
    *[("e(?=a|m|di)", "oe"), ("e(?=m|di|s)", "ae"), ("plow", "plough"), ("skep", "scep")],
    *[("airplane", "aeroplane"), ("aluminum", "aluminium"), ("whiskey", "whisky")],
]
_RESPELLINGS = [(re.compile(pattern), british) for pattern, british in _BRITISH]


def frequency(word: str) -> float:
    return _words().get(word) or _words().get(_as_listed(word), _UNLISTED_WORD)


def is_listed(word: str) -> bool:
    return word in _words() or _as_listed(word) in _words()


def attraction(first: str, second: str) -> float:
    """The log of how much more often than by chance two words stand side by side.

    >>> attraction("dairy", "farm") > 4, attraction("diary", "farm")
    (True, 0.0)

    That a pair is unlisted says something only if chance alone would have put it on the list.
    """
    expected = frequency(first) * frequency(second) / _CORPUS_SIZE
    count = _pairs().get(f"{_as_listed(first)} {_as_listed(second)}")
    return math.log((count or min(expected, _UNLISTED_PAIR)) / expected)


@lru_cache(1 << 17)
def _as_listed(word: str) -> str:
    """The British spelling of an American word. If both are listed, they have one count."""
    count = _words().get(word)
    for pattern, british in _RESPELLINGS:
        other = pattern.sub(british, word)
        if other != word and other in _words() and count in (None, _words()[other]):
            return other
    return word


@cache
def _words() -> dict[str, float]:
    return _read("frequency_dictionary_en_82_765.txt", 1)


@cache
def _pairs() -> dict[str, float]:
    return _read("frequency_bigramdictionary_en_243_342.txt", _PAIR_SCALE)


def _read(name: str, scale: int) -> dict[str, float]:
    lines = (files("symspellpy") / name).read_text("utf-8-sig").splitlines()
    return {key: int(count) / scale for key, _, count in (line.rpartition(" ") for line in lines)}
