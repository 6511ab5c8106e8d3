"""The HTML report: our results, and then each paper's tables and figures."""

from importlib.metadata import version

import pandas as pd

from wngraph.evaluation import analyses, plots
from wngraph.evaluation.findings import Findings
from wngraph.evaluation.page import Page
from wngraph.evaluation.report_papers import (
    budanitsky_hirst,
    fitted_note,
    p_text,
    per_pair,
    yang_yin,
)
from wngraph.evaluation.sets import SETS


def report(findings: Findings, published: pd.DataFrame) -> Page:
    page = Page("Measures of similarity against human judgements")
    _best(page, findings)
    _results(page, findings, published)
    _set_by_set(page, findings)
    yang_yin(page, findings, published)
    budanitsky_hirst(page, findings, published)
    _method(page, findings)
    return page


def _best(page: Page, findings: Findings) -> None:
    page.section("Results")
    best = findings.best
    is_flattered = best["set"].isin(findings.fitted[1])
    table = pd.DataFrame(
        {
            "set": best["set"].map(findings.marked),
            "best measure": best["measure"].mask(
                is_flattered, best["measure"].map(findings.marked)
            ),
            "ρ": best["spearman"],
            "next best": best["next"].mask(is_flattered, best["next"].map(findings.marked)),
            "lead": best["lead"],
            "p": best["p"],
            "corrected p": best["p_holm"],
            "significant": (best["p_holm"] < 0.05).map({True: "yes", False: "no"}),
        }
    ).pipe(p_text, "p", "corrected p")
    table["significant"] = table["significant"].where(best["p_holm"].notna())
    page.table(table, "Each set's best measure, by Spearman's ρ with people on all pairs")
    if best["p"].notna().any():
        page.text(
            "A lead is significant if its paired test gives p < .05 after Holm's correction for "
            "all the tests on that set."
        )
    else:
        page.left_out("The tests of each lead", "they need two measures and some resamples")
    if findings.left_out:
        page.left_out(", ".join(findings.left_out), "a model or an extra could not be had")
    if unscored := [name for name in findings.sets if name not in set(best["set"])]:
        page.left_out(", ".join(unscored), "no measure has a correlation there")
    fitted_note(page, findings)


def _results(page: Page, findings: Findings, published: pd.DataFrame) -> None:
    page.text(
        f"Computed by wngraph {version('wngraph')} on {findings.graph.info.title}. A figure in "
        "brown italics, or an orange diamond, is quoted from a paper. It was not computed here."
    )
    if not (spearman := findings.spearman.dropna(how="all").dropna(axis=1, how="all")).empty:
        spearman = spearman.rename(index=findings.marked, columns=findings.marked)
        page.figure(plots.heat_map(spearman), "Spearman's ρ with people, on all pairs")
    coverage = findings.correlations.pivot_table("coverage", "measure", "set", sort=False)
    if len((gappy := coverage.loc[:, (coverage < 1).any()]).columns):
        shares = gappy.map("{:.1%}".format).reset_index(allow_duplicates=True)
        page.wide_table(
            shares, "Coverage, for the sets in which some pair has no score", 1, folded=True
        )
    quoted = published[(published["statistic"] == "spearman") & (published["band"] == "")]
    page.figure(
        plots.intervals(findings.correlations, quoted[quoted["measure"] != ""], findings.marked),
        "The same correlations with 95% intervals. Any diamond is quoted from Yang & Yin.",
    )


def _set_by_set(page: Page, findings: Findings) -> None:
    page.section("Set by set")
    page.text(
        "The last column names the measures that each one beats in Spearman's ρ on all pairs, by a "
        "paired test at p < .05 after Holm's correction."
    )
    fitted_note(page, findings)
    for name, scored in findings.sets.items():
        tests = analyses.where(findings.tests, set=name, statistic="spearman")
        won = tests[tests["p_holm"] < 0.05].groupby("better")["worse"].agg(", ".join)
        rows = analyses.where(findings.correlations, set=name)
        unscored = rows["measure"][rows["covered"] == 0]
        mark = findings.marked if name in findings.fitted[1] else str
        rows = rows[rows["covered"] > 0].sort_values("spearman_all", ascending=False, kind="stable")
        table = pd.DataFrame(
            {
                ("", "measure"): mark(row["measure"]),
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
        caption = f"{mark(name)}: {len(scored.pairs):,} pairs"
        caption += f", of which {', '.join(unscored)} scored none" if len(unscored) else ""
        page.table(table, caption, folded=not is_own)
        if is_own:
            page.figure(plots.scatter(scored), f"{name}: scores against ratings")
            if len(tests):
                shown = tests.drop(columns=["set", "statistic"]).pipe(p_text, "p", "p_holm")
                page.table(shown, f"{name}: every paired test", folded=True)
            per_pair(page, scored, f"{name}: every pair")


def _method(page: Page, findings: Findings) -> None:
    page.section("Method")
    options = {"ic": findings.graph.info.default_ic, **findings.options}
    page.text(f"Options: {', '.join(f'{name} = {value}' for name, value in options.items())}.")
    page.text(
        "A set's part of speech is used where it has one. A distance is negated. A figure on all "
        "pairs gives each unscored pair that measure's median score on the set, and every "
        "comparison of measures uses those figures. Intervals are the 2.5th and 97.5th percentiles "
        f"of {findings.resamples:,} bootstrap resamples of the pairs, from seed "
        f"{findings.seed}. A paired test divides the difference of two correlations by its "
        "standard error over the same resamples."
    )
    measures = [(entry.label, entry.summary) for entry in findings.entries]
    page.table(pd.DataFrame(measures, columns=["measure", "what it is"]), "The measures")
    sets = [
        (name, len(s.pairs), SETS.get(name, {}).get("about", ""), s.pairs.credit or "your own")
        for name, s in findings.sets.items()
    ]
    page.table(pd.DataFrame(sets, columns=["set", "pairs", "what it is", "rated by"]), "The sets")
    page.text(
        "The papers: D. Yang and Y. Yin, “Evaluation of taxonomic and neural embedding methods for "
        "calculating semantic similarity”; A. Budanitsky and G. Hirst (2006), “Evaluating "
        "WordNet-based measures of lexical semantic relatedness”. Word frequencies are from "
        "A. Kilgarriff (1997), “Putting frequencies in the dictionary”."
    )
