"""Reads one lexicon of a WN-LMF file."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from wngraph._base.home import say
from wngraph._base.records import Info, word_key
from wngraph._base.tables import InflectionRow, LinkRow, SenseRow, SynsetRow, Tables
from wngraph.errors import InputError, SourceError, require
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.concepts import report_left_out
from wngraph.ingestion.readers.lmf_file import Element, lexicons
from wngraph.terms.languages import language_code
from wngraph.terms.lookup import OFFSET

Rename = Callable[[str], str]

# Our link type: the relations that mean it, and those that mean it backwards.
_RELATIONS = {
    "HYPERNYM": ("hypernym instance_hypernym", "hyponym instance_hyponym"),
    "MEMBER_HOLONYM": ("holo_member", "mero_member"),
    "PART_HOLONYM": ("holo_part", "mero_part"),
    "SUBSTANCE_HOLONYM": ("holo_substance", "mero_substance"),
    "ENTAILS": ("entails", "is_entailed_by"),
    "CAUSES": ("causes", "is_caused_by"),
    "PERTAINYM": ("pertainym", ""),
    "PARTICIPLE": ("participle", ""),
    "TOPIC_DOMAIN": ("domain_topic", "has_domain_topic"),
    "REGION_DOMAIN": ("domain_region", "has_domain_region"),
    "USAGE_DOMAIN": ("exemplifies", "is_exemplified_by"),
    "ALSO_SEE": ("also", ""),
    "ANTONYM": ("antonym", ""),
    "SIMILAR_TO": ("similar", ""),
    "ATTRIBUTE": ("attribute", ""),
    "DERIVATION": ("derivation", ""),
}
_TYPES = {
    relation: (link_type, bool(is_backward))
    for link_type, directions in _RELATIONS.items()
    for is_backward, relations in enumerate(directions)
    for relation in relations.split()
}
_CLASSES = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}


class _Sense(NamedTuple):
    word: str  # as written
    synset: str
    number: int = 1
    key: str = ""
    tag_count: int = 0
    entry: str = ""


def read(path: Path, hints: Hints) -> Tables:
    """Take the words of one lexicon, with those of any that it extends.

    A lexicon with no is-a links borrows another's synsets, matched by the interlingual index.
    """
    own = lexicons(path, hints)
    known = [*own, *(lexicons(Path(hints.base).expanduser(), Hints()) if hints.base else [])]
    family = _with_bases(chosen := _chosen(own, hints.lexicon, path), known)
    synsets, renamed = _all(family, "synsets"), dict[str, str]()
    if not _has_is_a(synsets):
        synsets, renamed = _borrowed(synsets, _all([_lender(chosen, known)], "synsets"))

    def id_of(id_: str) -> str:
        id_ = renamed.get(id_, id_)  # a bare offset is kept for WordNet 3.0
        return f"{chosen['id']}-{id_}" if OFFSET.fullmatch(id_) else id_

    tables = Tables(Info(""))
    senses = _senses(family, tables, id_of)
    skipped = _add_synsets(tables, synsets, senses, id_of)
    tables.senses = [
        SenseRow(*sense[:5]) for sense in senses.values() if sense.synset not in skipped
    ]
    links = [*_synset_links(synsets, id_of), *_sense_links(family, senses, str(path))]
    classes = {row.id: _CLASSES[row.pos] for row in tables.synsets}
    repairs = {f"left out {id_}, which is no noun, verb, adjective or adverb" for id_ in skipped}
    for link in links:
        ends = {classes.get(link.source), classes.get(link.target)}
        if link.type == "HYPERNYM" and len(ends) > 1 and None not in ends:
            repairs.add(f"dropped the is-a link from {link.source} across to {link.target}")
        elif link.source not in skipped and link.target not in skipped:
            is_verb_group = link.type == "SIMILAR_TO" and ends == {"v"}
            tables.links.append(link._replace(type="VERB_GROUP") if is_verb_group else link)
    report_left_out(_unknown_relations(family, synsets))
    language = language_code(chosen["language"])
    title = f"{chosen['label']} {chosen['version']}"
    tables.info = Info(title, is_wordnet=True, language=language, repairs=tuple(sorted(repairs)))
    return tables


def _chosen(own: list[Element], wanted: str | None, path: Path) -> Element:
    ids = [lexicon["id"] for lexicon in own]
    if not ids:
        raise SourceError(f"{path} has no lexicon.")
    if wanted is not None and wanted not in ids:
        raise InputError(f"{path} has no lexicon {wanted!r}. It has: {', '.join(ids)}.")
    if wanted is None and len(ids) > 1:
        say(f"Took the lexicon {ids[0]}. With --lexicon, there is also: {', '.join(ids[1:])}.")
    return own[ids.index(wanted) if wanted else 0]


def _with_bases(lexicon: Element, known: list[Element]) -> list[Element]:
    family = [lexicon]
    while wanted := family[0].get("extends"):
        unused = (other for other in known if all(other is not used for used in family))
        if not (base := next((other for other in unused if other["id"] == wanted["id"]), None)):
            raise SourceError(
                f"{family[0]['id']} extends {wanted['id']} {wanted['version']}. "
                "Name the file that has it, with --base."
            )
        if base["version"] != wanted["version"]:
            raise SourceError(
                f"{family[0]['id']} extends version {wanted['version']} of {wanted['id']}, "
                f"not version {base['version']}."
            )
        family.insert(0, base)
    return family


def _lender(lexicon: Element, known: list[Element]) -> Element:
    required = [other["id"] for other in lexicon.get("requires", ())]
    able = [x for x in known if not x.get("extends") and _has_is_a(x.get("synsets", []))]
    if not able:
        raise SourceError(
            f"{lexicon['id']} has no is-a links of its own. Name the WN-LMF file of the wordnet "
            f"that it follows{f' ({required[0]})' if required else ''}, with --base."
        )
    lender = min(able, key=lambda other: other["id"] not in required)
    say(f"{lexicon['id']} has no is-a links of its own, so it takes those of {lender['id']}.")
    return lender


def _borrowed(own: list[Element], lent: list[Element]) -> tuple[list[Element], dict[str, str]]:
    """Our synsets and the lender's, and which of its ids stand for ours."""
    by_ili = {synset.get("ili"): synset["id"] for synset in own}
    renamed = {
        synset["id"]: by_ili[synset["ili"]]
        for synset in lent
        if synset["ili"] in by_ili and synset["ili"] not in ("", "in")  # "in" asks for a new one
    }
    if own and not renamed:
        raise SourceError("The two lexicons share no interlingual id (ili) to match synsets by.")
    return [*own, *({**synset, "external": synset["id"] in renamed} for synset in lent)], renamed


