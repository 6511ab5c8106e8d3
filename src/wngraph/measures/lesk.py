"""Extended gloss overlap (Banerjee and Pedersen 2003)."""

import math
import re
from functools import partial, reduce
from itertools import product

import numpy as np

from wngraph._base.arrays import Array, Floats, Ints, Ragged
from wngraph._base.corpora import stop_words
from wngraph._base.jit import Kernel, in_threads, jittable
from wngraph._base.records import HOLONYM_TYPES
from wngraph.engine.scorer import Evidence, Measure, SenseScorer
from wngraph.errors import InputError
from wngraph.stores.base import Store
from wngraph.stores.index import SEPARATOR
from wngraph.stores.reach import cheapest
from wngraph.terms.options import Options

# A synset's texts are its examples, its lemmas, its definition, and the definitions of each of
# these kinds of neighbour, given as link types followed forward and backward.
_NEIGHBOURS = [
    (("HYPERNYM",), ()),
    ((), ("HYPERNYM",)),
    (HOLONYM_TYPES, ()),
    ((), HOLONYM_TYPES),
    (("ATTRIBUTE",), ("ATTRIBUTE",)),
    (("SIMILAR_TO",), ("SIMILAR_TO",)),
    (("ALSO_SEE",), ()),
    (("PERTAINYM",), ()),
]
EXAMPLES, LEMMAS, DEFINITION = range(3)
TEXTS = 3 + len(_NEIGHBOURS)
_COMPARED = np.array(
    [
        *product(range(DEFINITION, TEXTS), repeat=2),
        *(
            pair
            for pair in product(range(3), repeat=2)
            if pair[0] != pair[1] or pair[0] == EXAMPLES
        ),
    ]
)
_PUNCTUATION = re.compile(r"""--|[.;:,?!(){}"`$%@<>]|(?<!\w)'|'(?!\w)""")
_QUOTED = re.compile(r'"([^"]*)"')
GAP = 0  # the token after each definition, example or lemma, which matches nothing


class Lesk(SenseScorer):
    def __init__(self, store: Store, _options: Options, *, raw: bool = False) -> None:
        super().__init__(store, mixed=True)
        self._index = index = store.index()
        if not index.strings("definition").data.any():
            raise InputError(f"lesk needs definitions, and {store.info.title} has none.")
        self._raw = raw
        self._stop_words = frozenset() if raw else stop_words()
        self._neighbours = []
        for types in _NEIGHBOURS:
            source, target = index.links(*types)
            distinct = cheapest(source, target, source)
            self._neighbours.append(Ragged.from_pairs(*distinct[:2], store.info.size))

    def synset_pairs(self, a: Ints, b: Ints, workers: int | None) -> Floats:
        if self._raw:
            return self._overlaps(a, b, workers)
        ends, places = np.unique([a, b], return_inverse=True)
        # The greedy overlap depends a little on the order, so the lower number goes first.
        first, second = np.append(np.minimum(a, b), ends), np.append(np.maximum(a, b), ends)
        between, own = np.split(self._overlaps(first, second, workers), [len(a)])
        norm = np.sqrt(own[places.reshape(2, -1)].prod(axis=0))
        return np.where(a == b, 1, np.minimum(1, between / np.maximum(norm, 1)))

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        x, y = (a, b) if self._raw else sorted((a, b))
        found = self._overlaps(np.array([x, a, b]), np.array([y, a, b]), 1).astype(int).tolist()
        names = ["overlap"] if self._raw else ["overlap", "own_a", "own_b"]
        return Evidence(dict(zip(names, found, strict=False)))

    def _overlaps(self, a: Ints, b: Ints, workers: int | None) -> Floats:
        synsets, places = np.unique([a, b], return_inverse=True)
        first, second = places.reshape(2, -1)
        texts = self._texts(synsets)
        sizes = np.diff(texts.starts[::TEXTS])
        work = float(
            np.sum(sizes[first] * sizes[second] / 20 + 10 * (sizes[first] + sizes[second]))
        )
        run, scores = _score_pairs.chosen_for(work), np.empty(len(a))

        def score(start: int, stop: int) -> None:
            longest, vocabulary = texts.lengths().max(initial=0), texts.values.max(initial=0) + 1
            scratch = [np.full(size, -1, np.int32) for size in (longest,) * 3 + (vocabulary,)]
            run(start, stop, first, second, *texts, _COMPARED, *scratch, scores)

        in_threads(score, len(a), workers if len(a) > 1000 else 1)
        return scores

    def _texts(self, synsets: Ints) -> Ragged:
        """TEXTS rows of tokens for each synset."""
        groups = [Ragged.singles(synsets), *(links.take(synsets) for links in self._neighbours)]
        defined = np.unique(np.concatenate([group.values for group in groups]))
        text = self._index.strings
        examples = [
            SEPARATOR.join([*_QUOTED.findall(definition), rest])
            for definition, rest in zip(
                text("definition").take(synsets), text("examples").take(synsets), strict=True
            )
        ]
        definitions = [gloss.partition('"')[0] for gloss in text("definition").take(defined)]
        pieces = self._tokens([*definitions, *examples, *text("lemmas").take(synsets)])
        rows = np.arange(len(synsets))
        parts = [pieces.take(len(defined) + rows), pieces.take(len(defined) + len(rows) + rows)]
        for group in groups:
            each = pieces.take(np.searchsorted(defined, group.values))
            parts.append(Ragged(each.starts[group.starts], each.values))
        by_kind = reduce(Ragged.joined, parts)
        return by_kind.take((rows[:, None] + len(rows) * np.arange(TEXTS)).ravel())

    def _tokens(self, texts: list[str]) -> Ragged:
        gap, end = "\1", "\2"
        joined = f" {gap} {end} ".join([*texts, ""]).replace(SEPARATOR, f" {gap} ").lower()
        numbers = {gap: GAP, end: -1, **dict.fromkeys(self._stop_words, -2)}
        words = _PUNCTUATION.sub(" ", joined).split()
        tokens = np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)
        return Ragged(np.append(0, np.flatnonzero(tokens == -1) + 1), tokens).keep(tokens >= 0)


