"""Scores two texts by aligning each word with its best match in the other."""

import re
from functools import cache, reduce

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints
from wngraph.engine.combinations import BMA
from wngraph.engine.cosines import all_cosines, row_cosines, unit
from wngraph.engine.scorer import MatrixFiller, Measure, Scored, Scorer
from wngraph.engine.sets import BestMatches, SetFiller
from wngraph.terms.resolved import Resolved
from wngraph.terms.sets import Sets
from wngraph.terms.texts import Texts, is_literal

# From scripts/fit_texts.py.
CHANCE = 0.15  # the best match that a word finds among unrelated words
NEAR_SPELLING = 0.7  # the share of their letters that a misspelt word and the right one have
SHARED_WORD = 0.75  # the least score of "dining table" with "table"
MODEL_SHARE = 0.6  # of the score, for a measure that has a text model
OTHER_NUMBERS = 0.8  # what the model's cosine is worth if each text has a number of its own

_TILE = 256  # rows
_SEPARATOR, _DIGIT = re.compile("[ _-]"), re.compile(r"\d")


def _above_chance(scores: Array) -> Array:
    return np.maximum(scores - CHANCE, 0) / (1 - CHANCE)


ALIGNED = BMA._replace(
    name="aligned",
    summary=f"The mean of each text's weighted mean best match, rescaled so that {CHANCE} is 0.",
    rescale=_above_chance,
)


def can_align(measure: Measure) -> bool:
    """Whether a measure's scores are on the scale that ALIGNED takes them to be."""
    return measure.high == 1 and not (measure.is_distance or measure.whole_sets)


class Alignment(BestMatches):
    """Best matches by meaning or by spelling. A measure's text model also reads whole texts."""

    def __init__(self, scorer: Scorer, measure: Measure) -> None:
        super().__init__(_WithSpelling(scorer), measure, ALIGNED)
        self._model = scorer.text_model

    def scores(self, left: Sets, right: Sets, workers: int | None) -> Floats:
        aligned = super().scores(left, right, workers)
        return _blended(aligned, self._cosines(left, right, workers)) if self._model else aligned

    def model_facts(self, left: Sets, right: Sets) -> dict[str, float | str]:
        """What the score of one pair owes to the text model."""
        if not self._model:
            return {}
        return {
            "aligned words": float(super().scores(left, right, 1)[0]),
            "text model": float(self._cosines(left, right, 1)[0]),
            "text model's share": MODEL_SHARE,
        }

    def _cosines(self, left: Sets, right: Sets, workers: int | None) -> Floats:
        rows, a, b = np.arange(len(left)), *(self._vectors(side, workers) for side in (left, right))
        return _discounted(row_cosines(a, rows, b, rows), _numbers(left), _numbers(right))

    def against(self, columns: Sets) -> SetFiller:
        fill = super().against(columns)
        if not self._model:
            return fill
        across = cache(lambda workers: self._vectors(columns, workers))
        numbers_across = _numbers(columns)

        def fill_blended(rows: Sets, out: Array, workers: int | None) -> None:
            fill(rows, out, workers)
            down, numbers = self._vectors(rows, workers), _numbers(rows)[:, None]
            for first in range(0, len(rows), _TILE):
                part = slice(first, first + _TILE)
                cosines = all_cosines(down[part], across(workers))
                out[part] = _blended(out[part], _discounted(cosines, numbers[part], numbers_across))

        return fill_blended

    def _vectors(self, sets: Sets, workers: int | None) -> Array:
        """The model reads a text as it was given, and any other set as a list of its members."""
        assert self._model
        if isinstance(sets, Texts):
            return unit(self._model(sets.texts.tolist(), workers))
        members = sets.vocabulary.terms
        return unit(self._model([", ".join(members[row]) for row in sets.members.lists()], workers))


def _numbers(sets: Sets) -> Array:
    """For each text, the set of its numbers."""
    words = sets.vocabulary.terms
    found = ({word for word in words[row] if word[:1].isdigit()} for row in sets.members.lists())
    return np.fromiter(found, object, len(sets))


def _discounted(cosines: Floats, a: Array, b: Array) -> Floats:
    """The model hardly tells "5 hurt in a crash" from "40 hurt in a crash", but people do."""
    return np.where((a <= b) | (a >= b), cosines, OTHER_NUMBERS * cosines)


