"""Yang and Yin's bands of word frequency, polysemy and similarity intensity."""

from collections.abc import Callable, Iterator, Mapping
from math import inf
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Bools, Floats
from wngraph.evaluation.judgements import Judgements
from wngraph.files import read_table
from wngraph.stores.base import Store
from wngraph.terms.morphology import Lemma, lemmas_of

FACTORS = ("frequency", "polysemy", "intensity")
LEVELS = ("low", "medium", "high")  # the paper's; only these are tested against each other

# Both words of a pair lie within its band, ends included. The paper's counts of pairs show that
# its low band of nouns starts where the list does, and that its polysemy bands of nouns overlap.
_RANGES: dict[tuple[str, str], dict[str, tuple[float, float]]] = {
    ("frequency", "n"): {
        "rare": (0, 799),
        "low": (800, 3000),
        "medium": (3001, 10_000),
        "high": (10_001, inf),
    },
    ("frequency", "v"): {"low": (0, 1000), "medium": (1001, 5000), "high": (5001, inf)},
    ("polysemy", "n"): {"low": (1, 2), "medium": (2, 4), "high": (5, inf)},
    ("polysemy", "v"): {"low": (1, 3), "medium": (4, 8), "high": (9, inf)},
}
_BNC_CLASSES = {"n": "n", "v": "v", "a": "a", "adv": "r"}

Frequencies = Mapping[tuple[str, str], int]  # by lemma and part of speech


class Band(NamedTuple):
    factor: str
    level: str
    span: str
    rows: Bools


def read_frequencies(path: Path) -> Frequencies:
    """Kilgarriff's list of British National Corpus lemmas."""
    with read_table(path, header=True, separator=" ") as table:
        return {
            (word.lower(), _BNC_CLASSES[kind]): int(count)
            for _, (_, count, word, kind) in table.rows()
            if kind in _BNC_CLASSES
        }


def word_bands(store: Store, pairs: Judgements, frequencies: Frequencies | None) -> Iterator[Band]:
    """The bands of polysemy and, if there are counts, frequency. An unknown word is in none."""
    sizes: dict[str, Callable[[Lemma], int]] = {}
    if frequencies:
        sizes["frequency"] = lambda lemma: frequencies.get((lemma.text, lemma.pos), 0)
    sizes["polysemy"] = lambda lemma: len(lemma.synsets)
    words = list({*pairs.left, *pairs.right})
    # The first lemma of a part of speech is the word itself, if that is one.
    lemmas = {
        word: {lemma.pos: lemma for lemma in reversed(found)}.values()
        for word, found in zip(words, lemmas_of(store, words), strict=True)
    }
    for factor, size in sizes.items():
        values = np.full((2, len(pairs)), np.nan)
        for side, terms in enumerate((pairs.left, pairs.right)):
            for row, (word, pos) in enumerate(zip(terms, pairs.pos, strict=True)):
                if own := [size(lemma) for lemma in lemmas[word] if pos in ("", lemma.pos)]:
                    values[side, row] = sum(own)
        for level, (low, high) in _RANGES[factor, "v" if set(pairs.pos) == {"v"} else "n"].items():
            span = f"{low:,}+" if high == inf else f"{low:,}–{high:,}"
            yield Band(factor, level, span, (low <= values.min(0)) & (values.max(0) <= high))


def intensity_bands(pairs: Judgements) -> Iterator[Band]:
    """The rating scale, cut at 30% and 60%. A rating on a cut goes to the band above."""
    bottom, top = pairs.scale
    edges: Floats = (bottom + (top - bottom) * np.array([0, 0.3, 0.6, 1])).round(12)
    places = np.searchsorted(edges[1:3], pairs.human, "right")
    for place, level in enumerate(LEVELS):
        span = f"{edges[place]:.3g}–{edges[place + 1]:.3g}"
        yield Band("intensity", level, span, places == place)