def _has_is_a(synsets: list[Element]) -> bool:
    return any(link.type == "HYPERNYM" for link in _synset_links(synsets, str))


def _all(family: list[Element], kind: str) -> list[Element]:
    return [element for lexicon in family for element in lexicon.get(kind, ())]


def _senses(family: list[Element], tables: Tables, id_of: Rename) -> dict[str, _Sense]:
    """Each sense by its id, with the word as written. Adds irregular forms to the tables."""
    senses: dict[str, _Sense] = {}
    lemmas: dict[str, Element] = {}
    ranked: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
    for lexicon in family:
        key_of = _key_reader(lexicon)
        for entry in lexicon.get("entries", ()):
            if not entry.get("external"):
                lemmas[entry["id"]] = entry["lemma"]
            elif entry["id"] not in lemmas:
                raise SourceError(f"{lexicon['id']} adds to {entry['id']}, which is missing.")
            word, pos = (lemmas[entry["id"]][part] for part in ("writtenForm", "partOfSpeech"))
            place = word_key(word), _CLASSES.get(pos, "")
            forms = (
                form["writtenForm"] for form in entry.get("forms", ()) if "writtenForm" in form
            )
            tables.inflections += [InflectionRow(word_key(f), *place[::-1]) for f in forms]
            for sense in _by_rank(entry.get("senses", ())):
                if sense["id"] in senses and not sense.get("external"):
                    raise SourceError(f"{lexicon['id']} repeats the sense id {sense['id']!r}.")
                if not sense.get("external"):
                    # n ranks the senses of all the entries that share an index, as Turkey and
                    # turkey do. Without one, each entry counts from 1 and they keep their order.
                    rank = sense.get("n") if entry.get("index") else None
                    ranked[place].append((rank or math.inf, sense["id"]))
                    count = sum(count["value"] for count in sense.get("counts", ()))
                    row = word, id_of(sense["synset"]), 1, key_of(sense), count
                    senses[sense["id"]] = _Sense(*row, entry["id"])
    for own in ranked.values():
        for number, (_, id_) in enumerate(sorted(own, key=itemgetter(0)), 1):
            senses[id_] = senses[id_]._replace(number=number)
    return senses


def _by_rank(senses: list[Element]) -> list[Element]:
    return sorted(senses, key=lambda sense: sense.get("n") or math.inf)