@jittable
def overlap(x: Array, n_x: int, y: Array, following: Array, first: Array) -> int:
    """Take the longest common run of n tokens, add n², strike it from both, and repeat.

    ``first[token]`` is its first place in y, and ``following[j]`` the next place of y[j].
    """
    total, wanted = 0, n_x  # no run is that long, so the first pass only finds the longest
    while wanted:
        longest_left = 0
        for i in range(n_x):
            j = first[x[i]] if x[i] != GAP else -1
            while j >= 0:
                n = 0
                while x[i + n] != GAP and x[i + n] == y[j + n]:
                    n += 1
                if n == wanted:
                    total += n * n
                    for k in range(n):
                        x[i + k] = y[j + k] = GAP
                    break
                longest_left = max(longest_left, n)
                j = following[j]
        wanted = longest_left
    return total


@Kernel
def _score_pairs(
    start: int,
    stop: int,
    a: Ints,
    b: Ints,
    starts: Ints,
    tokens: Ints,
    compared: Ints,
    x: Ints,
    y: Ints,
    following: Ints,
    first: Ints,
    scores: Array,
) -> None:
    for row in range(start, stop):
        scores[row] = 0.0
        for pair in range(len(compared)):
            text_x, text_y = a[row] * TEXTS + compared[pair, 0], b[row] * TEXTS + compared[pair, 1]
            from_x, from_y = starts[text_x], starts[text_y]
            n_x, n_y = starts[text_x + 1] - from_x, starts[text_y + 1] - from_y
            if n_x == 0 or n_y == 0:
                continue
            for i in range(n_x):
                x[i] = tokens[from_x + i]
            for j in range(n_y - 1, -1, -1):
                y[j] = tokens[from_y + j]
                following[j] = first[y[j]]
                first[y[j]] = j
            scores[row] += overlap(x, n_x, y, following, first)
            for j in range(n_y):
                first[tokens[from_y + j]] = -1


LESK = Measure(
    "lesk",
    Lesk,
    "Extended Lesk relatedness, overlap / sqrt(own_a * own_b), without stop words.",
    pos="nvar",
    mixed=True,
)
LESK_RAW = Measure(
    "lesk_raw",
    partial(Lesk, raw=True),
    "Extended Lesk overlap as a bare count, with stop words; not always greatest on itself.",
    pos="nvar",
    mixed=True,
    high=math.inf,
)
