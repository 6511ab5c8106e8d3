from typing import Any

import click

import wngraph
from wngraph._base.home import say
from wngraph.cli.common import database_option, option_flag, ranking_measure_option
from wngraph.cli.served import address, served_option


@click.command()
@click.option("--label", required=True, help="The label of your nodes, such as Product.")
@click.option("--via", required=True, metavar="TYPE", help="Their links to synsets or words.")
@click.option("--type", default="RELATED", show_default=True, help="The links to write.")
@click.option("-k", default=10, show_default=True, help="How many links from each node.")
@click.option("--at-least", type=float, metavar="SCORE", help="Write no link that scores less.")
@ranking_measure_option
@option_flag("combine")
@option_flag("ic")
@option_flag("vectors")
@option_flag("virtual_root")
@option_flag("pos")
@option_flag("within")
@option_flag("senses")
@option_flag("workers")
@served_option
@database_option
def command(graph: str | None, database: str | None, **options: Any) -> None:
    """Link each of your nodes in Neo4j to those whose tags are most like its own.

    Running it again replaces the links that it made, and no others.

    \b
    wngraph link --label Product --via TAGGED -m lin -k 10 --type RELATED
    """
    with wngraph.open(address(graph), database=database) as opened:
        say(f"Wrote {opened.link(**options):,} {options['type']} links.")
