"""The HTML report: our results, and then each paper's tables and figures."""

from importlib.metadata import version
from typing import TYPE_CHECKING

import pandas as pd

from wngraph.evaluation import analyses, plots
from wngraph.evaluation.page import Page
from wngraph.evaluation.report_papers import budanitsky_hirst, p_text, per_pair, yang_yin
from wngraph.evaluation.sets import FITTING, SETS

if TYPE_CHECKING:
    from wngraph.evaluation.result import Evaluation


def report(evaluation: "Evaluation") -> Page:
    page = Page("Measures of similarity against human judgements")
    for part in (_results, _set_by_set, yang_yin, budanitsky_hirst, _method):
        part(page, evaluation)
    return page


def _results(page: Page, evaluation: "Evaluation") -> None:
    page.section("Results")
    page.text(
        f"Computed by wngraph {version('wngraph')} on {evaluation.graph.info.title}. A figure in "
        "brown italics, or an orange diamond, is quoted from a paper. It was not computed here."
    )
    page.figure(plots.heat_map(evaluation.spearman), "Spearman's ρ with people, on all pairs")
    coverage = evaluation.correlations.pivot_table("coverage", "measure", "set", sort=False)
    if len((gappy := coverage.loc[:, (coverage < 1).any()]).columns):
        shares = gappy.map("{:.1%}".format).reset_index(allow_duplicates=True)
        page.table(shares, "Coverage, for the sets in which some pair has no score")
    published = evaluation.published
    quoted = published[(published["statistic"] == "spearman") & (published["band"] == "")]
    page.figure(
        plots.intervals(evaluation.correlations, quoted[quoted["measure"] != ""]),
        "The same correlations with 95% intervals. Any diamond is quoted from Yang & Yin.",
    )


def _set_by_set(page: Page, evaluation: "Evaluation") -> None:
    page.section("Set by set")
    page.text(
        "The last column names the measures that each one beats in Spearman's ρ on all pairs, by a "
        "paired test at p < .05 after Holm's correction."
    )
    for name, scored in evaluation.sets.items():
        tests = analyses.where(evaluation.tests, set=name, statistic="spearman")
        won = tests[tests["p_holm"] < 0.05].groupby("better")["worse"].agg(", ".join)
        rows = analyses.where(evaluation.correlations, set=name)
        rows = rows.sort_values("spearman_all", ascending=False, kind="stable")
        table = pd.DataFrame(
            {
                ("", "measure"): row["measure"],
                ("", "covered"): row["covered"],
                **{
                    (pairs, statistic.title()): analyses.with_interval(row, statistic + ending)
                    for pairs, ending in (("covered pairs", ""), ("all pairs", "_all"))
                    for statistic in ("spearman", "pearson")
                },
                ("", "beats"): won.get(row["measure"], ""),
            }
            for row in rows.to_dict("records")
        )
        is_own = not scored.pairs.credit
        page.table(table, f"{name}: {len(scored.pairs):,} pairs", folded=not is_own)
        if is_own:
            page.figure(plots.scatter(scored), f"{name}: scores against ratings")
            if len(tests):
                shown = tests.drop(columns=["set", "statistic"]).pipe(p_text, "p", "p_holm")
                page.table(shown, f"{name}: every paired test", folded=True)
            per_pair(page, scored, f"{name}: every pair")


def _method(page: Page, evaluation: "Evaluation") -> None:
    page.section("Method")
    options = {"ic": evaluation.graph.info.default_ic, **evaluation.options}
    page.text(f"Options: {', '.join(f'{name} = {value}' for name, value in options.items())}.")
    page.text(
        "A set's part of speech is used where it has one. A distance is negated. A figure on all "
        "pairs gives each unscored pair that measure's median score on the set, and every "
        "comparison of measures uses those figures. Intervals are the 2.5th and 97.5th percentiles "
        f"of {evaluation.resamples:,} bootstrap resamples of the pairs, from seed "
        f"{evaluation.seed}. A paired test divides the difference of two correlations by its "
        "standard error over the same resamples."
    )
    measures = [(entry.label, entry.summary) for entry in evaluation.entries]
    page.table(pd.DataFrame(measures, columns=["measure", "what it is"]), "The measures")
    sets = [
        (name, len(s.pairs), SETS.get(name, {}).get("about", ""), s.pairs.credit or "your own")
        for name, s in evaluation.sets.items()
    ]
    page.table(pd.DataFrame(sets, columns=["set", "pairs", "what it is", "rated by"]), "The sets")
    page.text(
        f"Where wngraph has fitted a measure's weights, it used {', '.join(FITTING)}. Those sets, "
        "and mc-30, simverb-3500 and the other parts of ws-353, which overlap them, flatter such a "
        "measure. Judge it on the rest."
    )
    page.text(
        "The papers: D. Yang and Y. Yin, “Evaluation of taxonomic and neural embedding methods for "
        "calculating semantic similarity”; A. Budanitsky and G. Hirst (2006), “Evaluating "
        "WordNet-based measures of lexical semantic relatedness”. Word frequencies are from "
        "A. Kilgarriff (1997), “Putting frequencies in the dictionary”."
    )
