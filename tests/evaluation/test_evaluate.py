"""``wngraph.evaluate``, its command and its report."""

import base64
import json
import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright
from scipy import stats

import wngraph
from wngraph import InputError
from wngraph.evaluation import TABLES, entries
from wngraph.measures import CLASSIC

RATED = [
    ("car", "automobile", 9.5),
    ("car", "bicycle", 6),
    ("dog", "cat", 5),
    ("dog", "banana", 1.5),
    ("noon", "string", 0.5),
    ("car", "blorft", 3),
]
SEVEN = [
    *("rg-65", "ws-353-sim-nouns", "simlex-nouns", "yp-130", "simlex-verbs", "simverb-test"),
    "simlex-999",
]


@pytest.fixture(scope="module")
def run(graph, request):
    request.getfixturevalue("judgement_files")

    def evaluate(measures, sets, **options):
        options = {"graph": graph, "resamples": 100, **options}
        return wngraph.evaluate(measures, sets, **options)

    return evaluate


@pytest.fixture(scope="module")
def full(run):
    return run(["classic", "jcn_distance"], [*SEVEN, "mc-30", "card-660"])


@pytest.fixture(scope="module")
def full_report(full, tmp_path_factory):
    full.write(path := tmp_path_factory.mktemp("report") / "report.html")
    return path


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def test_figures_on_covered_pairs_and_on_all(run, graph):
    row = run("wup", RATED).correlations.iloc[0]
    left, right, human = zip(*RATED, strict=True)
    scores = graph.score(left[:5], right[:5], measure="wup")
    assert (row.pairs, row.covered, row.coverage) == (6, 5, 5 / 6)
    assert row.spearman == pytest.approx(stats.spearmanr(scores, human[:5]).statistic)
    assert row.pearson == pytest.approx(stats.pearsonr(scores, human[:5]).statistic)
    assert row.pearson_all == pytest.approx(stats.pearsonr([*scores, np.median(scores)], human)[0])


def test_both_stores_give_the_same_figures(run, any_graph):
    table = run(["wup", "lin"], "mc-30", graph=any_graph).correlations
    assert table.spearman.round(3).tolist() == [0.742, 0.761]


def test_a_distance_is_negated_for_correlation_only(full):
    assert full.spearman.loc["jcn_distance", "rg-65"] == full.spearman.loc["jcn", "rg-65"] > 0.7
    assert full.pairs.jcn_distance.min() == 0


def test_figures_do_not_depend_on_what_else_is_run(run, full):
    alone = run("lin", "yp-130").correlations
    among = full.correlations.query("set == 'yp-130' and measure == 'lin'")
    pd.testing.assert_frame_equal(alone, among.reset_index(drop=True))
    assert run("lin", "yp-130", seed=1).correlations.spearman_low[0] != alone.spearman_low[0]


def test_own_functions_of_words_and_of_a_meeting(run):
    known = {(a, b): rating for a, b, rating in RATED[:4]}

    def oracle(a, b):
        return known[a, b]

    def shortness(m):
        return -m.length

    result = run([oracle, shortness, "path", lambda a, b: None], RATED)
    table = result.correlations.set_index("measure")
    assert table.covered.to_dict() == {"oracle": 4, "shortness": 5, "path": 5, "lambda": 0}
    assert table.pearson["oracle"] == pytest.approx(1)
    assert table.spearman["shortness"] == table.spearman["path"]
    assert set(run([oracle, "path"], RATED, common=True).correlations.pairs) == {4}


def test_a_function_is_given_the_part_of_speech_if_it_asks(run, graph):
    def mine(a, b, pos):
        return graph.similarity(a, b, measure="wup", pos=pos)

    pairs = run([mine, "wup", "wup,pos=any"], "yp-130").pairs
    assert pairs.mine.equals(pairs.wup)
    assert not pairs.wup.equals(pairs["wup,pos=any"])


def test_a_measure_can_have_its_own_label_and_options(run):
    by_text = run(["lin", "a=lin,ic=seco"], "rg-65").spearman["rg-65"]
    by_dict = run({"lin": "lin", "a": {"measure": "lin", "ic": "seco"}}, "rg-65").spearman["rg-65"]
    assert by_text.round(3).to_dict() == by_dict.round(3).to_dict() == {"lin": 0.791, "a": 0.807}


