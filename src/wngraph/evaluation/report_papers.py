"""The report's sections on the two papers, with their figures quoted beside ours."""

from itertools import product
from typing import Any

import pandas as pd

from wngraph.evaluation import analyses, plots
from wngraph.evaluation.analyses import complete, where
from wngraph.evaluation.bands import FACTORS
from wngraph.evaluation.findings import Findings
from wngraph.evaluation.page import Page
from wngraph.evaluation.scored import ScoredSet

_MOST_PAIRS = 2000  # rows of one table; a browser slows down on many more
_RARE_SETS = ("rw-2034", "card-660")
_BAND_TITLES = {
    "frequency": "Word frequency in the British National Corpus (their Table 2)",
    "polysemy": "Polysemy, in senses (their Table 3)",
    "intensity": "Similarity intensity, in human ratings (their Table 4)",
}


def yang_yin(page: Page, findings: Findings, published: pd.DataFrame) -> None:
    page.section("Yang & Yin's analyses")
    quotes = where(published, source="Yang & Yin")
    if not len(overall := where(quotes, place="Table 2", band="")):
        page.left_out("Their figures for whole sets", "they are for simlex-nouns and simverb-test")
    else:
        table = _with_all_ours(findings, overall, "spearman_all")
        page.table(table, "Spearman's ρ, best first (their Table 2)", quoted=["quoted"])
        page.text(
            "Their figures fit a run of Perl's WordNet::Similarity with no part of speech named, "
            "and with SemCor counts in which an unseen sense scores 0. That accounts for the gaps "
            "in res, jcn and lin, and for their low MCR of jcn and lin. Perl's hso departs from "
            "Hirst and St-Onge's rules, and yp is nearest theirs with no antonyms. wngraph does "
            "not come with their word vectors, so those rows are only quoted, unless a measure was "
            "given the same label."
        )
    _over_sets(page, findings)
    page.heading("By bands of pairs")
    page.text(
        "A pair is in a band of frequency or polysemy if both its words are. The ANOVA of scores, "
        "as in the paper, asks whether a measure's mean score differs between bands. That of "
        "errors asks whether its ranks lie further from people's in some bands than in others. "
        "The paper's own bands of frequency could be recovered only in part."
    )
    for factor in FACTORS:
        _by_band(page, findings, factor, quotes)
    _rare_words(page, findings)
    _likeness(page, findings)
    _intrinsic_ic(page, findings)
    if len(others := quotes[~quotes["place"].str.startswith("Table")]):
        page.heading("Other figures in their text")
        names = ["place", "statistic", "set", "band", "subject", "measure", "computed", "quoted"]
        if lacking := int(others["computed"].isna().sum()):
            page.left_out(f"{lacking} of them", "their measures were not evaluated here")
        others = others.dropna(subset="computed")
        table = others[names].astype({"computed": object, "quoted": object})
        is_count = table["subject"] == "pairs"
        table.loc[is_count, names[-2:]] = table.loc[is_count, names[-2:]].map(int)
        table = table.rename(columns={"subject": "theirs", "measure": "ours"})
        page.table(table, "A Friedman test gives χ², and an ANOVA F", quoted=["quoted"], digits=2)


def budanitsky_hirst(page: Page, findings: Findings, published: pd.DataFrame) -> None:
    page.section("Budanitsky & Hirst's analyses")
    if not (names := list(filter(findings.has_published, ("rg-65", "mc-30")))):
        page.left_out("All of these", "they need rg-65 or mc-30")
        return
    table = _with_all_ours(findings, where(published, source="Budanitsky & Hirst"), "pearson_all")
    page.table(table, "Pearson's r, best first (their Table 3)", quoted=["quoted"])
    fitted_note(page, findings)
    page.text(
        "They used WordNet 1.5. Most of each difference comes from a few pairs whose path has "
        "changed since: brother–monk, serf–slave, magician–oracle, oracle–sage and food–fruit. In "
        "the plots, blue pairs are those above the widest gap in the ratings, and a measure's "
        "shaded band is the gap in its scores that misplaces the fewest pairs."
    )
    for name in names:
        scored, number = findings.sets[name], 1 if name == "rg-65" else 2
        figure = plots.ratings_in_order(scored, descending=number == 2)
        page.figure(figure, f"{name} (their Figure {number + 1})")
        per_pair(page, scored, f"{name}: every pair (their Table {number})", rising=number == 1)


