"""An index as the rows that the queries in ``queries/load`` take."""

from itertools import repeat
from typing import Any

from wngraph._base.records import LINK_TYPES
from wngraph._base.tables import InflectionRow
from wngraph.queries.schema import property_name
from wngraph.stores.index import COLUMNS, SEPARATOR, Index


def synset_columns(index: Index) -> dict[str, list[Any]]:
    """Each property of ours, for every synset in order of number."""
    columns: dict[str, list[Any]] = {
        name: index.strings(name).tolist() for name in ("id", "name", "definition")
    }
    for name in ("lemmas", "examples"):
        texts = index.strings(name).tolist()
        columns[name] = [text.split(SEPARATOR) if text else [] for text in texts]
    if index.has("supersense"):
        columns["supersense"] = [text or None for text in index.strings("supersense").tolist()]
        frames = index.strings("frames").tolist()
        columns["frames"] = [text.split(SEPARATOR) if text else None for text in frames]
    columns.update({property_name(name): index[name].tolist() for name in COLUMNS})
    columns["pos"] = list(map(chr, columns["pos"]))
    columns["ic"] = index[f"ic_{index.info.default_ic}"].tolist()
    columns["number"] = list(range(index.info.size))
    return columns


def word_rows(index: Index) -> list[Any]:
    """Each word, with its senses."""
    synsets = index.ragged("senses")
    senses = list(
        zip(
            synsets.values.tolist(),
            index["sense_number"].tolist(),
            (key or None for key in index.strings("key").tolist()),
            index["sense_tag_count"].tolist(),
            strict=True,
        )
    )
    starts = synsets.starts.tolist()
    words = index.strings("word").tolist()
    return [(word, senses[starts[i] : starts[i + 1]]) for i, word in enumerate(words)]


def link_rows(index: Index) -> dict[str, list[Any]]:
    """The links of each type."""
    lemmas = [
        [lemma or None for lemma in index.strings(end).tolist()]
        for end in ("source_lemma", "target_lemma")
    ]
    links = {}
    for link_type in LINK_TYPES:
        rows = index.link_rows(link_type)
        ends = index["link_source"][rows].tolist(), index["link_target"][rows].tolist()
        instance = (
            index["link_instance"][rows].tolist() if link_type == "HYPERNYM" else repeat(None)
        )
        links[link_type] = list(
            zip(*ends, instance, lemmas[0][rows], lemmas[1][rows], strict=False)
        )
    return links


def inflection_rows(index: Index) -> list[InflectionRow]:
    parts = (text.split(SEPARATOR) for text in index.strings("inflection").tolist())
    return [InflectionRow(form, pos, base) for pos, form, base in parts]