def test_a_group_goes_on_without_a_missing_extra(run, monkeypatch, capsys):
    def unavailable(store, options):
        wngraph.errors.require("wngraph.not_installed", "vectors")

    monkeypatch.setitem(entries._VARIANTS, "gloss", wngraph.Measure("gloss", unavailable))
    monkeypatch.setitem(entries.GROUPS, "all", ("path", "gloss"))
    result = run("all", RATED)
    assert (list(result.spearman.index), result.left_out) == (["path"], ["gloss"])
    assert "Left out gloss. This needs" in capsys.readouterr().err
    with pytest.raises(wngraph.MissingExtraError):
        run("gloss", RATED)


@pytest.mark.parametrize(
    ("measures", "sets", "options", "message"),
    [
        ("nope", RATED, {}, "no measure 'nope'"),
        ("lin,colour=red", RATED, {}, "colour is no option"),
        ("classic", RATED, {"ic": "typo"}, "no source of information content"),
        ("missing.py:score", RATED, {}, "Cannot load score from missing.py"),
        (lambda a, b: 1 / 0, RATED, {}, "failed on 'car' and 'automobile': ZeroDivision"),
        (lambda a, b: np.inf, RATED, {}, "infinite for 'car' and 'automobile'"),
        ([], RATED, {}, "at least one measure"),
        ("lin", "rg-66", {}, "neither a file nor a set"),
        ("lin", [], {}, "at least one set"),
        ("lin", 7, {}, "A set is a name, a file or a table"),
        ("lin", RATED, {"resamples": -1}, "resamples"),
    ],
)
def test_bad_input_is_named(run, measures, sets, options, message):
    with pytest.raises(InputError, match=message):
        run(measures, sets, **options)


def test_paired_tests(full):
    tests = full.tests.query("set == 'simlex-nouns' and statistic == 'spearman'")
    tests = tests.set_index(["better", "worse"])
    assert len(tests) == 7 * 6 / 2
    assert tests.loc[("path", "lch")].p == 1
    gap = tests.loc[("lin", "res")]
    assert 0 < gap.low < gap.difference < gap.high
    assert gap.p < gap.p_holm < 0.001
    back = full.versus("res", "lin").set_index("set").loc["simlex-nouns"]
    assert (back.difference, back.p) == pytest.approx((-gap.difference, gap.p))


def test_yang_and_yins_analyses_follow_from_the_pairs(full):
    pairs = full.pairs.query("set == 'simlex-nouns'")
    thirds = [
        pairs[pd.cut(pairs.human, [0, 3, 6, 11], right=False, labels=False) == i] for i in range(3)
    ]
    chosen = "set == 'simlex-nouns' and factor == 'intensity' and measure == 'path'"
    expected = [stats.spearmanr(third.path, third.human).statistic for third in thirds]
    assert full.bands.query(chosen).spearman.tolist() == pytest.approx(expected)
    test = stats.f_oneway(*(third.path for third in thirds))
    assert full.anova.query(chosen).scores_f.item() == pytest.approx(test.statistic)

    seven = full.spearman[SEVEN]
    assert full.friedman.chi2[0] == pytest.approx(
        stats.friedmanchisquare(*seven.round(12).values)[0]
    )
    assert full.friedman.blocks.tolist() == [7, 18]
    assert full.mcr.mcr.tolist() == pytest.approx(
        seven.values[:, :3].sum(1) / seven.values[:, 3:6].sum(1)
    )
    close = full.proximity.query("set == 'simlex-nouns' and measure == 'path' and other == 'wup'")
    assert close.spearman.item() == pytest.approx(stats.spearmanr(pairs.path, pairs.wup)[0])
    seco = full.ic.query("set == 'rg-65' and measure == 'lin' and intrinsic == 'seco'").iloc[0]
    assert (seco.ic, round(seco.spearman, 3), round(seco.intrinsic_spearman, 3)) == (
        "brown",
        0.791,
        0.807,
    )


def test_a_quoted_figure_is_never_a_computed_one(full, run):
    theirs = full.published.query("subject == 'PARAGRAM+CF' and place == 'Table 2' and band == ''")
    assert theirs.quoted.tolist() == [0.70, 0.63]
    assert theirs.computed.isna().all()
    assert set(full.published.source) == {"Yang & Yin", "Budanitsky & Hirst"}
    assert run("lin", {"rg-65": RATED}).published.empty