def per_pair(page: Page, scored: ScoredSet, caption: str, *, rising: bool = False) -> None:
    table = analyses.pair_scores(scored).drop(columns=["set", "pos"])
    if len(table) > _MOST_PAIRS:
        caption += f" of the first {_MOST_PAIRS:,}. For the rest: --table pairs -o pairs.csv"
    table = table.head(_MOST_PAIRS).sort_values("human", ascending=rising, kind="stable")
    page.wide_table(table, caption, 3, folded=True)


def fitted_note(page: Page, findings: Findings) -> None:
    if labels := findings.fitted[0]:
        page.text(
            f"† The weights of {', '.join(labels)} were fitted on pairs of the sets that have this "
            "mark. Those sets flatter them, so judge them on the others."
        )


def p_text(table: pd.DataFrame, *names: str) -> pd.DataFrame:
    """These p-values as text, so that none is shown as 0."""

    def text(p: Any) -> Any:
        return p if pd.isna(p) else "<0.001" if p < 0.001 else f"{p:.3f}"

    return table.assign(**{name: table[name].map(text) for name in names})


def _over_sets(page: Page, findings: Findings) -> None:
    spearman = complete(findings.spearman[findings.overview_sets])
    page.heading("Over the sets (their Figure 2)")
    if len(spearman.columns) < 3 or spearman.empty:
        page.left_out("This", "it needs a measure that scores three sets or more")
        return
    if lacking := [label for label in findings.spearman.index if label not in spearman.index]:
        page.left_out(", ".join(lacking), "some of these sets have no score")
    spearman = spearman.rename(index=findings.marked, columns=findings.marked)
    page.figure(
        plots.heat_map(spearman, "correlation"),
        "Spearman's ρ of the measures that score every set, clustered by Pearson distance",
    )
    page.figure(
        plots.spread_and_ratio(spearman, findings.mcr.map(findings.marked)),
        "The spread over those sets, and the mean correlation ratio (MCR) of nouns to verbs",
    )
    _friedman(page, findings, "sets")
    fitted_note(page, findings)


def _friedman(page: Page, findings: Findings, over: str) -> None:
    for test in where(findings.friedman, over=over).dropna().to_dict("records"):
        page.text(
            f"Friedman test of whether these measures differ over the {test['blocks']} {over}: "
            f"χ² = {test['chi2']:.2f}, p = {test['p']:.2g}."
        )


def _by_band(page: Page, findings: Findings, factor: str, quotes: pd.DataFrame) -> None:
    bands = where(findings.bands, factor=factor)
    page.heading(_BAND_TITLES[factor])
    if not len(bands):
        needs = "the list of frequencies, and " if factor == "frequency" else ""
        page.left_out("This", f"it needs {needs}a wordnet's own words")
        return
    for name in findings.in_depth_sets:
        rows = where(bands, set=name)
        rows = rows.assign(band=f"{factor} " + rows["level"], computed=rows["spearman"])
        sizes = rows.drop_duplicates("band")
        sizes = sizes.assign(measure="", subject="pairs", computed=sizes["pairs"])
        theirs = where(quotes, set=name, statistic="spearman")
        theirs = theirs[theirs["band"].isin(sizes["band"])]
        table = _beside(theirs, "band", pd.concat([sizes, rows]))
        spans = dict(zip(sizes["band"], sizes["span"], strict=True))
        table = table.rename(columns=spans, level=0)
        mark = findings.marked if name in findings.fitted[1] else str
        table["", "ours"] = table["", "ours"].map(mark)
        page.table(table, f"{mark(name)}: Spearman's ρ in each band", quoted=["quoted"], digits=2)
        tests = where(findings.anova, set=name, factor=factor).dropna(subset="scores_f")
        tests = p_text(tests, "scores_p", "errors_p")
        columns = {("", "measure"): tests["measure"]}
        for column, part in product(("scores", "errors"), "fp"):
            columns[f"of {column}", part.replace("f", "F")] = tests[f"{column}_{part}"]
        page.table(pd.DataFrame(columns), f"{name}: ANOVA between the bands", digits=2, folded=True)


