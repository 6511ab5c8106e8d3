from pathlib import Path

import click

import wngraph
from wngraph._base.home import say
from wngraph.cli.common import database_option, graph_option
from wngraph.errors import InputError, require


@click.command("fit-vectors")
@click.argument(
    "source", metavar="IN", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.argument("target", metavar="OUT", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--method",
    type=click.Choice(["counterfit", "retrofit"]),
    default="counterfit",
    show_default=True,
    help="Both draw like words together; counterfit also parts antonyms.",
)
@click.option(
    "--hypernyms/--no-hypernyms",
    default=True,
    help="Count a word and its hypernym as alike, besides synonyms.  [default: on]",
)
@graph_option
@database_option
def command(
    source: Path,
    target: Path,
    method: str,
    hypernyms: bool,
    graph: str | None,
    database: str | None,
) -> None:
    """Fit word vectors to the graph's synonyms, antonyms and hypernyms.

    IN is a word2vec, GloVe, fastText or PARAGRAM file. OUT is written in word2vec's format:
    binary if its name ends in .bin, else text.
    """
    from wngraph.measures.vectors.files import read_vectors, write_vectors
    from wngraph.measures.vectors.fitting import fit

    # Whatever would stop the writing is better said before the work than after it.
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {target.parent} to write {target.name} in.")
    if target.exists() and target.samefile(source):
        raise InputError("OUT is the same file as IN, whose vectors would be lost.")
    require("gensim", "vectors")
    with wngraph.open(graph, database=database) as opened:
        fitted = fit(opened.store.index(), read_vectors(source), method, hypernyms=hypernyms)
    write_vectors(fitted, target)
    say(f"Wrote {target}.")