def _blended(aligned: Array, cosines: Floats) -> Array:
    return aligned + MODEL_SHARE * (np.maximum(cosines, 0) - aligned)


class _WithSpelling(Scorer):
    """A measure's score of two words or, if that is more, what their spellings have in common."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer

    def pairs(self, left: Resolved, right: Resolved, workers: int | None) -> Scored:
        rows = np.arange(len(left))
        scores = self.indexed(left, rows, right, rows, workers)
        return Scored(scores, *np.full((3, len(left)), -1, np.int32))

    def indexed(
        self, left: Resolved, i: Ints, right: Resolved, j: Ints, workers: int | None
    ) -> Floats:
        scores = self._scorer.indexed(left, i, right, j, workers)
        a, b = _Spellings(left), _Spellings(right)
        scores[a.is_literal[i] | b.is_literal[j]] = np.nan
        some = np.flatnonzero((a.is_unknown[i] | b.is_unknown[j]) & a.is_word[i] & b.is_word[j])
        near = _near_spellings(a.texts[i[some]], b.texts[j[some]], paired=True)
        some = some[near > 0]
        scores[some] = np.fmax(scores[some], near[near > 0])
        some = np.flatnonzero(a.is_compound[i] | b.is_compound[j])
        some = some[_share_an_end(a.ends[i[some]], b.ends[j[some]])]
        scores[some] = np.fmax(scores[some], SHARED_WORD)
        return scores

    def against(self, columns: Resolved) -> MatrixFiller:
        fill, b = self._scorer.against(columns), _Spellings(columns)

        def fill_with_spelling(rows: Resolved, out: Array, workers: int | None) -> None:
            fill(rows, out, workers)
            a = _Spellings(rows)
            out[a.is_literal] = out[:, b.is_literal] = np.nan
            for i, j in _where_either(a.is_unknown, b.is_unknown):
                i, j = i[a.is_word[i]], j[b.is_word[j]]
                near = _near_spellings(a.texts[i], b.texts[j], paired=False)
                down, across = np.nonzero(near)
                cells = i[down], j[across]
                out[cells] = np.fmax(out[cells], near[down, across])
            for i, j in _where_either(a.is_compound, b.is_compound):
                down, across = np.nonzero(_share_an_end(a.ends[i, None], b.ends[j]))
                cells = i[down], j[across]
                out[cells] = np.fmax(out[cells], SHARED_WORD)

        return fill_with_spelling


class _Spellings:
    def __init__(self, terms: Resolved) -> None:
        self.texts = np.array([text.lower() for text in terms.terms.tolist()], object)
        words = list(map(_SEPARATOR.split, self.texts))
        # For each term, numbers that stand for its first word and its last.
        ends = [hash(word) for parts in words for word in (parts[0], parts[-1])]
        self.ends = np.array(ends, np.int64).reshape(-1, 2)
        # These have no senses left, but a text model would still give them scores.
        self.is_literal = is_literal(self.texts) & ~terms.found
        # Numbers and ids are not alike for being spelled alike.
        self.is_word = terms.is_word & np.array([not _DIGIT.search(t) for t in self.texts], bool)
        self.is_unknown = self.is_word & (terms.all_senses.lengths() == 0)
        self.is_compound = self.is_word & np.array([len(parts) > 1 for parts in words], bool)


def _near_spellings(a: Array, b: Array, *, paired: bool) -> Floats:
    """The share of their letters that two words have in common, or 0 if that is too small."""
    from rapidfuzz import process
    from rapidfuzz.distance import Indel

    compare = process.cpdist if paired else process.cdist
    cutoff = NEAR_SPELLING + 1e-4  # a share of just that much is too small
    return compare(a, b, scorer=Indel.normalized_similarity, score_cutoff=cutoff, dtype=np.float64)


def _share_an_end(a: Ints, b: Ints) -> Bools:
    return reduce(np.logical_or, (a[..., x] == b[..., y] for x in (0, 1) for y in (0, 1)))


def _where_either(rows: Bools, columns: Bools) -> list[tuple[Ints, Ints]]:
    """The rows and columns of two blocks, which cover the cells whose row or column is marked."""
    return [
        (np.flatnonzero(rows), np.arange(len(columns))),
        (np.flatnonzero(~rows), np.flatnonzero(columns)),
    ]