def _unknown_relations(family: list[Element], synsets: list[Element]) -> Counter[str]:
    """The relations that Princeton's WordNet lacks, by kind. It has no is-a between senses."""
    senses = [sense for entry in _all(family, "entries") for sense in entry.get("senses", ())]
    return Counter(
        kind
        for elements, refused in ((synsets, ""), (senses, "HYPERNYM"))
        for relation in _all(elements, "relations")
        if (kind := relation["relType"]) not in _TYPES or _TYPES[kind][0] == refused
    )


def _key_reader(lexicon: Element) -> Callable[[Element], str]:
    """A sense key is metadata or, in Open English WordNet, is escaped into the sense's id."""
    unescape = require("wn.compat.sensekey", "lmf").unescape
    flavour = "oewn" if lexicon["version"] < "2025" else "oewn-v2"

    def key_of(sense: Element) -> str:
        key = (sense.get("meta") or {}).get("identifier", "")
        if not key and "__" in sense["id"]:
            key = unescape(sense["id"].removeprefix(lexicon["id"] + "-"), flavor=flavour)
        return key.lower() if "%" in key else ""

    return key_of


def _add_synsets(
    tables: Tables, synsets: list[Element], senses: dict[str, _Sense], id_of: Rename
) -> set[str]:
    """Name synsets as NLTK does, after the first word's sense number. Returns those left out."""
    members, satellites = defaultdict(list), defaultdict(list)
    is_satellite = {id_of(s["id"]) for s in synsets if s.get("partOfSpeech") == "s"}
    for id_, sense in senses.items():
        members[sense.synset].append(id_)
    for sense in sorted(senses.values(), key=lambda sense: sense.number):
        if sense.synset in is_satellite:
            satellites[word_key(sense.word)].append(sense.synset)
    skipped = set()
    for synset in (synset for synset in synsets if not synset.get("external")):
        id_, pos = id_of(synset["id"]), synset.get("partOfSpeech") or synset["id"].split("-")[-1]
        if pos not in _CLASSES:
            skipped.add(id_)
            continue
        name, own = id_, [senses[sense] for sense in _in_order(members[id_], senses, synset)]
        if own:
            word = word_key(own[0].word)
            number = satellites[word].index(id_) + 1 if id_ in is_satellite else own[0].number
            name = f"{word}.{pos}.{number:02}"
        lemmas = tuple(dict.fromkeys(sense.word.replace(" ", "_") for sense in own))
        definition = "; ".join(text["text"] for text in synset.get("definitions", ()))
        examples = tuple(text["text"].strip('"') for text in synset.get("examples", ()))
        row = SynsetRow(id_, name, pos, lemmas, definition, examples, place=synset["place"])
        tables.synsets.append(row._replace(supersense=synset.get("lexfile") or ""))
    return skipped


def _in_order(ids: list[str], senses: dict[str, _Sense], synset: Element) -> list[str]:
    """As ``members`` lists them, by sense or by entry."""
    places = {member: place for place, member in enumerate(synset.get("members") or ())}
    return sorted(ids, key=lambda id_: places.get(id_, places.get(senses[id_].entry, len(places))))


def _synset_links(synsets: list[Element], id_of: Rename) -> Iterator[LinkRow]:
    for synset in synsets:
        for relation in synset.get("relations", ()):
            if (kind := relation["relType"]) in _TYPES:
                link_type, is_backward = _TYPES[kind]
                ends = id_of(synset["id"]), id_of(relation["target"])
                a, b = reversed(ends) if is_backward else ends
                if a != b or link_type != "HYPERNYM":
                    yield LinkRow(a, link_type, b, "", "", "instance" in kind, synset["place"])


def _sense_links(family: list[Element], senses: dict[str, _Sense], place: str) -> Iterator[LinkRow]:
    for sense in (sense for entry in _all(family, "entries") for sense in entry.get("senses", ())):
        for relation in sense.get("relations", ()):
            link_type, is_backward = _TYPES.get(relation["relType"], ("", False))
            if link_type in ("", "HYPERNYM") or sense["id"] not in senses:
                continue
            # The target may be a whole synset. If it is neither, the checks will name it.
            ends = (
                senses[sense["id"]],
                senses.get(relation["target"], _Sense("", relation["target"])),
            )
            a, b = reversed(ends) if is_backward else ends
            words = [end.word.replace(" ", "_") if a.word and b.word else "" for end in (a, b)]
            yield LinkRow(a.synset, link_type, b.synset, words[0], words[1], place=place)
