"""Puts malapropisms into a text."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wngraph.proofreading.nouns import Nouns
from wngraph.proofreading.text import Section
from wngraph.proofreading.usage import frequency

WORDS_FOR_AN_ERROR = 200
# How an error is chosen among a noun's variations. The paper's way gives mostly rare words.
DRAWS = ("even", "frequency")


class Planted(NamedTuple):
    section: Section
    intended: dict[int, str]  # the word that stood at each place that now has an error


def plant(section: Section, nouns: Nouns, draw: str, random: np.random.Generator) -> Planted:
    """Replace one word in 200, always a noun, by one of its spelling variations."""
    choices = {
        place: variations
        for place in np.flatnonzero(section.checked).tolist()
        if (noun := nouns.read(section.words[place])) and (variations := nouns.variations(noun))
    }
    count = min(len(section) // WORDS_FOR_AN_ERROR, len(choices))
    words, intended = list(section.words), {}
    for place in sorted(random.permutation(list(choices))[:count].tolist()):
        weights = np.array([1 if draw == "even" else frequency(v.word) for v in choices[place]])
        # One number a choice, so that both draws put their errors in the same places.
        chosen = np.searchsorted(weights.cumsum(), random.random() * weights.sum(), "right")
        intended[place], words[place] = words[place], choices[place][chosen].word
    return Planted(replace(section, words=words), intended)