def test_a_taxonomy_has_every_table_and_a_report(run, tmp_path, monkeypatch):
    monkeypatch.setenv("WNGRAPH_HOME", str(tmp_path))
    (tmp_path / "t.csv").write_text("id,parent\nall,\npet,all\ncar,all\ndog,pet\ncat,pet\n")
    toy = wngraph.ingest(tmp_path / "t.csv", name="toy")
    result = run("papers", [("dog", "cat", 3), ("dog", "pet", 4), ("dog", "car", 1)], graph=toy)
    assert "hso" not in result.spearman.index
    assert result.spearman.loc["path"].item() == pytest.approx(1)
    assert set(result.bands.factor) == {"intensity"}
    for table in TABLES:
        result.write(tmp_path / "out.json", table)
        assert len(json.loads((tmp_path / "out.json").read_text())) == len(getattr(result, table))
    result.write(tmp_path / "report.html")


def test_a_report_can_have_nothing_to_show(run, tmp_path):
    run("path", ["simlex-adjectives"], resamples=0).write(tmp_path / "report.html")
    assert "0.0%" in (tmp_path / "report.html").read_text("utf-8")


def opened(browser, path):
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    return page


def test_the_report_has_both_papers_tables_and_figures(full_report, browser):
    page = opened(browser, full_report)
    text = page.inner_text("body")
    assert [n for n in range(2, 6) if f"their Figure {n}" not in text] == []
    assert [n for n in range(1, 5) if f"their Table {n}" not in text] == []
    assert page.locator("img").count() == 10
    row = page.locator("tr", has=page.get_by_text("LIN", exact=True)).first
    assert row.locator("td.number").all_inner_texts() == ["0.587", "0.481"]
    assert row.locator("td.quoted").all_inner_texts() == ["0.58", "0.45"]
    page.get_by_text("rg-65: every pair").click()
    assert page.locator("details[open] tbody tr").count() == 65


def rows_of(page, caption):
    rows = page.locator("figure", has=page.get_by_text(caption)).first.locator("tbody tr")
    return [row.locator("td").all_inner_texts() for row in rows.all()]


def test_the_report_opens_with_each_sets_best_measure(full, full_report, browser):
    page = opened(browser, full_report)
    assert page.locator("figcaption").first.inner_text().startswith("Each set's best measure")
    rows = {row[0]: row for row in rows_of(page, "Each set's best measure")}
    assert list(rows) == list(full.sets)
    ranked = full.spearman["simverb-test"].sort_values(ascending=False)
    test = full.versus(*ranked.index[:2]).set_index("set").loc["simverb-test"]
    _, best, figure, _, lead, p, corrected, verdict = rows["simverb-test"]
    assert (best, figure) == (ranked.index[0], f"{ranked.iloc[0]:.3f}")
    assert (lead, p) == (f"{test.difference:.3f}", f"{test.p:.3f}")
    assert verdict == ("yes" if float(corrected) < 0.05 else "no")


def test_the_report_can_be_read_in_800_pixels(full_report, browser):
    page = opened(browser, full_report)
    page.set_viewport_size({"width": 800, "height": 900})
    page.evaluate("document.querySelectorAll('details').forEach(panel => panel.open = true)")
    cut = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.innerText.slice(0, 80))"
    assert page.eval_on_selector_all("html, .scroll", cut) == []
    for source, width in page.eval_on_selector_all("img", "all => all.map(e => [e.src, e.width])"):
        svg = base64.b64decode(source.partition(",")[2]).decode()
        scale = width / float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1])
        assert scale * min(map(float, re.findall(r"font(?:-size)?: ([\d.]+)px", svg))) >= 11


