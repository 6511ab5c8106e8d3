"""What the tree and the picture have in common: their words, colours and shape."""

import math
import re
import textwrap
from dataclasses import replace
from typing import NamedTuple

from wngraph._base.records import SYMMETRIC_LINK_TYPES, Synset
from wngraph.jobs.drawing.explained import Explained

# Fill and border for each part of speech. Neo4j Browser gets the same ones.
COLOURS = {
    "n": ("#bcdcf5", "#3d85c0"),
    "v": ("#fbd9a8", "#d1821b"),
    "a": ("#bfe8d2", "#2f9468"),
    "r": ("#ecc9e4", "#b0569b"),
}
# How a link reads from its start, and from its end.
_READINGS = {
    "HYPERNYM": ("is a", "has kind"),
    "MEMBER_HOLONYM": ("member of", "has member"),
    "PART_HOLONYM": ("part of", "has part"),
    "SUBSTANCE_HOLONYM": ("substance of", "made of"),
    "ENTAILS": ("entails", "entailed by"),
    "CAUSES": ("causes", "caused by"),
    "PERTAINYM": ("pertains to", "has pertainym"),
}
_LONGEST_NAME = 60
_MOST_LINES = 8
_LONGEST_SIDE = 24  # links; WordNet's longest has 19
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Step(NamedTuple):
    """A synset below the top of the drawing, and its link to the one above it."""

    synset: Synset
    relation: str  # read upward
    is_a: bool


class Shape(NamedTuple):
    """A path folded at its top. Each side runs down from there to one of the two senses."""

    top: Synset
    sides: tuple[list[Step], list[Step]]


def fold(explanation: Explained) -> Shape:
    path, links = explanation.path, explanation.links
    top = explanation.subsumer
    if top is None or top not in path:
        top = min(path, key=lambda synset: (bool(synset.id), synset.depth))
    place = path.index(top)
    left = [_step(path[i], *links[i]) for i in reversed(range(place))]
    right = [
        _step(path[i + 1], links[i].type, not links[i].backward) for i in range(place, len(links))
    ]
    return Shape(top, (_abridged(left), _abridged(right)))


def headline(explanation: Explained) -> str:
    score = "no score" if math.isnan(explanation.score) else f"{explanation.score:.4f}"
    return f"{explanation.measure}({short(explanation.a)}, {short(explanation.b)}) = {score}"


def fact_rows(explanation: Explained) -> list[tuple[str, str]]:
    return [
        (name, f"{value:.4f}" if isinstance(value, float) else plain(str(value)))
        for name, value in explanation.facts.items()
    ]


def senses(explanation: Explained) -> list[tuple[str, Synset]]:
    """The senses that gave the score, each with the name that formulas give it."""
    roles = ("a", explanation.sense_a), ("b", explanation.sense_b)
    return [(role, synset) for role, synset in roles if synset]


def named(explanation: Explained, synset: Synset) -> str:
    """Such as dog.n.01, or Seizure (HP:0001250)."""
    has_id = explanation.with_ids and synset.id not in ("", synset.name)
    return short(synset.name) + (f" ({short(synset.id)})" if has_id else "")


def gloss_rows(explanation: Explained) -> list[tuple[str, str]]:
    rows: dict[Synset, list[str]] = {}
    for role, sense in senses(explanation):
        rows.setdefault(sense, []).append(role)
    return [
        (", ".join(names), ": ".join(filter(None, [named(explanation, sense), sense.definition])))
        for sense, names in rows.items()
        if sense.definition or named(explanation, sense) != short(sense.name)
    ]


def roles(explanation: Explained, synset: Synset) -> str:
    """Such as "a", or "b, subsumer"."""
    found = [role for role, sense in senses(explanation) if sense == synset]
    # A meeting place is a subsumer only if both ways to it climb is-a links.
    if synset == explanation.subsumer and explanation.links:
        is_a = all(step.is_a for side in fold(explanation).sides for step in side)
        found += ["subsumer"] if is_a else []
    return ", ".join(found)


def plain(text: str) -> str:
    """One line, without characters that a terminal would obey or that XML forbids."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def short(text: str) -> str:
    text = plain(text)
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


def wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(plain(text), width, max_lines=_MOST_LINES, placeholder=" …")


def _abridged(side: list[Step]) -> list[Step]:
    if len(side) <= _LONGEST_SIDE:
        return side
    kept = _LONGEST_SIDE // 2
    hidden = side[kept:-kept]
    gap = replace(hidden[0].synset, id="", name=f"({len(hidden):,} more)", pos="")
    is_a = all(step.is_a for step in hidden)
    return [*side[:kept], Step(gap, hidden[0].relation, is_a), *side[-kept:]]


def _step(synset: Synset, link: str, backward: bool) -> Step:
    name = link.lower().replace("_", " ")
    same_both_ways = link in SYMMETRIC_LINK_TYPES or link.islower()
    readings = _READINGS.get(link, (name, name if same_both_ways else f"{name} (inverse)"))
    return Step(synset, readings[backward], link == "HYPERNYM" and not backward)
