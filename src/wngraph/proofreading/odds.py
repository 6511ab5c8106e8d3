"""The default detector: the odds that a noun was typed for one of its spelling variations.

A logistic model weighs the two words' frequencies, their immediate neighbours, their other uses
in the text, and how walk relates each to the words around. Walks are slow, so a first model
without them picks the suspects.
"""

import math
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Floats, Ints
from wngraph.proofreading.nouns import Noun, Nouns, function_words
from wngraph.proofreading.relations import Alarm, Relations, Verdict
from wngraph.proofreading.text import SCOPES, Section
from wngraph.proofreading.thresholds import fitted
from wngraph.proofreading.usage import attraction, frequency
from wngraph.stores.base import Store
from wngraph.terms.options import checked

THRESHOLD = 0.6  # at one half, Brown has about one false alarm in 1,000 words
LEAST_SUSPICION = -6.0  # log odds without walk, from which walk can still make an alarm
WINDOW = 20  # content words on each side
_TYPICAL_SCORE = 0.35  # counted as one more neighbour, so that a short text says little
_REMEMBERED_PHRASES = 4096

USAGE = (
    *("slip", "typed frequency", "typed before", "typed after"),
    *("meant frequency", "meant before", "meant after", "typed uses", "meant uses"),
)
MEANING = ("typed relatedness", "meant relatedness")


class Guess(NamedTuple):
    """That the noun at this place was typed for another."""

    place: int
    typed: Noun
    meant: Noun
    repeat: int  # the nearest place in scope where the meant noun is used, or -1


