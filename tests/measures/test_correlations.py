"""Our correlations with people, against other implementations' and against the two papers."""

from pathlib import Path

import numpy as np
import pytest
from peers import reference
from scipy.stats import pearsonr

import wngraph
from wngraph.engine.ic import information_content
from wngraph.measures import CLASSIC

SETS = ["rg-65", "mc-30", "simlex-nouns", "yp-130", "simverb-test"]
YANG_YIN = ["simlex-nouns", "simverb-test"]

# Pearson/Spearman on each of SETS, from implementations that share no code with ours.
EXPECTED = {
    "path": ".784/.782 .755/.724 .549/.584 .750/.660 .450/.430",
    "lch": ".839/.782 .779/.724 .599/.584 .761/.660 .453/.430",
    "wup": ".786/.781 .737/.742 .550/.570 .804/.680 .482/.448",
    "wup_nltk": ".789/.758 .778/.750 .545/.550 .794/.666 .464/.421",
    "res": ".839/.766 .819/.763 .541/.521 .696/.612 .462/.459",
    "lin": ".861/.789 .837/.765 .596/.585 .720/.633 .483/.481",
    "jcn_distance": ".862/.776 .871/.824 .597/.589 .738/.640 .476/.469",
    "res,ic=seco": ".841/.776 .803/.723 .537/.524 .699/.621 .464/.459",
    "lin,ic=seco": ".870/.807 .836/.762 .603/.590 .720/.636 .487/.484",
    "jcn,ic=seco": ".871/.805 .860/.840 .603/.590 .774/.620 .516/.477",
    "hso": ".797/.809 .769/.787 .469/.523 .750/.656 .361/.405",
    "yp": ".893/.826 .916/.842 .546/.541 .778/.683 .438/.447",
    "yp_no_antonyms": ".893/.826 .916/.842 .570/.565 .778/.683 .501/.521",
    "agi": ".833/.775 .789/.729 .579/.561 .794/.664 .476/.454",
    "sussna": ".900/.866 .924/.867 .540/.509",
    "lesk": ".701/.793 .693/.774 .398/.477 .751/.684",
}


@pytest.fixture(scope="module")
def run(graph, judgement_files):
    def evaluate(measures, sets, **options):
        return wngraph.evaluate(measures, sets, graph=graph, resamples=0, **options)

    return evaluate


@pytest.fixture(scope="module")
def classic(run):
    return run("classic", None)


def whole_sets(evaluation):
    return evaluation.published.query("place == 'Table 2' and band == '' and measure != ''")


@pytest.mark.parametrize("measure", EXPECTED)
def test_a_measure_correlates_as_expected(run, measure):
    expected = np.array([both.split("/") for both in EXPECTED[measure].split()], float)
    ic = "ic-brown-resnik-add1.dat" if measure in ("res", "lin", "jcn_distance") else None
    table = run(measure, SETS[: len(expected)], ic=ic).correlations
    assert (table.coverage == 1).all()
    np.testing.assert_allclose(table[["pearson", "spearman"]], expected, rtol=0, atol=0.01)


@pytest.mark.parametrize(("name", "margin"), [("simlex-nouns", 0.02), ("simverb-test", 0.05)])
def test_the_classic_measures_are_near_yang_and_yins(classic, name, margin):
    rows = whole_sets(classic).query("set == @name")
    assert set(rows.measure) == set(CLASSIC)
    assert rows.difference.abs().max() <= margin


def test_the_bands_have_yang_and_yins_sizes(classic):
    sizes = classic.published.query("subject == 'pairs' and band != ''")
    off = sizes[sizes.difference.abs() > 1]
    assert len(sizes) == 18
    assert set(zip(off.set, off.band, strict=True)) == {
        ("simlex-nouns", "frequency medium"),
        *(("simverb-test", f"frequency {level}") for level in ("low", "medium", "high")),
        ("simverb-test", "polysemy high"),
    }


def test_path_is_near_yang_and_yins_in_the_bands_of_intensity(classic):
    rows = classic.published.query("place == 'Table 4' and measure == 'path'")
    assert len(rows) == 6
    assert rows.difference.abs().max() < 0.04


