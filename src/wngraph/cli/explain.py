from pathlib import Path
from typing import Any

import click

import wngraph
from wngraph._base.home import say
from wngraph.cli.common import (
    json_option,
    measures_option,
    output_option,
    print_json,
    scoring_options,
)
from wngraph.cli.output import destination
from wngraph.cli.sides import as_kind, holds, holds_flags
from wngraph.errors import InputError
from wngraph.jobs.explain import Explanation, format_of
from wngraph.jobs.job import options_for, refuse_unused
from wngraph.jobs.sets import usual_measure
from wngraph.measures import as_measure


@click.command()
@click.argument("a")
@click.argument("b")
@measures_option
@holds_flags
@output_option
@json_option
@click.option("--open", "in_browser", is_flag=True, help="Show the path in Neo4j Browser.")
@click.option("--browser-url", metavar="URL", help="Where Browser is, for a server of your own.")
@scoring_options
def command(
    a: str,
    b: str,
    measures: tuple[str, ...],
    output: Path | None,
    as_json: bool,
    in_browser: bool,
    browser_url: str | None,
    graph: str | None,
    database: str | None,
    **options: Any,
) -> None:
    """Show the senses, the path and the numbers behind a score, by lin or the named measure.

    With --sets or --text, show each member's best match.

    With -o, write a picture (.svg, .png or .pdf), .json or .txt.
    """
    kind = holds(options)
    if output := destination(output):
        format_of(output)
        if len(measures) > 1:
            raise InputError("A file holds one explanation. Give one measure with -o.")
    if in_browser := in_browser or browser_url is not None:
        from wngraph.cli.served import address

        graph = address(graph)
    with wngraph.open(graph, database=database) as opened:
        left, right = as_kind(opened, kind, [a], [b], options["lang"]) if kind else (a, b)
        chosen = list(map(as_measure, measures or [usual_measure(options, left)]))
        refuse_unused(chosen, options)
        found = [opened.explain(left, right, measure=m, **options_for(m, options)) for m in chosen]
    if all(explanation.reason for explanation in found):
        raise InputError(found[0].reason)
    if output:
        found[0].save(output)
        say(f"Wrote {output}.")
    if as_json:
        records = [explanation.to_dict() for explanation in found]
        print_json(records if len(records) > 1 else records[0])
    elif not output:
        click.echo("\n\n\n".join(map(str, found)))
    if in_browser:
        _open(found, str(graph), database, browser_url)


def _open(found: list[Explanation], uri: str, database: str | None, page: str | None) -> None:
    import webbrowser

    from wngraph.queries import registry
    from wngraph.server import browser

    senses = [synset for e in found for synset in (e.sense_a, e.sense_b)]
    groups = senses, [e.subsumer for e in found], [*senses, *(s for e in found for s in e.path)]
    ids = [list(dict.fromkeys(s.id for s in synsets if s and s.id)) for synsets in groups]
    if not ids[0]:
        raise InputError(f"No one path gives this {found[0].measure} score, so none can be shown.")
    url = browser.path_url(ids, uri, database, page)
    say(f"Neo4j Browser: {url}")
    if running := registry.find(uri):
        password = Path(running.folder, registry.PASSWORD_FILE)
        say(f"If it asks, the user is {registry.USER} and the password is in {password}")
    webbrowser.open(url)
