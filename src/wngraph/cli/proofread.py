"""wngraph proofread"""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import wngraph
from wngraph._base.home import say
from wngraph.cli.common import (
    F,
    json_option,
    option_flags,
    print_json,
)
from wngraph.files import read_terms

scope_choice = click.Choice(["1", "3", "5", "max"], case_sensitive=False)
FOUND = 1


def detector_options(command: F) -> F:
    """Add --graph, --database and --data-dir, and the flags that make up an ``Options``."""
    data_dir = click.option(
        "--data-dir", metavar="DIR", help="Where RG-65 is, to calibrate a measure."
    )
    return option_flags("ic", "vectors", "workers")(data_dir(command))


@click.command("proofread")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("-m", "--measure", help="Use Budanitsky and Hirst's method, with this measure.")
@click.option("--scope", type=scope_choice, help="Paragraphs to search.  [default: max; 1 with -m]")
@click.option("--threshold", type=float, help="The least score to report.  [default: calibrated]")
@click.option("--ignore", metavar="WORD", multiple=True, help="Never report it. Repeat for more.")
@click.option("--ignore-file", metavar="FILE", help="Words never to report, one on each line.")
@click.option("--markdown/--plain", default=None, help="[default: by file name]")
@click.option("--encoding", metavar="NAME", help="[default: told from the file]")
@json_option
@detector_options
def command(
    files: tuple[str, ...],
    ignore: tuple[str, ...],
    ignore_file: str | None,
    as_json: bool,
    graph: str | None,
    database: str | None,
    **options: Any,
) -> None:
    """Find real words typed for others, such as diary for dairy.

    FILE is plain text or Markdown, a folder of them, or - for standard input. It is never changed.
    The exit status is 0 for no findings, 1 for some, and 2 for an error.
    """
    from wngraph.proofreading.text import files_in

    paths = [str(p) for f in files for p in (files_in(Path(f)) if Path(f).is_dir() else [f])]
    ignored = [*ignore, *(read_terms(ignore_file) if ignore_file else ())]
    with wngraph.open(graph, database=database) as opened:
        found = {
            path: wngraph.proofread(Path(path), graph=opened, ignore=ignored, **options)
            for path in dict.fromkeys(paths)
        }
    findings = [(path, finding) for path, each in found.items() for finding in each]
    if as_json:
        print_json([{"file": path, **asdict(finding)} for path, finding in findings])
    else:
        for path, finding in findings:
            click.echo(f"{path}:{finding}")
        say(f"{_count(len(findings), 'finding')} in {_count(len(found), 'file')}.")
    if findings:
        raise click.exceptions.Exit(FOUND)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
