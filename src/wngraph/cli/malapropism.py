"""wngraph evaluate --task malapropism"""

from pathlib import Path
from typing import Any

import click

import wngraph
from wngraph._base.home import say
from wngraph.cli.common import json_option, measures_option, output_option, print_json, print_table
from wngraph.cli.output import destination
from wngraph.cli.proofread import detector_options, scope_choice
from wngraph.errors import InputError, require
from wngraph.evaluation.sets import files_in
from wngraph.files.write import format_of, write_table
from wngraph.terms.options import checked

_MEASURES = ("default", "jcn", "lin", "lch", "res", "hso")


@click.command("malapropism")
@click.option(
    "--corpus", default="wsj", show_default=True, help="wsj, brown, reuters or a folder of texts."
)
@measures_option
@click.option(
    "--scope", "scopes", type=scope_choice, multiple=True, help="[default: each of the four]"
)
@click.option(
    "--draw",
    "draws",
    type=click.Choice(["even", "frequency"]),
    multiple=True,
    help="How an error is drawn from a noun's variations.  [default: both]",
)
@click.option(
    "--errors",
    type=click.IntRange(1, 100_000),
    default=1000,
    show_default=True,
    help="Plant at least this many.",
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@output_option
@json_option
@detector_options
def command(
    corpus: str,
    measures: tuple[str, ...],
    scopes: tuple[str, ...],
    draws: tuple[str, ...],
    errors: int,
    seed: int,
    output: Path | None,
    as_json: bool,
    graph: str | None,
    database: str | None,
    data_dir: str | None,
    **options: Any,
) -> None:
    """Plant real-word errors in texts, and see how many each measure finds.

    Without -m it runs the paper's five measures and "default", which is what proofread uses.
    -o takes .html for a report with charts, or a table's ending such as .csv.
    """
    from wngraph.proofreading.articles import articles
    from wngraph.proofreading.experiment import results, trials
    from wngraph.proofreading.findings import DEFAULT, detector
    from wngraph.proofreading.nouns import Nouns
    from wngraph.proofreading.planting import DRAWS
    from wngraph.proofreading.text import SCOPES

    output = destination(output, *files_in(data_dir))
    as_page = output is not None and format_of(output, ["html"]) == "html"
    if as_page:
        require("matplotlib", "evaluate")
    if output and not output.parent.is_dir():
        raise InputError(f"Cannot write {output}: there is no folder {output.parent}.")
    plain, shaped = checked({"workers": options["workers"]}), checked(options)
    with wngraph.open(graph, database=database) as opened:
        detectors = {
            (measure, scope): detector(
                opened, measure, scope, plain if measure == DEFAULT else shaped, None, data_dir
            )
            for measure in map(str.lower, measures or _MEASURES)
            for scope in scopes or SCOPES
        }
        planted = trials(articles(corpus), Nouns.of(opened.store), errors, seed, draws or DRAWS)
        rows = results(planted, detectors, seed)
    summary = (
        f"{rows[0]['errors']:,} errors were planted in {corpus}, with seed {seed}. "
        f"Articles: {rows[0]['articles']:,}. Words: {rows[0]['words']:,}."
    )
    say(summary)
    if as_json:
        print_json(rows)
    else:
        print_table(list(map(_brief, rows)))
    if output and as_page:
        from wngraph.proofreading.report import report

        report(rows, summary).write(output)
    elif output:
        with write_table(output, list(rows[0])) as write:
            write([[row[name] for row in rows] for name in rows[0]])


def _brief(row: dict[str, Any]) -> dict[str, str]:
    def triple(stage: str) -> str:
        figures = " ".join(f"{row[f'{stage}_{name}']:.3f}" for name in ("precision", "recall", "f"))
        low, high = row[f"{stage}_f_low"], row[f"{stage}_f_high"]
        return f"{figures} ({low:.3f}-{high:.3f})" if row["articles"] > 1 else figures

    return {
        **{name: row[name] for name in ("measure", "scope", "draw")},
        "suspicion P R F (95%)": triple("suspicion"),
        "detection P R F (95%)": triple("detection"),
        "false alarms/1,000": f"{row['false_alarms']:.2f}",
    }
