from typing import Any

import click

import wngraph
from wngraph.cli.common import (
    json_option,
    measures_option,
    print_json,
    print_table,
    scoring_options,
)
from wngraph.comparison import comparison
from wngraph.errors import InputError
from wngraph.home import say
from wngraph.job import Job
from wngraph.measures import QUICK, as_measure
from wngraph.options import LEFT, RIGHT, Options


@click.command()
@click.argument("a")
@click.argument("b")
@measures_option
@scoring_options
@json_option
def command(
    a: str,
    b: str,
    measures: tuple[Any, ...],
    graph: str | None,
    database: str | None,
    as_json: bool,
    **keywords: Any,
) -> None:
    """Score two words or synsets, by every quick measure that applies or by those named."""
    options = Options.of(keywords)
    with wngraph.open(graph, database=database) as opened:
        store = opened.store
        chosen = measures or [
            m for m in map(as_measure, QUICK) if store.info.is_wordnet or not m.needs_wordnet
        ]
        rows, reasons = [], []
        for measure in chosen:
            job = Job(store, measure, options)
            left, right, name = job.known(a, LEFT), job.known(b, RIGHT), job.measure.name
            row = {
                k: v.item(0) for k, v in comparison(store, left, right, [measure], options).items()
            }
            if row["status"] != "ok":
                reasons.append(job.why_not(left, right))
            if row["status"] == "ok" or measures:
                senses = {part: row[f"{name}_{part}"] for part in ("left", "right", "subsumer")}
                rows.append({"measure": name, "score": row[name], **senses})
    if len(reasons) == len(chosen):
        raise InputError(reasons[0])
    (print_json if as_json else print_table)(rows)
    for reason in reasons if measures else reasons[:1]:
        say(reason)
