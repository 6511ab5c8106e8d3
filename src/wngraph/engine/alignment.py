"""Scores two texts by aligning each word with its best match in the other."""

import re
from functools import cache, reduce

import numpy as np

from wngraph._base.arrays import Array, Bools, Floats, Ints
from wngraph.engine.combinations import BMA
from wngraph.engine.cosines import all_cosines, distinct, row_cosines, unit
from wngraph.engine.scorer import MatrixFiller, Measure, Scored, Scorer
from wngraph.engine.sets import BestMatches, SetFiller
from wngraph.terms.resolved import Resolved
from wngraph.terms.sets import Sets
from wngraph.terms.texts import Texts

# From scripts/fit_texts.py.
CHANCE = 0.15  # the best match that a word finds among unrelated words
NEAR_SPELLING = 0.7  # the share of their letters that a misspelt word and the right one have
SHARED_WORD = 0.75  # the least score of "dining table" with "table"
MODEL_SHARE = 0.7  # of the score, for a measure that has a text model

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
        rows = np.arange(len(left))
        return row_cosines(self._vectors(left, workers), rows, self._vectors(right, workers), rows)

    def against(self, columns: Sets) -> SetFiller:
        fill = super().against(columns)
        if not self._model:
            return fill
        across = cache(lambda workers: self._vectors(columns, workers))

        def fill_blended(rows: Sets, out: Array, workers: int | None) -> None:
            fill(rows, out, workers)
            down = self._vectors(rows, workers)
            for first in range(0, len(rows), _TILE):
                part = slice(first, first + _TILE)
                out[part] = _blended(out[part], all_cosines(down[part], across(workers)))

        return fill_blended

    def _vectors(self, sets: Sets, workers: int | None) -> Array:
        """The model reads a text as it was given, and any other set as a list of its members."""
        assert self._model
        if isinstance(sets, Texts):
            return unit(self._model(sets.texts.tolist(), workers))
        members = sets.vocabulary.terms
        return unit(self._model([", ".join(members[row]) for row in sets.members.lists()], workers))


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
        from rapidfuzz.distance import Indel
        from rapidfuzz.process import cpdist

        scores = self._scorer.indexed(left, i, right, j, workers)
        a, b = _Spellings(left), _Spellings(right)
        some = np.flatnonzero((a.is_unknown[i] | b.is_unknown[j]) & a.is_word[i] & b.is_word[j])
        near = cpdist(
            a.texts[i[some]], b.texts[j[some]], scorer=Indel.normalized_similarity, dtype=float
        )
        scores[some] = _at_least(scores[some], near, near > NEAR_SPELLING)
        some = np.flatnonzero(a.is_compound[i] | b.is_compound[j])
        ends_a, ends_b = _coded_ends(a, b)
        some = some[_share_an_end(ends_a[i[some]], ends_b[j[some]])]
        scores[some] = np.fmax(scores[some], SHARED_WORD)
        return scores

    def against(self, columns: Resolved) -> MatrixFiller:
        from rapidfuzz.distance import Indel
        from rapidfuzz.process import cdist

        fill, b = self._scorer.against(columns), _Spellings(columns)

        def fill_with_spelling(rows: Resolved, out: Array, workers: int | None) -> None:
            fill(rows, out, workers)
            a = _Spellings(rows)
            for down, across in ((a.is_unknown, b.is_word), (a.is_word, b.is_unknown)):
                near = cdist(
                    a.texts[down], b.texts[across], scorer=Indel.normalized_similarity, dtype=float
                )
                block = np.ix_(down, across)
                out[block] = _at_least(out[block], near, near > NEAR_SPELLING)
            ends_a, ends_b = _coded_ends(a, b)
            shared = _share_an_end(ends_a[:, None], ends_b) & (
                a.is_compound[:, None] | b.is_compound
            )
            out[shared] = np.fmax(out[shared], SHARED_WORD)

        return fill_with_spelling


class _Spellings:
    def __init__(self, terms: Resolved) -> None:
        self.texts = np.array([text.lower() for text in terms.terms.tolist()], object)
        words = list(map(_SEPARATOR.split, self.texts))
        self.ends = [word for parts in words for word in (parts[0], parts[-1])]
        # Numbers and ids are not alike for being spelled alike.
        self.is_word = terms.is_word & np.array([not _DIGIT.search(t) for t in self.texts], bool)
        self.is_unknown = self.is_word & (terms.all_senses.lengths() == 0)
        self.is_compound = self.is_word & np.array([len(parts) > 1 for parts in words], bool)


def _coded_ends(a: _Spellings, b: _Spellings) -> list[Ints]:
    """For each side, a row for each term with the numbers of its first and last word."""
    return np.split(distinct(a.ends + b.ends)[1].reshape(-1, 2), [len(a.texts)])


def _share_an_end(a: Ints, b: Ints) -> Bools:
    return reduce(np.logical_or, (a[..., x] == b[..., y] for x in (0, 1) for y in (0, 1)))


def _at_least(scores: Floats, least: Floats, where: Bools) -> Floats:
    return np.where(where, np.fmax(scores, least), scores)