def test_the_report_marks_fitted_figures_and_says_what_it_left_out(run, browser, tmp_path):
    sets = ["mc-30", "simlex-adjectives"]
    run(["walk", "lin", "hso"], sets).write(tmp_path / "report.html")
    page = opened(browser, tmp_path / "report.html")
    best = [row[:2] for row in rows_of(page, "Each set's best measure")]
    assert best == [["mc-30†", "walk†"], ["simlex-adjectives", "walk"]]
    # Our own measure stands above the paper's best.
    assert [row[:2] for row in rows_of(page, "their Table 3)")][:2] == [
        ["walk†", ""],
        ["", "JCN-distance"],
    ]
    gaps = " ".join(page.locator(".gap").all_inner_texts())
    assert all(need in gaps for need in ("simlex-nouns", "three sets", "rw-2034"))
    assert page.get_by_text("111 pairs, of which lin scored none").count() == 1
    for row in page.eval_on_selector_all("tbody tr", "all => all.map(e => e.textContent)"):
        assert re.search(r"\d", row) or "–" not in row


def test_users_words_stay_text_in_the_report(run, browser, tmp_path):
    word, label = "<img src=x onerror=document.title=1>", '"></td><script>$x^$ 猫\x01'
    pairs = [*RATED, (word, "&amp;", 2)]
    run({label: "lin", "human": "wup"}, {label: pairs}).write(tmp_path / "report.html")
    page = opened(browser, tmp_path / "report.html")
    assert {word, "&amp;", label} <= set(page.locator("td").all_text_contents())
    assert page.locator("script, img[src=x]").count() == 0


@pytest.mark.usefixtures("judgement_files")
def test_the_command_prints_a_table(cli):
    lines = cli("evaluate", "rg-65").stdout.splitlines()
    assert [line.split()[1] for line in lines] == ["measure", *CLASSIC]
    assert lines[-1].split()[2:4] == ["65/65", "0.791"]
    assert lines[-1].endswith("pearson 0.819 (Budanitsky & Hirst)")


@pytest.mark.usefixtures("judgement_files")
def test_the_command_takes_own_pairs_and_functions_and_writes_files(cli, tmp_path):
    pd.DataFrame(RATED, columns=["a", "b", "rating"]).to_csv(tmp_path / "my.csv", sep=";")
    (tmp_path / "mine.py").write_text("def letters(a, b):\n    return len(set(a) & set(b))\n")
    done = cli(
        *("evaluate", "my.csv", "-m", "mine.py:letters", "-m", "wup", "--json"),
        *("-o", "report.html", "-o", "table.csv"),
    )
    printed, written = pd.DataFrame(json.loads(done.stdout)), pd.read_csv(tmp_path / "table.csv")
    pd.testing.assert_frame_equal(printed, written)
    assert written[["measure", "covered"]].values.tolist() == [["letters", 6], ["wup", 5]]
    assert "blorft" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("my.csv", "also the input"),
        ("out.pdf", "Cannot tell the format"),
        ("x/r.html", "no folder"),
    ],
)
def test_the_command_refuses_a_bad_output_first(cli, tmp_path, output, message):
    (tmp_path / "my.csv").write_text("kept")
    assert message in cli("evaluate", "my.csv", "-o", output, status=2).stderr
    assert (tmp_path / "my.csv").read_text() == "kept"


@pytest.mark.parametrize("measure", ["lin,ic=counts:~/kept.csv", "a=~/kept.py:f"])
def test_a_file_that_a_measure_names_is_never_the_output(cli, tmp_path, measure):
    (kept := tmp_path / measure.partition("~/")[2].partition(":")[0]).write_text("kept")
    flags = ["-m", measure, "--format", "csv", "-o", kept]
    done = cli("evaluate", "rg-65", *flags, status=2, env={"HOME": str(tmp_path)})
    assert "also the input" in done.stderr
    assert kept.read_text() == "kept"


def test_the_command_fails_if_it_covers_no_pair(cli, tmp_path):
    (tmp_path / "my.csv").write_text("a,b,rating\nqq,zz,1\nqx,zx,2\nqy,zy,4\n")
    done = cli("evaluate", "my.csv", "-m", "wup", "-o", "out.csv", status=2)
    assert "No pair of my.csv has a score" in done.stderr
    assert not (tmp_path / "out.csv").exists()


def test_another_task_gets_the_command_line(cli):
    assert "--corpus" in cli("evaluate", "--task", "malapropism", "--help").stdout


def test_ratings_may_run_one_two_three(graph):
    rated = [("car", "banana", 1), ("car", "bicycle", 2), ("car", "automobile", 3)]
    assert wngraph.evaluate("wup", {"mine": rated}).correlations.spearman.item() == 1
