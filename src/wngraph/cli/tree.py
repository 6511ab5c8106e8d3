from collections.abc import Callable, Iterator
from typing import Any

import click

import wngraph
from wngraph._base.records import Synset
from wngraph.cli.common import term_options
from wngraph.cli.senses import senses_of


@click.command()
@click.argument("term")
@click.option(
    "-d",
    "--depth",
    type=click.IntRange(min=0),
    default=1,
    show_default=True,
    help="How many levels to show below.",
)
@term_options
def command(term: str, depth: int, graph: str | None, database: str | None, **options: Any) -> None:
    """Show what lies above and below a synset, or each sense of a word.

    (+12) means that 12 synsets below that one are not shown.
    """
    with wngraph.open(graph, database=database) as opened:

        def label(synset: Synset) -> str:
            is_clear = opened.info.is_wordnet or synset.name == synset.id
            return synset.name if is_clear else f"{synset.name} [{synset.id}]"

        for place, synset in enumerate(senses_of(opened, term, options)):
            heading = ": ".join(filter(None, [label(synset), " ".join(synset.definition.split())]))
            lines = [""] * bool(place) + [heading]
            if above := _branches(opened, synset, "hypernym", None):
                lines += ["Above:", *_drawn(synset, above, label, counted=False)]
            if synset.hyponym_count:
                below = _branches(opened, synset, "hyponym", depth)
                lines += [f"Below, {synset.hyponym_count:,} in all{':' if depth else '.'}"]
                lines += _drawn(synset, below, label, counted=True)
            click.echo("\n".join(lines))


def _branches(
    graph: wngraph.Graph, top: Synset, link: str, depth: int | None
) -> dict[str, list[Synset]]:
    """By id, where the link leads from each synset that is less than ``depth`` links away."""
    if depth == 0:
        return {}
    inner = [top, *graph.related(top, link, depth=depth and depth - 1)]
    forks = (synset for synset in inner if link == "hypernym" or synset.hyponym_count)
    return {synset.id: onward for synset in forks if (onward := graph.related(synset, link))}


def _drawn(
    top: Synset, onward: dict[str, list[Synset]], label: Callable[[Synset], str], *, counted: bool
) -> Iterator[str]:
    """The lines of a tree. A synset that is reached twice has its branches drawn once."""
    drawn, waiting = set(), [(top, "", "")]
    while waiting:  # a taxonomy may be too deep for recursion
        synset, lead, indent = waiting.pop()
        children, note = onward.get(synset.id, []), ""
        if children and synset.id in drawn:
            children, note = [], " (shown above)"
        elif counted and synset.hyponym_count and not children:
            note = f" (+{synset.hyponym_count:,})"
        drawn.add(synset.id)
        if synset is not top:
            yield lead + label(synset) + note
        for place, child in enumerate(sorted(children, key=label, reverse=True)):
            fork, bar = ("├ ", "│ ") if place else ("└ ", "  ")
            waiting.append((child, indent + fork, indent + bar))
