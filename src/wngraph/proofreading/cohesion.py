"""Budanitsky and Hirst's detector: a noun related to nothing nearby, with a variation that is."""

from collections import Counter
from dataclasses import replace

import numpy as np

from wngraph._base.arrays import Bools, Floats, Ints, Ragged
from wngraph.proofreading.nouns import Noun, Nouns
from wngraph.proofreading.relations import Alarm, Relations, Verdict
from wngraph.proofreading.text import SCOPES, Section
from wngraph.terms.resolved import Resolved


class CohesionDetector:
    def __init__(self, nouns: Nouns, relations: Relations, scope: str, threshold: float) -> None:
        self.nouns, self.relations, self.scope, self.threshold = nouns, relations, scope, threshold
        self.least = relations.sign * threshold
        self.reach = SCOPES[scope]

    def judge(self, section: Section) -> Verdict:
        read = list(map(self.nouns.read, section.words))
        uses = Counter(noun.lemma for noun in read if noun)
        candidates = {
            i: noun for i in np.flatnonzero(section.checked).tolist() if (noun := read[i])
        }
        lone = [i for i, noun in candidates.items() if uses[noun.lemma] == 1]
        if not lone:
            return Verdict([], [])

        # Each distinct noun is a column. Each candidate that does not recur is a row.
        column_of = {noun: i for i, noun in enumerate(dict.fromkeys(candidates.values()))}
        places = np.array(list(candidates))
        columns = np.array([column_of[noun] for noun in candidates.values()])
        own = columns[np.searchsorted(places, lone)]
        near = self._in_scope(section.paragraphs[places], columns)[section.paragraphs[lone]]
        near[np.arange(len(lone)), own] = False

        terms = self.relations.resolve([noun.term for noun in column_of])
        related = self.relations.closeness(terms[own], terms, near) >= self.least
        suspects = np.flatnonzero(~related.any(axis=1)).tolist()
        tried = [(row, v) for row in suspects for v in self.nouns.variations(candidates[lone[row]])]

        wanted = near[[row for row, _ in tried]]
        variations = self.relations.resolve([variation.term for _, variation in tried])
        closeness = self._to_kept_senses(variations, terms, wanted, own, related)
        closeness[wanted & _same_lemma([v for _, v in tried], list(column_of))] = np.inf

        best: dict[int, tuple[float, Noun, int]] = {}
        for (row, variation), scores in zip(tried, closeness, strict=True):
            score = scores[column := scores.argmax()]
            if score >= self.least and (row not in best or score > best[row][0]):
                best[row] = score, variation, column
        alarms = []
        for row, (score, variation, column) in best.items():
            place, supports = lone[row], places[columns == column]
            apart = abs(section.paragraphs[supports] - section.paragraphs[place])
            support = int(supports[np.lexsort((abs(supports - place), apart))[0]])
            if score == np.inf:
                score = self.relations.sign * self.relations.job.scorer.one(*[terms[column]] * 2)
            alarms.append(Alarm(place, variation.word, support, float(self.relations.sign * score)))
        return Verdict([lone[row] for row in suspects], alarms)

    def _in_scope(self, paragraphs: Ints, columns: Ints) -> Bools:
        """For each paragraph, the nouns that are within reach of it."""
        count = paragraphs[-1] + 1
        seen = np.zeros((count + 1, columns.max() + 1), np.int16)
        seen[paragraphs + 1, columns] = 1
        seen = seen.cumsum(axis=0, dtype=np.int16)
        here = np.arange(count)
        first, last = np.maximum(here - self.reach, 0), np.minimum(here + self.reach + 1, count)
        return seen[last] > seen[first]

    def _to_kept_senses(
        self, variations: Resolved, terms: Resolved, wanted: Bools, own: Ints, related: Bools
    ) -> Floats:
        """Score variations against nouns that keep only the senses that got them accepted.

        Dropping senses cannot relate two words, so only those related before it are looked at.
        """
        closeness = self.relations.closeness(variations, terms, wanted)
        hits = closeness >= self.least
        rows = np.flatnonzero(related.any(axis=1) & hits[:, own].any(axis=0))
        accepted = terms[own[rows]]
        owners = accepted.senses.owners()
        senses = replace(accepted[owners], senses=Ragged.singles(accepted.senses.values))
        scores = self.relations.closeness(senses, terms, related[rows[owners]])
        kept = scores.max(axis=1) >= self.least
        # A measure that pools a word's senses may relate the word by none of them alone.
        kept |= (np.bincount(owners, kept, len(rows)) == 0)[owners]
        closeness[:, own[rows]] = self.relations.closeness(
            variations, accepted.keep(kept), hits[:, own[rows]]
        )
        return closeness


def _same_lemma(rows: list[Noun], columns: list[Noun]) -> Bools:
    codes: dict[str, int] = {}
    a, b = ([codes.setdefault(noun.lemma, len(codes)) for noun in side] for side in (rows, columns))
    return np.equal.outer(a, b)
