"""The report's sections on the two papers, with their figures quoted beside ours."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from wngraph.evaluation import analyses, plots
from wngraph.evaluation.analyses import complete, where
from wngraph.evaluation.bands import FACTORS
from wngraph.evaluation.page import Page
from wngraph.evaluation.scored import ScoredSet

if TYPE_CHECKING:
    from wngraph.evaluation.result import Evaluation

_MOST_PAIRS = 2000  # rows of one table; a browser slows down on many more
_RARE_SETS = ("rw-2034", "card-660")
_BAND_TITLES = {
    "frequency": "Word frequency in the British National Corpus (their Table 2)",
    "polysemy": "Polysemy, in senses (their Table 3)",
    "intensity": "Similarity intensity, in human ratings (their Table 4)",
}


def yang_yin(page: Page, evaluation: "Evaluation") -> None:
    page.section("Yang & Yin's analyses")
    quotes = where(evaluation.published, source="Yang & Yin")
    if len(overall := where(quotes, place="Table 2", band="")):
        page.table(_beside(overall, "set"), "Spearman's ρ", quoted=["quoted"])
        page.text(
            "Their figures fit a run of Perl's WordNet::Similarity with no part of speech named, "
            "and with SemCor counts in which an unseen sense scores 0. That accounts for the gaps "
            "in res, jcn and lin, and for their low MCR of jcn and lin. Perl's hso departs from "
            "Hirst and St-Onge's rules, and yp is nearest theirs with no antonyms. wngraph does "
            "not come with their word vectors, so those rows are only quoted, unless a measure was "
            "given the same label."
        )
    _over_sets(page, evaluation)
    page.heading("By bands of pairs")
    page.text(
        "A pair is in a band of frequency or polysemy if both its words are. The ANOVA of scores, "
        "as in the paper, asks whether a measure's mean score differs between bands. That of "
        "errors asks whether its ranks lie further from people's in some bands than in others. "
        "The paper's own bands of frequency could be recovered only in part."
    )
    for factor in FACTORS:
        _by_band(page, evaluation, factor, quotes)
    _rare_words(page, evaluation)
    _likeness(page, evaluation)
    _intrinsic_ic(page, evaluation)
    if len(others := quotes[~quotes["place"].str.startswith("Table")]):
        page.heading("Other figures in their text")
        names = ["place", "statistic", "set", "band", "subject", "measure", "computed", "quoted"]
        table = others[names].astype({"computed": object, "quoted": object})
        is_count = table["subject"] == "pairs"
        table.loc[is_count, names[-2:]] = table.loc[is_count, names[-2:]].map(int)
        table = table.rename(columns={"subject": "theirs", "measure": "ours"})
        page.table(table, "A Friedman test gives χ², and an ANOVA F", quoted=["quoted"], digits=2)


def budanitsky_hirst(page: Page, evaluation: "Evaluation") -> None:
    names = [name for name in ("rg-65", "mc-30") if evaluation.has_published(name)]
    if not names:
        return
    page.section("Budanitsky & Hirst's analyses")
    quotes = where(evaluation.published, source="Budanitsky & Hirst")
    table = _beside(quotes, "set")
    page.table(table, "Pearson's r (their Table 3)", quoted=["quoted"])
    page.text(
        "They used WordNet 1.5. Most of each difference comes from a few pairs whose path has "
        "changed since: brother–monk, serf–slave, magician–oracle, oracle–sage and food–fruit. In "
        "the plots, blue pairs are those above the widest gap in the ratings, and a measure's "
        "shaded band is the gap in its scores that misplaces the fewest pairs."
    )
    for name in names:
        scored, number = evaluation.sets[name], 1 if name == "rg-65" else 2
        figure = plots.ratings_in_order(scored, descending=number == 2)
        page.figure(figure, f"{name} (their Figure {number + 1})")
        per_pair(page, scored, f"{name}: every pair (their Table {number})", rising=number == 1)


def per_pair(page: Page, scored: ScoredSet, caption: str, *, rising: bool = False) -> None:
    table = analyses.pair_scores(scored).drop(columns=["set", "pos"])
    if len(table) > _MOST_PAIRS:
        caption += f" of the first {_MOST_PAIRS:,}. For the rest: --table pairs -o pairs.csv"
    table = table.head(_MOST_PAIRS).sort_values("human", ascending=rising, kind="stable")
    page.table(table, caption, folded=True)


def p_text(table: pd.DataFrame, *names: str) -> pd.DataFrame:
    """These p-values as text, so that none is shown as 0."""

    def text(p: Any) -> Any:
        return p if pd.isna(p) else "<0.001" if p < 0.001 else f"{p:.3f}"

    return table.assign(**{name: table[name].map(text) for name in names})


def _over_sets(page: Page, evaluation: "Evaluation") -> None:
    spearman = complete(evaluation.spearman[evaluation.overview_sets])
    if len(spearman.columns) < 3 or spearman.empty:
        return
    page.heading("Over the sets (their Figure 2)")
    page.figure(
        plots.heat_map(spearman, "correlation"),
        "Spearman's ρ of the measures that score every set, clustered by Pearson distance",
    )
    page.figure(
        plots.spread_and_ratio(spearman, evaluation.mcr),
        "The spread over those sets, and the mean correlation ratio (MCR) of nouns to verbs",
    )
    _friedman(page, evaluation, "sets")


def _friedman(page: Page, evaluation: "Evaluation", over: str) -> None:
    for test in where(evaluation.friedman, over=over).dropna().to_dict("records"):
        page.text(
            f"Friedman test of whether these measures differ over the {test['blocks']} {over}: "
            f"χ² = {test['chi2']:.2f}, p = {test['p']:.2g}."
        )


def _by_band(page: Page, evaluation: "Evaluation", factor: str, quotes: pd.DataFrame) -> None:
    bands = where(evaluation.bands, factor=factor)
    if not len(bands):
        return
    page.heading(_BAND_TITLES[factor])
    for name in evaluation.in_depth_sets:
        rows = where(bands, set=name)
        rows = rows.assign(band=f"{factor} " + rows["level"], computed=rows["spearman"])
        sizes = rows.drop_duplicates("band")
        sizes = sizes.assign(measure="", subject="pairs", computed=sizes["pairs"])
        theirs = where(quotes, set=name, statistic="spearman")
        theirs = theirs[theirs["band"].isin(sizes["band"])]
        table = _beside(theirs, "band", pd.concat([sizes, rows]))
        spans = dict(zip(sizes["band"], sizes["span"], strict=True))
        table = table.rename(columns=spans, level=0)
        tests = where(evaluation.anova, set=name, factor=factor).pipe(
            p_text, "scores_p", "errors_p"
        )
        for column, part in [(c, p) for c in ("scores", "errors") for p in "fp"]:
            results = dict(zip(tests["measure"], tests[f"{column}_{part}"], strict=True))
            key = (f"ANOVA of {column}", part.replace("f", "F"))
            table[key] = table["", "ours"].map(results)
        page.table(table, f"{name}: Spearman's ρ in each band", quoted=["quoted"], digits=2)


def _beside(quotes: pd.DataFrame, across: str, ours: pd.DataFrame | None = None) -> pd.DataFrame:
    """A row for each measure, and for each value of ``across`` our figure and then theirs."""
    ours = quotes if ours is None else ours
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
    return table[names].set_axis(pd.MultiIndex.from_tuples(names), axis="columns")


def _rare_words(page: Page, evaluation: "Evaluation") -> None:
    rare = [evaluation.sets[name].common() for name in _RARE_SETS if evaluation.has_published(name)]
    if rare:
        page.heading("Rare words (their Figure 3)")
        table = pd.DataFrame({f"{s.pairs.name}: {len(s.pairs):,} pairs": s.spearman for s in rare})
        page.figure(plots.heat_map(table.T), "Spearman's ρ on the pairs that every measure scores")


def _likeness(page: Page, evaluation: "Evaluation") -> None:
    if not (results := complete(evaluation.band_results)).empty:
        page.heading("All bands together (their Figure 4)")
        for_plot = results.set_axis([" ".join(key) for key in results.columns], axis="columns")
        page.figure(
            plots.heat_map(for_plot, "euclidean"), "Spearman's ρ, clustered by Euclidean distance"
        )
        _friedman(page, evaluation, "bands")
    tables = {name: analyses.proximity(evaluation.sets[name]) for name in evaluation.in_depth_sets}
    tables = {name: t.dropna(how="all").dropna(axis=1, how="all") for name, t in tables.items()}
    if tables := {name: table for name, table in tables.items() if len(table) > 1}:
        page.heading("How the measures correlate with each other (their Figure 5)")
    for name, table in tables.items():
        page.figure(plots.heat_map(table, "euclidean"), f"{name}: Spearman's ρ between measures")


def _intrinsic_ic(page: Page, evaluation: "Evaluation") -> None:
    shown = {*evaluation.overview_sets, *evaluation.in_depth_sets}
    if len(table := evaluation.ic[evaluation.ic["set"].isin(shown)].dropna(subset="difference")):
        page.heading("Corpus against intrinsic information content")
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
