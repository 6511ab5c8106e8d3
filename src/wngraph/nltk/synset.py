"""NLTK's Synset, which reads what it needs from the index when it is first asked."""

import math
import operator
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from wngraph._base.records import PARTS_OF_SPEECH
from wngraph.engine.nltk_paths import NONE, ROOT, distance, up_to_root, wup
from wngraph.nltk import trees
from wngraph.nltk.database import FILE_POS, NOUN, Database, WordNetError
from wngraph.nltk.languages import Languages
from wngraph.nltk.lemma import Lemma
from wngraph.nltk.linked import Linked

Counts = Mapping[str, Mapping[int, float]]  # by part of speech and offset; 0 has the total
_INFINITE = 1e300
_QUOTED = re.compile(r'"([^"]*)"')


class Synsets(dict[int, "Synset"]):
    """The synsets of one wordnet by number, each made when it is first asked for."""

    def __init__(self, name: str) -> None:
        self.database = Database(name)
        self.languages = Languages(self.database)

    def __missing__(self, number: int) -> "Synset":
        return self.setdefault(number, (_Root if number == ROOT else Synset)(self, number))

    def __reduce__(self) -> tuple[Any, ...]:
        return synsets_of, (self.database.name,)


_opened: dict[str, Synsets] = {}


def synsets_of(name: str) -> Synsets:
    """The same object for every caller, even for threads that start at once."""
    return _opened[name] if name in _opened else _opened.setdefault(name, Synsets(name))


