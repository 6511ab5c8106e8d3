import math
from typing import Any

import click

import wngraph
from wngraph._base.home import say
from wngraph.cli.common import (
    json_option,
    measures_option,
    print_json,
    print_table,
    scoring_options,
)
from wngraph.errors import InputError
from wngraph.jobs.job import options_for
from wngraph.measures import LEADING_MEASURE, QUICK, as_measure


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
    **options: Any,
) -> None:
    """Score two words or synsets, by walk and the classic measures, or by those named."""
    with wngraph.open(graph, database=database) as opened:
        named = list(map(as_measure, measures or (LEADING_MEASURE, *QUICK)))
        chosen = [m for m in named if measures or opened.info.is_wordnet or not m.needs_wordnet]
        table = opened.compare([a], [b], measures=chosen, as_frame=False, **options)
        unscored = [m for m in chosen if math.isnan(table[m.name][0])]
        reasons = [
            opened.explain(a, b, measure=m, **options_for(m, options)).reason
            for m in (unscored if measures else unscored[:1])
        ]
    if unscored == chosen:
        raise InputError(reasons[0])
    parts = ["left", "right", "subsumer"]
    parts += [f"{part}_id" for part in parts if f"{chosen[0].name}_{part}_id" in table]
    rows = [
        {"measure": m.name, "score": table[m.name].item()}
        | {part: table[f"{m.name}_{part}"].item() for part in parts}
        for m in chosen
        if measures or m not in unscored
    ]
    (print_json if as_json else print_table)(rows)
    for reason in reasons:
        say(reason)
