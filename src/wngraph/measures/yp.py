"""Yang and Powers (2005, 2006): a weight for the kind of path, which decays with its length.

A leg grows from each synset and repeats one relation; the two legs must end in the same synset.
With d links in all, the score is alpha * beta ** (d - 1). From "Measuring semantic similarity in
the taxonomy of WordNet" and "Verb similarity on the taxonomy of WordNet".
"""

import math
import re
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Ints, Ragged, starts_of
from wngraph._base.corpora import stop_words
from wngraph._base.jit import jittable
from wngraph._base.records import HOLONYM_TYPES, word_key
from wngraph.engine.formula import PathScorer
from wngraph.engine.kernels import Meeting, kernels_of
from wngraph.engine.routes import (
    UNREACHED,
    Hop,
    cost_to,
    joined,
    links_by,
    of_rows,
    packed,
    trace,
)
from wngraph.engine.scorer import Evidence, Measure
from wngraph.errors import InputError
from wngraph.stores.base import Store
from wngraph.stores.index import SEPARATOR
from wngraph.stores.reach import LazyReach, Leg, Steps, cheapest
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved, resolve

NOUN, VERB, LEMMA, ANTONYM, DERIVATION, STEM, GLOSS = range(7)
_ROUTE_NAMES = ("noun", "verb", "shared lemma", "antonym", "derivation", "stem", "gloss")
_LONGEST = 100  # two legs' lengths must add up to less than UNREACHED


@dataclass(frozen=True)
class Parameters:
    """The published values. The three fall-backs are for verbs, and are off at weight 0."""

    alpha: float = 0.85  # any path
    noun_beta: float = 0.7  # the decay for each further link
    noun_gamma: int = 12  # the most links
    verb_beta: float = 0.2
    verb_gamma: int = 4
    lemma: float = 0.7  # verb legs that end in a shared lemma, not a shared synset
    antonym: float = 0.9
    derivation: float = 0.0  # times the noun score of the nouns derived from the verbs
    stem: float = 0.0  # times the noun score of the nouns spelled like the verbs
    gloss: float = 0.0  # one verb is used in the other's definition
    synonym: float = 0.9  # different words that share a synset

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            most = _LONGEST if name.endswith("gamma") else 1
            if not isinstance(value, int if most > 1 else int | float) or not 0 <= value <= most:
                raise InputError(f"yp's {name} must be a number from 0 to {most}, not {value!r}.")

    def __call__(self, store: Store, _options: Options) -> "YangPowers":
        return YangPowers(store, self)


def yang_powers(*, name: str = "yp", **parameters: Any) -> Measure:
    """The yp measure, with any of :class:`Parameters` changed.

    Parameters
    ----------
    name
        For columns and messages.
    parameters
        Such as ``antonym=0``, which suits similarity better than the published 0.9.

    Examples
    --------
    >>> import wngraph
    >>> halving = yang_powers(alpha=1, noun_beta=0.5)
    >>> wngraph.open().similarity("dog.n.01", "cat.n.01", measure=halving)
    0.125
    """
    summary = "Yang-Powers similarity, alpha * beta ** (links - 1), or 1 with no links."
    return Measure(name, Parameters(**parameters), summary, needs_wordnet=True)


@jittable
def by_route(route: int, a: int, b: int, p: tuple[float, ...]) -> float:
    """The score that one route gives where two packed costs meet."""
    (
        alpha,
        noun_beta,
        noun_gamma,
        verb_beta,
        verb_gamma,
        lemma,
        antonym,
        derivation,
        stem,
        gloss,
        _,
    ) = p
    if route in (ANTONYM, GLOSS):
        meets = (links_by(route, a) != UNREACHED and _is_start(b)) or (
            links_by(route, b) != UNREACHED and _is_start(a)
        )
        return (antonym if route == ANTONYM else gloss) if meets else -math.inf
    links = links_by(route, a) + links_by(VERB if route == LEMMA else route, b)
    beta, gamma = (verb_beta, verb_gamma) if route in (VERB, LEMMA) else (noun_beta, noun_gamma)
    if links > gamma:
        return -math.inf
    weight = (1.0, 1.0, lemma, 1.0, derivation, stem)[route]
    return weight * alpha * math.pow(beta, links - 1.0) if links else weight


@jittable
def _is_start(cost: int) -> bool:
    return links_by(NOUN, cost) == 0 or links_by(VERB, cost) == 0


def yp(m: Meeting, *parameters: float) -> float:
    best = -math.inf
    for route in range(7):
        best = max(best, by_route(route, m.up_a, m.up_b, parameters))
    return best


