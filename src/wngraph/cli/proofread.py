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
from wngraph.files.text import label_of
from wngraph.terms.options import checked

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
    measure: str | None,
    scope: str | None,
    threshold: float | None,
    ignore: tuple[str, ...],
    ignore_file: str | None,
    markdown: bool | None,
    encoding: str | None,
    as_json: bool,
    graph: str | None,
    database: str | None,
    data_dir: str | None,
    **options: Any,
) -> None:
    """Find real words typed for others, such as diary for dairy.

    FILE is plain text or Markdown, a folder of them, or - for standard input. It is never changed.
    The exit status is 0 for no findings, 1 for some, and 2 for an error.
    """
    from wngraph.proofreading.findings import detector, find
    from wngraph.proofreading.text import files_in, is_markdown, read_file

    paths = [str(p) for f in files for p in (files_in(Path(f)) if Path(f).is_dir() else [f])]
    texts = {path: read_file(path, encoding) for path in dict.fromkeys(paths)}
    ignored = [*ignore, *(read_terms(ignore_file) if ignore_file else ())]
    records = []
    with wngraph.open(graph, database=database) as opened:
        chosen = detector(opened, measure, scope, checked(options), threshold, data_dir)
        for path, text in texts.items():
            marked = is_markdown(path) if markdown is None else markdown
            for found in find(chosen, text, markdown=marked, ignore=ignored, label=label_of(path)):
                records.append({"file": path, **asdict(found)})
                if not as_json:
                    click.echo(f"{path}:{found}")
    if as_json:
        print_json(records)
    else:
        say(f"{_count(len(records), 'finding')} in {_count(len(texts), 'file')}.")
    if records:
        raise click.exceptions.Exit(FOUND)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
