"""The rules that all taxonomies share: roots, obsolete terms, labels and synonyms."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from wngraph._base.home import say
from wngraph._base.records import Info, word_key
from wngraph._base.tables import LinkRow, SenseRow, SynsetRow, Tables


class Concept(NamedTuple):
    id: str
    label: str = ""
    parents: Sequence[str] = ()
    place: str = ""
    synonyms: Sequence[str] = ()
    definition: str = ""
    alias: str = ""  # a second id, such as its whole path
    is_obsolete: bool = False


def taxonomy(title: str, concepts: Iterable[Concept]) -> Tables:
    """The tables of these concepts. One that is its own parent is a root."""
    tables = Tables(Info(title))
    obsolete: dict[str, Sequence[str]] = {}
    synonyms = []
    for id_, label, parents, place, others, definition, alias, is_obsolete in concepts:
        if is_obsolete:
            obsolete[id_] = parents
            continue
        name = " ".join(label.split()) or id_
        lemmas = tuple(dict.fromkeys([name, *filter(None, others)])) if others else (name,)
        tables.synsets.append(SynsetRow(id_, name, "n", lemmas, definition, (), 0.0, place))
        tables.senses.append(SenseRow(name, id_, 1, alias))
        synonyms += [SenseRow(lemma, id_) for lemma in lemmas[1:]]
        tables.links += [
            LinkRow(id_, "HYPERNYM", parent, place=place) for parent in parents if parent != id_
        ]
    if synonyms:  # a label means its own concept, even if another lists it as a synonym
        labels = {word_key(sense.word) for sense in tables.senses}
        tables.senses += [sense for sense in synonyms if word_key(sense.word) not in labels]
    if obsolete:
        say(f"Dropped {len(obsolete):,} obsolete terms.")
        tables.links = [
            link._replace(target=parent) if parent != link.target else link
            for link in tables.links
            for parent in _living(link.target, obsolete)
        ]
    return tables


def _living(parent: str, obsolete: dict[str, Sequence[str]]) -> Iterator[str]:
    """This parent or, if it is obsolete, its nearest ancestors that are not."""
    queue, seen = [parent], {parent}
    for id_ in queue:
        if id_ not in obsolete:
            yield id_
        queue += (above := [other for other in obsolete.get(id_, ()) if other not in seen])
        seen.update(above)


def loose_key(label: str) -> str:
    """The same for labels that differ only in how they were typed.

    >>> loose_key("Misc.") == loose_key("ＭＩＳＣ ")
    True
    """
    return word_key(normalize("NFKC", label)).removesuffix(".")


def lead_down(sources: Iterable[str], targets: Iterable[str]) -> bool:
    """Whether links must run from parent to child, as a taxonomy has more leaves than tops."""
    starts, ends = set(sources) - {""}, set(targets) - {""}
    return len(ends - starts) > len(starts - ends)