class YangPowers(PathScorer):
    word_rule = "different words that share a synset get the synonym weight"

    def __init__(self, store: Store, parameters: Parameters) -> None:
        self._parameters = parameters
        noun, verb = parameters.noun_gamma, parameters.verb_gamma
        self._legs = {
            NOUN: [*_both_ways(("HYPERNYM",), noun), *_both_ways(HOLONYM_TYPES, noun)],
            VERB: [
                *_both_ways(("HYPERNYM",), verb),
                *(Leg((link,), (), verb) for link in ("ENTAILS", "CAUSES")),
            ],
            ANTONYM: [Leg(("ANTONYM",), ("ANTONYM",), 1)],
            DERIVATION: [Leg(("DERIVATION",), ("DERIVATION",), 1)],
        }
        reach = LazyReach(store.info.size, self._find, np.int64)
        super().__init__(store, kernels_of(yp), reach, parameters=astuple(parameters))

    def finish(self, left: Resolved, right: Resolved, scores: Array) -> None:
        super().finish(left, right, scores)
        for cell, forms, others in self.word_pairs(left, right, scores == 1):
            if forms.isdisjoint(others):
                scores[cell] = self._parameters.synonym

    def evidence(self, a: int, b: int, subsumer: int) -> Evidence:
        if subsumer < 0:
            return Evidence({"links": "no path within gamma"})
        p = self._parameters
        cost_a, cost_b = (cost_to(self.reach, end, subsumer) for end in (a, b))
        route = max(range(7), key=lambda route: by_route(route, cost_a, cost_b, astuple(p)))
        facts: dict[str, float | str] = {"route": _ROUTE_NAMES[route]}
        if route not in (NOUN, VERB, LEMMA):
            link = "ANTONYM" if route == ANTONYM else _ROUTE_NAMES[route]
            hops = ([Hop(end, link, False, subsumer)] * (end != subsumer) for end in (a, b))
            return Evidence({**facts, "weight": getattr(p, _ROUTE_NAMES[route])}, *hops)
        kind, turn = min(route, VERB), subsumer
        if route == LEMMA:
            ends = cheapest(*self._along(kind, np.array([a])))
            alike = self._same_spelling(ends._replace(rows=np.arange(len(ends.rows))), "v")
            sharing = np.flatnonzero(alike.nodes == subsumer)
            turn = int(ends.nodes[alike.rows[sharing[np.argmin(alike.costs[sharing])]]])
            facts["lemma"] = p.lemma
        left, right = self._trace(kind, a, turn), self._trace(kind, b, subsumer)
        beta = p.noun_beta if kind == NOUN else p.verb_beta
        facts.update(alpha=p.alpha, beta=beta, links=len(left) + len(right))
        return Evidence(
            facts, left + [Hop(turn, "shared lemma", False, subsumer)] * (turn != subsumer), right
        )

    def _trace(self, kind: int, source: int, target: int) -> list[Hop]:
        start = np.array([source])
        legs = [leg for leg in self._legs[kind] if target in self.store.follow(leg, start).nodes]
        return min((trace(self.store, [leg], source, target) for leg in legs), key=len)

    def _find(self, numbers: Ints) -> Steps:
        p, is_noun = self._parameters, numbers < self.store.info.span("n").stop
        nouns, verbs = np.flatnonzero(is_noun), np.flatnonzero(~is_noun)
        selves = Steps(verbs, numbers[verbs], np.zeros(len(verbs), np.int32))
        antonyms = self._along(ANTONYM, numbers)
        routes = {
            NOUN: of_rows(self._along(NOUN, numbers[nouns]), nouns),
            VERB: of_rows(self._along(VERB, numbers[verbs]), verbs),
            ANTONYM: Steps(*(column[antonyms.costs > 0] for column in antonyms)),
        }
        routes[LEMMA] = self._same_spelling(routes[VERB], "v")
        if p.derivation:
            derived = of_rows(self._along(DERIVATION, numbers[verbs]), verbs)
            routes[DERIVATION] = self._as_nouns(derived)
        if p.stem:
            routes[STEM] = self._as_nouns(self._same_spelling(selves, "n"))
        if p.gloss:
            routes[GLOSS] = self._in_definition(selves)
        return packed(routes)

    def _along(self, kind: int, numbers: Ints) -> Steps:
        return joined([self.store.follow(leg, numbers) for leg in self._legs[kind]])

    def _as_nouns(self, steps: Steps) -> Steps:
        """The noun model's legs, from those ends of these steps that are nouns."""
        nouns = steps.nodes < self.store.info.span("n").stop
        return of_rows(self._along(NOUN, steps.nodes[nouns]), steps.rows[nouns])

    def _same_spelling(self, steps: Steps, pos: str) -> Steps:
        """From the end of each step to every synset that shares a lemma with it, at no cost."""
        ends, places = np.unique(steps.nodes, return_inverse=True)
        words = [
            list(map(word_key, text.split(SEPARATOR))) for text in self.store.texts("lemmas", ends)
        ]
        senses = self.store.senses([word for lemmas in words for word in lemmas])
        return self._onward(steps, _regrouped(senses, words).take(places), pos)

    def _in_definition(self, steps: Steps) -> Steps:

        words = [
            [word for word in re.findall(r"\w+", s.definition.lower()) if word not in stop_words()]
            for s in self.store.synsets(steps.nodes)
        ]
        senses = resolve(self.store, [word for used in words for word in used]).senses
        return self._onward(steps, _regrouped(senses, words), "v")

    def _onward(self, steps: Steps, targets: Ragged, pos: str) -> Steps:
        span = self.store.info.span(pos)
        targets = targets.keep((targets.values >= span.start) & (targets.values < span.stop))
        origins = targets.owners()
        return cheapest(steps.rows[origins], targets.values, steps.costs[origins])


def _regrouped(senses: Ragged, words: list[list[str]]) -> Ragged:
    """The senses of each word, as those of each list of words."""
    return Ragged(senses.starts[starts_of(np.array([len(w) for w in words], int))], senses.values)


def _both_ways(links: tuple[str, ...], limit: int) -> list[Leg]:
    return [Leg(links, (), limit), Leg((), links, limit)]


YP = yang_powers()