class OddsDetector:
    def __init__(
        self, store: Store, scope: str, threshold: float | None, workers: int | None
    ) -> None:
        self.store, self.scope, self.workers = store, scope, workers
        self.threshold = THRESHOLD if threshold is None else threshold
        self.nouns = Nouns.of(store)
        self._slip = cache(self._chance_of_slip)
        self._in_phrase = lru_cache(_REMEMBERED_PHRASES)(self._phrase_figures)

    @cached_property
    def relations(self) -> Relations:
        """Made only once there is a suspect: walk has to load the whole graph."""
        return Relations(self.store, "walk_related", checked({"workers": self.workers}))

    def judge(self, section: Section) -> Verdict:
        guesses, usage = self.suspects(section, fitted()["suspicion"])
        if not guesses:
            return Verdict([], [])
        meaning, closest = self.meaning(section, guesses)
        evidence, weights = np.hstack([usage, meaning]), fitted()["detection"]
        chances = 1 / (1 + np.exp(-log_odds(evidence, weights)))
        alarms = {}
        for row in np.argsort(chances, kind="stable"):  # the best guess for a place comes last
            if chances[row] >= self.threshold and closest[row] >= 0:
                guess, facts = guesses[row], dict(zip(USAGE + MEANING, evidence[row], strict=True))
                support = _support(section, guess, int(closest[row]), facts, weights)
                alarms[guess.place] = Alarm(
                    guess.place, guess.meant.word, support, float(chances[row])
                )
        return Verdict(sorted({guess.place for guess in guesses}), sorted(alarms.values()))

    def suspects(self, section: Section, weights: dict[str, float]) -> tuple[list[Guess], Floats]:
        guesses, usage = self.usage(section)
        rows = np.flatnonzero(log_odds(usage, weights) > LEAST_SUSPICION)
        return [guesses[row] for row in rows], usage[rows]

    def usage(self, section: Section) -> tuple[list[Guess], Floats]:
        """A guess for each variation of each noun, and its figures for USAGE."""
        words, paragraphs, reach = section.words, section.paragraphs.tolist(), SCOPES[self.scope]
        read, joined = list(map(self.nouns.read, words)), [*section.joined.tolist(), False]
        places: dict[str, list[int]] = {}
        for place, noun in enumerate(read):
            if noun:
                places.setdefault(noun.lemma, []).append(place)
        guesses, rows = [], []
        for place in np.flatnonzero(section.checked).tolist():
            if not (typed := read[place]):
                continue
            before = words[place - 1] if joined[place] else None
            after = words[place + 1] if joined[place + 1] else None
            typed_uses = math.log(len(places[typed.lemma]))
            for meant, figures in self._in_phrase(before, typed, after):
                uses = places.get(meant.lemma, [])
                if uses:
                    uses = [i for i in uses if abs(paragraphs[i] - paragraphs[place]) <= reach]
                repeat = min(uses, key=lambda i: abs(i - place)) if uses else -1
                guesses.append(Guess(place, typed, meant, repeat))
                rows.append((*figures, typed_uses, math.log(len(uses) + 1)))
        return guesses, np.array(rows, float).reshape(-1, len(USAGE))

    def meaning(self, section: Section, guesses: list[Guess]) -> tuple[Floats, Ints]:
        """Each guess's figures for MEANING, and the place of the word closest to the meant noun."""
        relations = self.relations
        numbers = {
            word: i for i, word in enumerate(dict.fromkeys(filter(_is_content, section.words)))
        }
        terms = relations.resolve(list(numbers))
        column_at = np.array([numbers.get(word, -1) for word in section.words])
        content = np.flatnonzero((column_at >= 0) & terms.found[column_at])
        here = np.array([guess.place for guess in guesses])[:, None]
        steps = np.r_[-WINDOW:0, 1 : WINDOW + 1]
        ranks = np.searchsorted(content, here) + steps
        around = content[ranks.clip(0, len(content) - 1)]

        # The two nouns' own uses have been counted already.
        lemmas = np.array([noun and noun.lemma for noun in map(self.nouns.read, section.words)])
        counted = (ranks >= 0) & (ranks < len(content))
        counted &= abs(section.paragraphs[around] - section.paragraphs[here]) <= SCOPES[self.scope]
        counted &= lemmas[around] != lemmas[here]
        counted &= lemmas[around] != [[guess.meant.lemma] for guess in guesses]

        pairs = [(guess.typed.word, guess.meant.word) for guess in guesses]
        row_words, rows = np.unique(np.transpose(pairs), return_inverse=True)
        rows, columns = np.broadcast_arrays(rows.reshape(2, -1, 1), column_at[around])
        wanted = np.zeros((len(row_words), len(terms)), bool)
        wanted[rows[:, counted], columns[:, counted]] = True
        scores = relations.closeness(relations.resolve(row_words.tolist()), terms, wanted)

        # A score is the fourth root of a cosine, and it is cosines that are averaged.
        weights = counted / abs(steps)
        cosines = scores[rows, columns].clip(0) ** 4 * counted
        means = ((cosines * weights).sum(axis=2) + _TYPICAL_SCORE**4) / (weights.sum(axis=1) + 1)
        closest = around[np.arange(len(guesses)), cosines[1].argmax(axis=1)]
        return means.T**0.25, np.where(counted.any(axis=1), closest, -1)

    def _phrase_figures(
        self, before: str | None, typed: Noun, after: str | None
    ) -> list[tuple[Noun, list[float]]]:
        """Each variation, with those figures for USAGE that three words decide."""

        def figures(word: str) -> list[float]:
            return [
                math.log(frequency(word)),
                attraction(before, word) if before else 0.0,
                attraction(word, after) if after else 0.0,
            ]

        own = figures(typed.word)
        return [
            (meant, [math.log(self._slip(meant, typed)), *own, *figures(meant.word)])
            for meant in self.nouns.variations(typed)
        ]

    def _chance_of_slip(self, meant: Noun, typed: Noun) -> float:
        """That an error in one noun gives the other: half drawn evenly, half by frequency."""
        shares = {
            noun.word: frequency(noun.word) for noun in (*self.nouns.variations(meant), typed)
        }
        return (1 / len(shares) + shares[typed.word] / sum(shares.values())) / 2


def log_odds(evidence: Floats, weights: dict[str, float]) -> Floats:
    names = (USAGE + MEANING)[: evidence.shape[1]]
    return evidence @ [weights[name] for name in names] + weights["intercept"]


def _is_content(word: str) -> bool:
    return len(word) > 2 and word not in function_words()


def _support(
    section: Section, guess: Guess, closest: int, facts: dict[str, float], weights: dict[str, float]
) -> int:
    """The place of the content word that does most for the meant noun."""
    gain = facts["meant relatedness"] - _TYPICAL_SCORE
    gains = {closest: weights["meant relatedness"] * gain}
    for name, place in [
        ("meant uses", guess.repeat),
        ("meant before", guess.place - 1),
        ("meant after", guess.place + 1),
    ]:
        if facts[name] > 0 and _is_content(section.words[place]):
            gains[place] = gains.get(place, 0) + weights[name] * facts[name]
    return max(gains, key=gains.__getitem__)