def test_groups_of_people_agree_as_yang_and_yin_found(classic):
    rows = classic.published.query("subject == 'people'")
    assert len(rows) == 4
    assert rows.difference.abs().max() < 0.015


def test_yang_and_yins_path_lengths_are_those_of_any_part_of_speech(run):
    high = run("path", "simlex-nouns", pos="any").pairs.query("human >= 6")
    shares = [np.isclose(high.path, 1 / (1 + length)).mean() for length in range(3)]
    assert np.round(shares, 3).tolist() == [0.156, 0.266, 0.256]


def test_semcor_with_zero_for_unseen_senses_gives_yang_and_yins_figures(run, graph):
    ic = information_content(graph.store, "ic-semcor.dat")
    noun, verb = (float(ic[graph.info.span(pos)].max()) for pos in "nv")  # of an unseen sense

    def res(m):
        return 0.0 if m.ic in (noun, verb) else m.ic

    def jcn(m):
        if m.ic_a in (noun, verb) or m.ic_b in (noun, verb):
            return 0.0
        return 1 / (1 + m.ic_a + m.ic_b - 2 * m.ic)

    def lin(m):
        if m.ic_a in (noun, verb) or m.ic_b in (noun, verb) or m.ic == 0:
            return 0.0
        return 2 * m.ic / (m.ic_a + m.ic_b)

    sets = [*YANG_YIN, "rg-65", "ws-353-sim-nouns", "yp-130", "simlex-verbs"]
    theirs = run(["path", "lch", res, jcn, lin], sets, ic="ic-semcor.dat", pos="any")
    assert len(whole_sets(theirs)) == 10
    assert whole_sets(theirs).difference.abs().max() < 0.01
    ratios = theirs.mcr.set_index("measure").mcr
    assert ratios[["jcn", "lin"]].max() < 1.1 < 1.24 < ratios[["path", "lch", "res"]].min()


RG_CHANGED = ["serf slave", "oracle sage", "brother monk", "magician oracle"]


def gap(rows, ours, measure):
    return abs(pearsonr(ours, rows.human)[0] - pearsonr(rows[measure], rows.human)[0])


@pytest.mark.parametrize(
    ("table", "measure", "changed"),
    [
        *(("rg65", measure, RG_CHANGED) for measure in ("jcn_distance", "lin", "res")),
        ("mc30", "jcn_distance", ["brother monk"]),
        ("mc30", "res", ["brother monk", "boy lad"]),
        ("mc30", "lch", ["food fruit", "furnace stove"]),
    ],
)
def test_a_few_pairs_part_us_from_budanitsky_and_hirst(graph, shared_data, table, measure, changed):
    rows = reference(shared_data, f"budanitsky-hirst-{table}.tsv").dropna()
    ours = graph.score(rows.word1, rows.word2, measure=measure, pos="n")
    others = ~(rows.word1 + " " + rows.word2).isin(changed)
    assert gap(rows, ours, measure) > 0.02
    assert gap(rows[others], ours[others], measure) < gap(rows, ours, measure) / 2


@pytest.mark.parametrize(
    ("measures", "margin"),
    # Another kind of processor may train a slightly different embedding.
    [(CLASSIC, 0.005), (["walk"], 0.005), (["embedding", "hybrid"], 0.015)],
)
def test_the_results_page_has_the_measures_figures(run, classic, measures, margin):
    page = (Path(__file__).parents[2] / "docs" / "results.md").read_text("utf-8")
    sets = [
        *("simlex-999", "simlex-nouns", "simlex-verbs", "simlex-adjectives", "simverb-test"),
        *("yp-130", "rw-2034", "card-660", "rg-65", "mc-30", "ws-353-sim", "ws-353-rel"),
    ]
    if "hybrid" in measures:
        pytest.importorskip("onnxruntime", reason="needs the extra vectors")
        sets = sets[:5]  # the rare words would take the text model minutes
    found = classic if measures == CLASSIC else run(measures, sets)
    for measure in measures:
        row = next(line for line in page.splitlines() if line.startswith(f"| {measure} |"))
        shown = np.array(row.replace("–", "nan").replace("−", "-").split("|")[2:-1], float)
        np.testing.assert_allclose(shown[: len(sets)], found.spearman.loc[measure, sets], 0, margin)
