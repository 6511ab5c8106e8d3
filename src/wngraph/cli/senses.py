import shutil
import sys
import textwrap
from typing import Any

import click

import wngraph
from wngraph._base.records import Synset
from wngraph.cli.common import json_option, print_json, print_table, term_options
from wngraph.terms.tagged import tagged

_LEAST_WIDTH = 30  # of the last column


@click.command()
@click.argument("word")
@term_options
@json_option
def command(
    word: str, graph: str | None, database: str | None, as_json: bool, **options: Any
) -> None:
    """List the senses of each base form of a word, commonest first.

    The column "tagged" says how often the word has that sense in a sense-tagged corpus.
    """
    with wngraph.open(graph, database=database) as opened:
        synsets, found = senses_of(opened, word, options), opened.resolve(word, **options)
        lemmas, _, counts = (column.tolist() for column in tagged(opened.store, found))
        is_wordnet = opened.info.is_wordnet
    rows = []
    for synset, lemma, count in zip(synsets, lemmas, counts, strict=True):
        # A synset, or a word of another language, has the counts of all the lemmas.
        count = count if lemma else sum(synset.tag_counts)
        row: dict[str, Any] = {"name": synset.name, "id": synset.id}
        if is_wordnet:
            row |= {"supersense": synset.supersense, "tagged": count}
        if as_json:
            row |= {name: getattr(synset, name) for name in ("lemmas", "definition", "examples")}
            row |= {"key": synset.key(lemma), "frames": synset.frames} if is_wordnet else {}
        else:
            words = ", ".join(synset.lemmas[0 if is_wordnet else 1 :])
            words = words.replace("_", " ") if is_wordnet else words
            row["meaning"] = ": ".join(filter(None, [words, " ".join(synset.definition.split())]))
        rows.append(row)
    if as_json:
        print_json(rows)
    else:
        print_table(_wrapped(rows) if sys.stdout.isatty() else rows)


def senses_of(graph: wngraph.Graph, term: str, options: dict[str, Any]) -> list[Synset]:
    """A term's senses, or the error that says why it has none."""
    graph.related(term, depth=0, **options)  # unlike senses(), it raises that error
    return graph.senses(term, **options)


def _wrapped(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Continue each meaning on further rows, to fit the terminal."""
    others = [name for name in rows[0] if name != "meaning"]
    taken = sum(max(len(name), *(len(str(row[name])) for row in rows)) + 2 for name in others)
    width = shutil.get_terminal_size().columns - taken
    if width < _LEAST_WIDTH and "supersense" in others:
        return _wrapped([{k: v for k, v in row.items() if k != "supersense"} for row in rows])
    lines = []
    for row in rows:
        first, *rest = textwrap.wrap(row["meaning"], max(width, _LEAST_WIDTH)) or [""]
        lines.append(row | {"meaning": first})
        lines += [dict.fromkeys(others, "") | {"meaning": text} for text in rest]
    return lines