def _with_all_ours(findings: Findings, quotes: pd.DataFrame, figure: str) -> pd.DataFrame:
    """A paper's table with every measure of ours, so that ours stand beside its best."""
    ours = findings.correlations[findings.correlations["set"].isin(quotes["set"])]
    table = _beside(quotes, "set", ours.assign(computed=ours[figure], subject=""))
    order = table.iloc[:, 2:4].astype(float).max(axis=1).sort_values(ascending=False, kind="stable")
    if quotes["set"].isin(findings.fitted[1]).any():
        table["", "ours"] = table["", "ours"].map(findings.marked)
    return table.loc[order.index].rename(columns=findings.marked, level=0)


def _beside(quotes: pd.DataFrame, across: str, ours: pd.DataFrame) -> pd.DataFrame:
    """A row for each measure, and for each value of ``across`` our figure and then theirs."""
    rows: dict[tuple[str, str], dict[tuple[str, str], Any]] = {}
    theirs = dict(zip(quotes["measure"], quotes["subject"], strict=True))
    for kind, table in (("computed", ours), ("quoted", quotes)):
        for row in table.to_dict("records"):
            measure = row["measure"]
            subject = theirs.get(measure, "") if measure else row["subject"]
            value = int(row[kind]) if subject == "pairs" and pd.notna(row[kind]) else row[kind]
            start = {("", "ours"): measure, ("", "theirs"): subject}
            rows.setdefault((measure, subject), start)[row[across], kind] = value
    table = pd.DataFrame(list(rows.values()), dtype=object)
    order = [(group, kind) for group in ours[across].unique() for kind in ("computed", "quoted")]
    names = [("", "ours"), ("", "theirs"), *(name for name in order if name in table)]
    table = table[table[names[2:]].notna().any(axis=1)]
    return table[names].set_axis(pd.MultiIndex.from_tuples(names), axis="columns")


def _rare_words(page: Page, findings: Findings) -> None:
    rare = [findings.sets[name].common() for name in _RARE_SETS if findings.has_published(name)]
    page.heading("Rare words (their Figure 3)")
    if not rare:
        page.left_out("This", "it needs rw-2034 or card-660")
    else:
        table = pd.DataFrame({f"{s.pairs.name}: {len(s.pairs):,} pairs": s.spearman for s in rare})
        page.figure(plots.heat_map(table.T), "Spearman's ρ on the pairs that every measure scores")


def _likeness(page: Page, findings: Findings) -> None:
    page.heading("All bands together (their Figure 4)")
    if (results := complete(findings.band_results)).empty:
        page.left_out("This", "no measure has a correlation in most bands")
    else:
        for_plot = results.set_axis([" ".join(key) for key in results.columns], axis="columns")
        page.figure(
            plots.heat_map(for_plot, "euclidean"), "Spearman's ρ, clustered by Euclidean distance"
        )
        _friedman(page, findings, "bands")
    tables = {name: analyses.proximity(findings.sets[name]) for name in findings.in_depth_sets}
    tables = {name: t.dropna(how="all").dropna(axis=1, how="all") for name, t in tables.items()}
    page.heading("How the measures correlate with each other (their Figure 5)")
    if not (tables := {name: table for name, table in tables.items() if len(table) > 1}):
        page.left_out("This", "it needs two measures")
    for name, table in tables.items():
        page.figure(plots.heat_map(table, "euclidean"), f"{name}: Spearman's ρ between measures")


def _intrinsic_ic(page: Page, findings: Findings) -> None:
    shown = {*findings.overview_sets, *findings.in_depth_sets}
    page.heading("Corpus against intrinsic information content")
    if not len(table := findings.ic[findings.ic["set"].isin(shown)].dropna(subset="difference")):
        page.left_out("This", "it needs a measure of information content, such as lin")
    else:
        rows: dict[tuple[str, str], dict[tuple[str, str], Any]] = {}
        for row in p_text(table, "p").to_dict("records"):
            start = {("", name): row[name] for name in ("set", "measure", "ic")}
            cells = rows.setdefault(
                (row["set"], row["measure"]), start | {("", "ρ"): row["spearman"]}
            )
            cells[row["intrinsic"], "ρ"] = row["intrinsic_spearman"]
            cells |= {(row["intrinsic"], name): row[name] for name in ("difference", "p")}
        page.table(
            pd.DataFrame(list(rows.values())), "Spearman's ρ, with paired tests, uncorrected"
        )
