from pathlib import Path
from typing import Any

import click
import numpy as np

import wngraph
from wngraph._base.home import DEFAULT_GRAPH, graph_names, home, index_path, say, size_text
from wngraph._base.records import LINK_TYPES, POS_NAMES, Info
from wngraph.cli.common import database_option, json_option, print_json, print_table
from wngraph.errors import DataError
from wngraph.stores.index import SEPARATOR, Index


@click.command()
@click.argument("name", metavar="[NAME|URI]", required=False)
@click.option("--graph", metavar="NAME|URI", help="The same as giving NAME or URI.")
@database_option
@json_option
def command(name: str | None, graph: str | None, database: str | None, as_json: bool) -> None:
    """List what is ingested, or describe one graph."""
    if (name := name or graph) is None:
        _list_graphs(as_json)
        return
    if name == DEFAULT_GRAPH and not index_path(name).exists():
        raise DataError("WordNet is not built yet. Run: wngraph ingest")
    with wngraph.open(name, database=database) as opened:
        # Counting what Neo4j holds would mean reading all of it.
        index = None if "://" in name else opened.store.index()
        facts = {**_facts(opened.info, index), "location": repr(opened.store)}
    if as_json:
        print_json(facts)
        return
    for key, value in facts.items():
        if key == "senses" and facts.get("lemmas", 0) > value:
            same = facts["lemmas"] - value
            value = f"{value:,} ({same:,} lemmas differ only in case from another in their synset)"
        for line in value if isinstance(value, list) else [_shown(value)]:
            click.echo(f"{key.replace('_', ' '):<12}{line}")


def _list_graphs(as_json: bool) -> None:
    graphs = [_summary(name) for name in graph_names()]
    others = {
        folder.name: _size(folder)
        for folder in sorted(home().glob("[!.]*"))
        if folder.is_dir() and folder.name != "graphs"
    }
    if as_json:
        print_json({"home": home(), "graphs": graphs, "other_bytes": others})
        return
    for row in graphs:
        row["size"] = size_text(row.pop("bytes"))
    print_table([{key: _shown(value) for key, value in row.items()} for row in graphs])
    if not graphs:
        say("Nothing is ingested yet. WordNet is built on first use, or by: wngraph ingest")
    also = ", ".join(f"{name} {size_text(size)}" for name, size in others.items() if size)
    click.echo(f"\nData folder: {home()}" + (f" (also {also})" if also else ""))


def _summary(name: str) -> dict[str, Any]:
    path = index_path(name)
    try:
        index = Index.load(path)
        facts = index.info.title, index.info.size, index.strings("word").size, index.info.default_ic
    except DataError as error:
        say(str(error))
        facts = "(cannot be opened)", 0, 0, ""
    named = dict(zip(("title", "concepts", "words", "ic"), facts, strict=True))
    return {"name": name, **named, "bytes": path.stat().st_size}


def _facts(info: Info, index: Index | None) -> dict[str, Any]:
    sizes = dict(zip(POS_NAMES.values(), info.sizes, strict=True))
    return {
        "title": info.title,
        "concepts": info.size,
        **({"by_pos": sizes, "language": info.language} if info.is_wordnet else {}),
        **(_contents(index) if index else {}),
        "default_ic": info.default_ic,
        "repairs": list(info.repairs),
        "fingerprint": info.fingerprint,
    }


def _contents(index: Index) -> dict[str, Any]:
    links = np.diff(index["link_starts"]).tolist()
    # Adjectives and adverbs have no taxonomy, so each would count as a top.
    depth = index["depth"][: index.info.span("a").start]
    lemmas = sum(text.count(SEPARATOR) + 1 for text in index.strings("lemmas").tolist() if text)
    return {
        "words": index.strings("word").size,
        **({"lemmas": lemmas} if index.info.is_wordnet else {}),
        "senses": len(index["sense_number"]),
        "links": {kind.lower(): n for kind, n in zip(LINK_TYPES, links, strict=True) if n},
        "tops": int(np.count_nonzero(depth == 1)),
        "depth": int(depth.max(initial=0)),
    }


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {count:,}" for key, count in value.items())
    return f"{value:,}" if isinstance(value, int) else str(value)


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
