"""Word counts, and how they are shared out among synsets to make information content."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from wngraph._base.arrays import Floats
from wngraph._base.corpora import stop_words
from wngraph._base.home import say
from wngraph.errors import InputError
from wngraph.files import open_text
from wngraph.files.counts import read_counts
from wngraph.stores.base import Store
from wngraph.terms.options import OptionFile
from wngraph.terms.parts_of_speech import part_of_speech
from wngraph.terms.resolved import resolve

_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_POSSESSIVE = re.compile(r"['’]s$")


class WordCounts:
    """How often words occur in your own data. Pass it as ``ic=``.

    Keys are terms, which count in every part of speech, or ``(term, pos)``.

    >>> WordCounts({"dog": 120, ("run", "v"): 45})
    <WordCounts: 2 words, 165 tokens>
    """

    def __init__(self, counts: Mapping[Any, float]) -> None:
        self.counts: dict[tuple[Any, str], float] = defaultdict(float)
        for key, count in counts.items():
            word, pos = key if isinstance(key, tuple) else (key, "")
            if not (isinstance(count, int | float | np.number) and 0 <= count < math.inf):
                raise InputError(f"The count of {word!r} must be a number from 0 up: {count!r}.")
            self.counts[word, part_of_speech(pos)] += count

    def __repr__(self) -> str:
        return f"<WordCounts: {len(self.counts):,} words, {sum(self.counts.values()):,.0f} tokens>"

    @classmethod
    def from_text(cls, text: str | Iterable[str]) -> "WordCounts":
        """Count single words in running text, or in each of its lines, less English stop words."""

        tokens: Counter[str] = Counter()
        for line in [text] if isinstance(text, str) else text:
            tokens.update(_WORD.findall(line.lower()))
        words: Counter[str] = Counter()
        for token, count in tokens.items():
            words[_POSSESSIVE.sub("", token)] += count
        return cls({word: count for word, count in words.items() if word not in stop_words()})

    @classmethod
    def from_table(cls, path: str | Path) -> "WordCounts":
        """Read a table with a column of words, one of counts, and perhaps one of word classes."""

        return cls(read_counts(path))


def as_word_counts(source: Any, store: Store | None = None) -> WordCounts:
    """WordCounts itself, or those of ``text:FILE`` or ``counts:FILE``."""
    if isinstance(source, WordCounts):
        return source
    if not isinstance(source, OptionFile):
        raise InputError(f"ic= takes a name, a file or WordCounts, not {source!r:.60}.")
    if source.kind == "counts":
        knows = (lambda terms: resolve(store, terms).senses.lists()) if store else None
        return WordCounts(read_counts(source.path, knows))
    with open_text(source.path) as lines:
        return WordCounts.from_text(lines)


def synset_counts(store: Store, words: WordCounts, *, quiet: bool = False) -> Floats:
    """Split each word's count evenly among its noun senses, and again among its verb senses."""
    senses = resolve(store, [word for word, _ in words.counts]).senses
    owners, places = senses.owners(), store.info.pos_places(senses.values)
    counts = np.fromiter(words.counts.values(), float)
    own, used = np.zeros(store.info.size), np.zeros(len(counts), bool)
    for place, pos in enumerate("nv"):
        counted = np.array([tag in ("", pos) for _, tag in words.counts], bool)
        chosen = (places == place) & counted[owners]
        shares = counts / np.bincount(owners[chosen], minlength=len(counts)).clip(1)
        own += np.bincount(senses.values[chosen], shares[owners[chosen]], store.info.size)
        used[owners[chosen]] = True
    # Adjectives and adverbs have no hierarchy, so their counts are not missed.
    missed = ~used & np.array([tag in ("n", "v") for _, tag in words.counts], bool)
    missed |= senses.lengths() == 0
    if own.any() and counts[missed].any() and not quiet:
        terms = [word for word, _ in words.counts]
        commonest = np.argsort(-counts * missed, kind="stable")[: min(5, missed.sum())]
        say(
            f"{counts[missed].sum():,.0f} of {counts.sum():,.0f} counts matched nothing in "
            f"{store.info.title}: {', '.join(repr(terms[row]) for row in commonest)}"
            f"{', ...' if missed.sum() > 5 else '.'}"
        )
    return own