class Synset(Linked):
    """A synset with the methods of NLTK's. Get one from ``wordnet.synset`` or ``.synsets``."""

    def __init__(self, synsets: Synsets, number: int) -> None:
        self._all, self._number = synsets, number
        self._database = database = synsets.database
        self._name = database.text("name", number)
        self._pos = chr(database.views["pos"][number])

    def __repr__(self) -> str:
        return f"Synset('{self._name}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.getitem, (self._all, self._number)

    def pos(self) -> str:
        return self._pos

    def offset(self) -> int:
        return self._offset

    def lexname(self) -> str:
        return self._lexname

    def frame_ids(self) -> list[int]:
        return self._frame_ids

    def definition(self, lang: str = "eng") -> Any:
        """A text in English. In another language, a list of texts or None."""
        if lang == "eng":
            return self._gloss[0]
        return self._all.languages[lang].definitions.get(self._number)

    def examples(self, lang: str = "eng") -> Any:
        """A list of texts or, if another language has none, None."""
        if lang == "eng":
            return self._gloss[1]
        return self._all.languages[lang].examples.get(self._number)

    def lemma_names(self, lang: str = "eng") -> list[str]:
        if lang == "eng":
            return self._lemma_names
        return self._all.languages[lang].lemmas.get(self._number, [])

    def lemmas(self, lang: str = "eng") -> list[Lemma]:
        if lang == "eng":
            return self._lemmas
        return [Lemma(self, name, 0, lang) for name in self.lemma_names(lang)]

    closure, tree, acyclic_tree, mst = trees.closure, trees.tree, trees.acyclic_tree, trees.mst

    def max_depth(self) -> int:
        return self._database.hierarchy.depth[self._number] - 1

    def min_depth(self) -> int:
        return self._database.hierarchy.min_depth[self._number] - 1

    def root_hypernyms(self) -> list["Synset"]:
        depth = self._database.hierarchy.depth
        return [self._all[number] for number in self._ancestors if depth[number] == 1]

    def hypernym_paths(self) -> list[list["Synset"]]:
        """Every path from a top down to this synset."""
        paths = [path for parent in self._parents for path in parent.hypernym_paths()] or [[]]
        for path in paths:
            path.append(self)
        return paths

    def hypernym_distances(
        self, distance: int = 0, simulate_root: bool = False
    ) -> set[tuple["Synset", int]]:
        """Each ancestor with the length of each path up to it."""
        found, level = set(), [self]
        while level:
            found.update([(synset, distance) for synset in level])
            level = [parent for synset in level for parent in synset._parents]
            distance += 1
        return found | {(self._all[ROOT], distance)} if simulate_root else found

    def common_hypernyms(self, other: "Synset") -> list["Synset"]:
        if other._all is not self._all:
            raise _mixed(self, other)
        shared = self._ancestors & other._ancestors
        return [*map(self._all.__getitem__, shared)] if shared else []

    def lowest_common_hypernyms(
        self, other: "Synset", simulate_root: bool = False, use_min_depth: bool = False
    ) -> list["Synset"]:
        """The deepest common ancestors, in order of name."""
        if other._all is not self._all:
            raise _mixed(self, other)
        hierarchy, shared = self._database.hierarchy, self._ancestors & other._ancestors
        depth = hierarchy.min_depth if use_min_depth else hierarchy.depth
        deepest = max(map(depth.__getitem__, shared), default=1)
        lowest = [self._all[number] for number in shared if depth[number] == deepest]
        return sorted([*lowest, self._all[ROOT]] if simulate_root and deepest == 1 else lowest)

    def shortest_path_distance(self, other: "Synset", simulate_root: bool = False) -> int | None:
        if ROOT in (self._number, other._number):
            return _distance_to_root(self, other, simulate_root)
        return self._distance(other, simulate_root)

    def path_similarity(
        self, other: "Synset", verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """1 / (1 + length), or None if no path joins the two."""
        links = self._distance(other, simulate_root and not self._pos == other._pos == NOUN)
        return None if links is None else 1 / (links + 1)

    def lch_similarity(
        self, other: "Synset", verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """-ln((length + 1) / (2 height)), or None if no path joins the two."""
        self._check_same_pos(other, "the lch similarity")
        links = self.shortest_path_distance(other, simulate_root and self._pos != NOUN)
        height = self._database.info.heights[PARTS_OF_SPEECH.index(FILE_POS[self._pos])]
        return None if links is None else -math.log((links + 1) / (2 * height))

    def wup_similarity(
        self, other: "Synset", verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """The measure ``wup_nltk``, or None if the two have no common ancestor."""
        has_root = simulate_root and not self._pos == other._pos == NOUN
        if has_root and (links := self._over_root(other)):
            return 2 / (2 + links)
        score = wup(self._database.hierarchy, self._number, self._number_of(other), has_root)
        return score if score == score else None

    def res_similarity(self, other: "Synset", ic: Counts, verbose: bool = False) -> float:
        """The greatest information content of a common ancestor."""
        return self._contents(other, ic)[2]

    def jcn_similarity(self, other: "Synset", ic: Counts, verbose: bool = False) -> float:
        """1 / (IC(a) + IC(b) - 2 res): 1e300 at no distance, and 0 if either has no content."""
        if self._name == other._name:
            return _INFINITE
        a, b, shared = self._contents(other, ic)
        if a == 0 or b == 0:
            return 0
        return 1 / apart if (apart := a + b - 2 * shared) else _INFINITE

    def lin_similarity(self, other: "Synset", ic: Counts, verbose: bool = False) -> float:
        """2 res / (IC(a) + IC(b))."""
        a, b, shared = self._contents(other, ic)
        return 2 * shared / (a + b)

    def _contents(self, other: "Synset", ic: Counts) -> tuple[float, float, float]:
        """The information content of each, and that of their rarest common ancestor."""
        self._check_same_pos(other, "the least common subsumer")
        counts, shared = _counts(self, ic), self._ancestor_offsets & other._ancestor_offsets
        return (
            _content(counts[self._offset], counts),
            _content(counts[other._offset], counts),
            _content(min(map(counts.__getitem__, shared)), counts) if shared else 0,
        )

    def _distance(self, other: "Synset", has_root: bool) -> int | None:
        if has_root and (links := self._over_root(other)):
            return links
        links = distance(self._database.hierarchy, self._number, self._number_of(other), has_root)
        return None if links == NONE else links

    def _over_root(self, other: "Synset") -> int:
        """The length of the path if it has to pass the root, as for most verbs, or else 0."""
        if other._all is self._all and self._ancestors.isdisjoint(other._ancestors):
            return self._up_to_root + other._up_to_root
        return 0

    def _number_of(self, other: "Synset") -> int:
        if other._all is not self._all or ROOT in (self._number, other._number):
            raise _mixed(self, other)
        return other._number

    def _check_same_pos(self, other: "Synset", what: str) -> None:
        if other._all is not self._all:
            raise _mixed(self, other)
        if self._pos != other._pos:
            raise WordNetError(f"{self} and {other} need the same part of speech for {what}.")

    @cached_property
    def _offset(self) -> int:
        return int(self._database.text("id", self._number)[-10:-2])

    @cached_property
    def _lexname(self) -> str:
        return self._database.text("supersense", self._number)

    @cached_property
    def _frame_ids(self) -> list[int]:
        return self._database.frames(self._number, 0)

    @cached_property
    def _gloss(self) -> tuple[str, list[str]]:
        """NLTK takes whatever is quoted for an example, even inside the definition."""
        database, number = self._database, self._number
        if gloss := database.text("gloss", number):
            return _QUOTED.sub("", gloss).strip().strip("; "), _QUOTED.findall(gloss)
        return database.text("definition", number).strip("; "), database.texts("examples", number)

    @cached_property
    def _lemma_names(self) -> list[str]:
        return self._database.texts("lemmas", self._number)

    @cached_property
    def _lemmas(self) -> list[Lemma]:
        names = self._database.texts("lemmas", self._number)
        return [Lemma(self, name, place, "eng") for place, name in enumerate(names, 1)]

    @cached_property
    def _links(self) -> dict[str, list["Synset"]]:
        links: dict[str, list[Synset]] = {}
        for symbol, target, lemma, _ in dict.fromkeys(self._database.pointers(self._number)):
            if not lemma:
                links.setdefault(symbol, []).append(self._all[target])
        return links

    @cached_property
    def _parents(self) -> list["Synset"]:
        return self.hypernyms() + self.instance_hypernyms()

    @cached_property
    def _ancestors(self) -> frozenset[int]:
        return frozenset(self._database.ancestors(self._number))

    @cached_property
    def _up_to_root(self) -> int:
        return up_to_root(self._database.hierarchy, self._number)

    @cached_property
    def _ancestor_offsets(self) -> frozenset[int]:
        return frozenset(self._all[number]._offset for number in self._ancestors)


class _Root(Synset):
    """What ``simulate_root`` puts above everything. It has a name, a depth and no links."""

    def __init__(self, synsets: Synsets, number: int) -> None:
        self._all, self._number, self._name = synsets, number, "*ROOT*"
        self._database, self._pos, self._links = synsets.database, "", {}

    def max_depth(self) -> int:
        return 0

    min_depth = max_depth

    def _unsupported(self) -> Any:
        raise WordNetError("The simulated root has only a name, a depth and distances.")

    _offset = _lexname = _frame_ids = _gloss = _ancestors = property(_unsupported)
    _lemmas = _lemma_names = property(_unsupported)


def information_content(synset: Synset, ic: Counts) -> float:
    """-ln(count / total), or 1e300 for a synset that was never counted."""
    counts = _counts(synset, ic)
    return _content(counts[synset._offset], counts)


def _content(count: float, counts: Mapping[int, float]) -> float:
    return -math.log(count / counts[0]) if count else _INFINITE


def _counts(synset: Synset, ic: Counts) -> Mapping[int, float]:
    try:
        return ic[FILE_POS[synset._pos]]
    except KeyError:
        raise WordNetError(f"These counts lack the part of speech {synset._pos!r}.") from None


def _mixed(a: Synset, b: Synset) -> WordNetError:
    return WordNetError(f"{a} and {b} are not two synsets of one wordnet.")


def _distance_to_root(a: Synset, b: Synset, simulate_root: bool) -> int | None:
    if a == b:
        return 0
    synset = b if a._number == ROOT else a
    return synset._up_to_root if simulate_root else None
