"""wngraph.proofread and wngraph proofread, as a writer uses them."""

import json
import runpy
from itertools import islice
from pathlib import Path

import pytest

import wngraph
from wngraph.proofreading.articles import CORPORA, articles
from wngraph.proofreading.experiment import results, trials
from wngraph.proofreading.findings import detector
from wngraph.proofreading.thresholds import fitted
from wngraph.terms.options import checked

pytestmark = pytest.mark.usefixtures("graph")

CLEAN = "The farm's cows give milk for cheese and other dairy products."
WRONG = CLEAN.replace("dairy", "diary")


def slips(findings):
    return [(finding.word, finding.suggestion) for finding in findings]


def test_a_finding_says_where_what_and_why():
    text = f"Café notes\r\n\r\n😀 {WRONG}"
    (found,) = wngraph.proofread(text)
    assert (found.word, found.suggestion) == ("diary", "dairy")
    lines = text.splitlines()
    assert (found.line, found.column) == (3, lines[2].index("diary") + 1)
    assert found.offset == text.index("diary")
    assert found.support in ("cows", "milk", "cheese", "products")
    assert lines[found.support_line - 1][found.support_column - 1 :].startswith(found.support)
    assert 0.6 <= found.score < 1
    assert wngraph.proofread(CLEAN) == []


def test_meaning_decides_where_usage_cannot():
    def chance(context):
        found = wngraph.proofread(f"{context}, diary, {context}", threshold=0)
        return next(finding.score for finding in found if finding.suggestion == "dairy")

    assert chance("milk, cheese, butter") > 20 * chance("journal, notebook, memoir")


def test_a_suggestion_has_the_number_and_capital_of_the_word():
    found = wngraph.proofread("Diaries keep cows. Each farm sells milk to a dairy.", measure="jcn")
    assert ("Diaries", "Dairies") in slips(found)


@pytest.mark.parametrize("measure", [None, "jcn", "hso"])
def test_both_stores_find_the_same(any_graph, graph, measure):
    text = f"{WRONG} {next(CORPORA['brown']())[:1500]}"
    expected = wngraph.proofread(text, graph=graph, measure=measure)
    assert expected
    assert wngraph.proofread(text, graph=any_graph, measure=measure) == expected


@pytest.mark.parametrize("measure", ["path", "res", "yp", "sussna", "lesk", "walk"])
def test_any_measure_can_be_used(measure):
    found = wngraph.proofread("It was an automobile, or a cur.", measure=measure)
    assert [(f.word, f.suggestion, f.support) for f in found] == [("cur", "car", "automobile")]


@pytest.mark.parametrize("measure", [None, "jcn"])
@pytest.mark.parametrize("text", ["", " \n\n", "12 + 3", "diary", "It was very quickly gone."])
def test_a_text_with_nothing_to_go_on_has_no_findings(text, measure):
    assert wngraph.proofread(text, measure=measure, markdown=True) == []


@pytest.mark.parametrize("measure", [None, "jcn"])
@pytest.mark.parametrize(
    "text",
    [
        "Le chat mange du pain dans un coin de la maison, pendant que nous lisons ce livre.",
        "Der Mann war mit dem Kind in der Stadt, und sie hat den Brief also fast nicht gelesen.",
        "El pan de la casa es para los hombres que van a ver el mar con sus amigos.",
        "Это короткий текст на русском языке, в котором нет английских слов.",
    ],
)
def test_another_language_gives_a_warning_and_no_findings(text, measure):
    with pytest.warns(UserWarning, match="do not look like English"):
        assert wngraph.proofread(text, measure=measure) == []


def test_an_error_is_found_in_one_huge_paragraph():
    text = "The committee met again to discuss the annual budget. " * 3000
    (found,) = wngraph.proofread(text + WRONG)
    assert (found.word, found.line, found.column) == ("diary", 1, len(text) + 48)


def test_ignoring_a_word_covers_its_other_forms():
    assert wngraph.proofread(WRONG, ignore=["Diaries"]) == []
    assert wngraph.proofread(WRONG, ignore="dairy") != []


def test_a_path_is_read_by_its_kind(tmp_path):
    for name in ("notes.md", "notes.txt"):
        (tmp_path / name).write_text(f"```\n{WRONG}\n```\n", "utf-16")
    assert wngraph.proofread(tmp_path / "notes.md") == []
    assert slips(wngraph.proofread(tmp_path / "notes.txt")) == [("diary", "dairy")]
    with pytest.raises(wngraph.InputError, match="pass Path"):
        wngraph.proofread(str(tmp_path / "notes.txt"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scope": 2}, "one of 1, 3, 5, max"),
        ({"measure": "nope"}, "no measure"),
        ({"threshold": 5}, "between 0 and 1"),
        ({"ic": "seco"}, "need a measure"),
        ({"text": b"cow"}, "not bytes"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(wngraph.InputError, match=message):
        wngraph.proofread(**{"text": "", **options})


def test_the_weights_still_suit_the_evidence(graph):
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/fit_proofreader.py"))
    loss = script["loss"](detector(graph, None, None, checked({})), fitted())
    assert loss == pytest.approx(fitted()["loss"], rel=1e-3), "run scripts/fit_proofreader.py"


def test_the_default_beats_jcn_with_few_false_alarms(graph):
    detectors = {
        (name, ""): detector(graph, name, None, checked({})) for name in ("default", "jcn")
    }
    news = islice(articles("reuters"), 400)
    planted = trials(news, detectors["jcn", ""].nouns, 30, seed=0, draws=["frequency"])
    default, jcn = results(planted, detectors, seed=0)
    assert default["detection_f"] > 1.5 * jcn["detection_f"] > 0
    assert default["false_alarms"] < 1


def test_the_command_prints_findings_and_changes_nothing(cli, tmp_path):
    (tmp_path / "docs").mkdir()
    texts = {"a.txt": CLEAN, "docs/b.md": f"# Farm\n\n{WRONG}\n\n`{WRONG}`\n", "docs/c.txt": ""}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    done = cli("proofread", "a.txt", "docs", status=1)
    assert done.stdout.startswith(f'{Path("docs/b.md")}:3:48: "diary" may be "dairy" (')
    assert done.stdout.count("\n") == 1
    assert "1 finding in 3 files." in done.stderr
    assert {name: (tmp_path / name).read_text() for name in texts} == texts


def test_json_and_the_exit_status(cli, tmp_path):
    arguments = ["proofread", "-", "--json", "-m", "jcn"]
    text = "It was an automobile, or a cur."
    (record,) = json.loads(cli(*arguments, stdin=text, status=1).stdout)
    assert record == {
        **{"file": "-", "line": 1, "column": 28, "word": "cur", "suggestion": "car"},
        **{"support": "automobile", "support_line": 1, "support_column": 11},
        **{"score": 1.0, "offset": 27},
    }
    (tmp_path / "words.txt").write_text("okapi\ncur\n")
    assert json.loads(cli(*arguments, "--ignore-file", "words.txt", stdin=text).stdout) == []
    assert "Cannot read gone.md" in cli("proofread", "gone.md", status=2).stderr
