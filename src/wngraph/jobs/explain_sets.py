"""Each member's best match, behind the score of two sets."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from wngraph.engine.alignment import Alignment
from wngraph.engine.sets import BestMatches
from wngraph.jobs.compare import synset_ids, synset_names
from wngraph.jobs.drawing.layout import INK, Picture, Text
from wngraph.jobs.drawing.parts import short
from wngraph.jobs.drawing.text import as_text
from wngraph.jobs.explain import Explanation, ic_source
from wngraph.jobs.sets import SetJob
from wngraph.terms.options import LEFT, RIGHT
from wngraph.terms.sets import Sets

__all__ = ["MemberMatch", "SetExplanation"]

_MARGIN, _LINE, _LETTER = 20, 18, 8  # pixels


class MemberMatch(NamedTuple):
    """A member of set a or b, and the member of the other set that it scores best with."""

    side: str
    member: str
    weight: float
    match: str | None  # None if it has a score with no member
    score: float
    sense: str | None  # the names, and then the ids, of the synsets that gave the score
    match_sense: str | None
    subsumer: str | None
    sense_id: str | None
    match_sense_id: str | None
    subsumer_id: str | None


@dataclass(frozen=True, repr=False)
class SetExplanation(Explanation):
    """Why two sets got their score. ``pandas.DataFrame(explanation.matches)`` makes a table."""

    matches: tuple[MemberMatch, ...] = ()
    unknown_a: tuple[str, ...] = ()  # the members that were left out
    unknown_b: tuple[str, ...] = ()

    def __repr__(self) -> str:
        headline, *rest = as_text(self).split("\n\n")
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        table = "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        return "\n\n".join(filter(None, [headline, table, *rest]))

    def to_dict(self) -> dict[str, Any]:
        matches = [
            each._asdict() | {"score": None if math.isnan(each.score) else each.score}
            for each in self.matches
        ]
        unknown = {"unknown_a": list(self.unknown_a), "unknown_b": list(self.unknown_b)}
        return super().to_dict() | {"matches": matches} | unknown

    def picture(self) -> Picture:
        headline, *notes = filter(None, as_text(self).splitlines())
        rows, x = self._rows(), float(_MARGIN)
        texts = [Text(x, _MARGIN + _LINE, headline, 16, INK, bold=True)]
        for column in zip(*rows, strict=True):
            for line, cell in enumerate(column):
                texts.append(Text(x, _MARGIN + (line + 3) * _LINE, cell, 13, INK, bold=not line))
            x += _LETTER * (max(map(len, column)) + 2)
        for line, note in enumerate(notes, len(rows) + 4):
            texts.append(Text(_MARGIN, _MARGIN + line * _LINE, note.strip()))
        width = max(x, _MARGIN + 10 * len(headline), *(_MARGIN + 7 * len(n) for n in notes))
        return Picture(headline, width + _MARGIN, texts[-1].y + _MARGIN, texts=texts)

    def _rows(self) -> list[list[str]]:
        """The table of best matches, without the columns that would say nothing."""
        if not self.matches:
            return []
        columns = {
            "set": [each.side for each in self.matches],
            "member": [
                self._shown(each.member, each.sense, each.sense_id) for each in self.matches
            ],
            "weight": [f"{each.weight:.3g}" for each in self.matches],
            "best match": [
                self._shown(m.match, m.match_sense, m.match_sense_id) for m in self.matches
            ],
            "score": [f"{each.score:.4f}".replace("nan", "-") for each in self.matches],
            "subsumer": [short(each.subsumer or "") for each in self.matches],
        }
        if set(columns["weight"]) == {"1"}:
            del columns["weight"]
        if not any(columns["subsumer"]):
            del columns["subsumer"]
        return [list(columns), *map(list, zip(*columns.values(), strict=True))]

    def _shown(self, term: str | None, name: str | None, id_: str | None) -> str:
        """A term, with what it does not already say of its sense."""
        notes = dict.fromkeys([name, id_] if self.with_ids else [name])
        shown = ", ".join(short(note) for note in notes if note and note != term)
        return short(term or "-") + (f" ({shown})" if shown else "")


def explain_sets(job: SetJob, a: Any, b: Any) -> SetExplanation:
    left, right = job.one_set(a, LEFT), job.one_set(b, RIGHT)
    score = float(job.scores(left, right)[0])
    unknown_a, unknown_b = (tuple(sets.counts(job.left_out(sets))) for sets in (left, right))
    facts: dict[str, float | str] = {
        f"left out of {side}": ", ".join(unknown)
        for side, unknown in (("a", unknown_a), ("b", unknown_b))
        if unknown
    }
    head = job.measure.name, job.measure.summary, _title(left), _title(right), score
    found = SetExplanation(*head, facts=facts, unknown_a=unknown_a, unknown_b=unknown_b)
    found = replace(found, with_ids=not job.store.info.is_wordnet)
    if math.isnan(score):
        return replace(found, reason=job.why_not(left, right))
    left, right = job.usable(left), job.usable(right)
    if job.measure.whole_sets:
        facts = job.scorer.term_facts(left.merged(), right.merged()) | facts
        return replace(found, facts=facts | ic_source(job))
    facts = {"combined by": job.combination.summary} | facts | ic_source(job)
    if isinstance(job.set_scorer, Alignment):
        facts |= job.set_scorer.model_facts(left, right)
    return replace(found, facts=facts, matches=_matches(job, left, right))


def _matches(job: SetJob, left: Sets, right: Sets) -> tuple[MemberMatch, ...]:
    workers, sign = job.options["workers"], -1 if job.measure.is_distance else 1
    assert isinstance(job.set_scorer, BestMatches)
    pairs = job.set_scorer.member_pairs(left, right, workers)
    values = pairs.values.reshape(len(left.weights), len(right.weights))
    height, width = values.shape
    i = np.append(np.arange(height), values.argmax(axis=0))
    j = np.append(values.argmax(axis=1), np.arange(width))
    a, b = left.vocabulary[left.members.values[i]], right.vocabulary[right.members.values[j]]
    won = job.scorer.pairs(a, b, workers)
    # Where the measure has no score, the value is a stand-in, unless the spellings matched.
    real = ~np.isnan(won.scores) | (values[i, j] == job.measure.perfect_score) | (values[i, j] > 0)
    scores = np.where(np.isinf(values[i, j]), np.nan, sign * values[i, j] + 0.0)
    is_a = np.arange(len(i)) < height
    senses = np.where(is_a, won.left, won.right), np.where(is_a, won.right, won.left), won.subsumer
    columns = [
        np.where(is_a, "a", "b"),
        np.where(is_a, a.terms, b.terms),
        np.append(left.weights, right.weights),
        np.where(real, np.where(is_a, b.terms, a.terms), np.array(None)),
        scores,
        *(synset_names(job.store, numbers) for numbers in senses),
        *(synset_ids(job.store, numbers) for numbers in senses),
    ]
    return tuple(map(MemberMatch, *(column.tolist() for column in columns)))


def _title(sets: Sets) -> str:
    """Its name and label or, if it has only a number, its members."""
    name = sets.names[0]
    if not isinstance(name, str):
        return "{" + ", ".join(sets.vocabulary.terms[sets.members.values]) + "}"
    return name if sets.labels is None else f"{name} {sets.labels[0]}"
