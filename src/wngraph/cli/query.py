from pathlib import Path
from typing import Any

import click

import wngraph
from wngraph._base.home import atomic_write, say
from wngraph.cli.common import database_option, json_option, output_option, print_json, print_table
from wngraph.cli.served import address, find_address, served_option
from wngraph.errors import InputError
from wngraph.files.write import format_of, write_table
from wngraph.queries import library


@click.command()
@click.argument("name", required=False)
@click.argument("assignments", nargs=-1, metavar="[PARAMETER=VALUE]...")
@click.option("--show", is_flag=True, help="Print the Cypher, ready to paste into Browser.")
@served_option
@database_option
@output_option
@json_option
def command(
    name: str | None,
    assignments: tuple[str, ...],
    show: bool,
    graph: str | None,
    database: str | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Run a query from the Cypher library. With no NAME, list them.

    \b
    wngraph query senses word=dog
    wngraph query is-a-path a=car b=bicycle pos=n
    wngraph query subtree word=bear.n.01 --show
    """
    if name is None:
        queries = map(library.named, library.NAMES)
        _put(["query", "answers"], [[q.usage, q.summary] for q in queries], output, as_json)
        return
    from wngraph.jobs import query as querying

    query, parameters = library.named(name), _parameters(assignments)
    if show:
        if not parameters:
            cypher = query.bound(query.example)
        elif graph or find_address(graph):
            with wngraph.open(address(graph), database=database) as opened:
                cypher = querying.pasteable(opened.fresh_store(), name, parameters)
        else:
            cypher = querying.pasteable(None, name, parameters)
            say("No server is running, so the words stand as typed and were not looked up.")
        if output:
            with atomic_write(output) as scratch:
                scratch.write_text(cypher, "utf-8")
        else:
            click.echo(cypher, nl=False)
        return
    with wngraph.open(address(graph), database=database) as opened:
        table = opened.query(query.name, as_frame=False, **parameters)
    columns, rows = list(table), list(map(list, zip(*table.values(), strict=True)))
    if not rows:
        say("No rows.")
    _put(columns, rows, output, as_json)


def _parameters(assignments: tuple[str, ...]) -> dict[str, str]:
    parameters: dict[str, str] = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"Write {assignment!r} as PARAMETER=VALUE, such as word=dog.")
        if name in parameters:
            raise InputError(f"{name}= is given twice.")
        parameters[name] = value
    return parameters


def _put(columns: list[str], rows: list[list[Any]], output: Path | None, as_json: bool) -> None:

    if not as_json and not (output and format_of(output) in ("json", "jsonl")):
        rows = [[", ".join(v) if isinstance(v, list) else v for v in row] for row in rows]
    if output:
        with write_table(output, columns, "json" if as_json else None) as write:
            write([[row[place] for row in rows] for place in range(len(columns))])
    else:
        records = [dict(zip(columns, row, strict=True)) for row in rows]
        (print_json if as_json else print_table)(records)
