import json
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from rapidfuzz.distance import OSA

from wngraph._base import corpora
from wngraph.errors import InputError
from wngraph.proofreading.articles import CORPORA, articles
from wngraph.proofreading.experiment import estimates, results, trials
from wngraph.proofreading.nouns import Nouns
from wngraph.proofreading.relations import Alarm, Verdict
from wngraph.proofreading.text import parse
from wngraph.proofreading.usage import frequency


@pytest.fixture(scope="module")
def nouns(graph):
    corpora.fetch("treebank", "reuters")
    return Nouns.of(graph.store)


@pytest.fixture(scope="module")
def planted(nouns):
    return trials(articles("wsj"), nouns, 1000, seed=0)


def errors_of(planted, draw):
    return [
        (part.section.words[place], intended)
        for trial in planted
        for copy in trial.copies[draw]
        for part in copy
        for place, intended in part.intended.items()
    ]


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("wsj", "pierre vinken years old"),
        ("brown", "the fulton county"),
        ("reuters", "bahia cocoa"),
    ],
)
def test_each_corpus_gives_words_in_paragraphs(nouns, name, start):
    first, *others = islice(articles(name), 4)
    assert " ".join(first[0].words).startswith(start)
    assert max(article[0].paragraphs[-1] for article in [first, *others]) > 5


def test_one_word_in_200_becomes_a_noun_one_edit_away(planted, nouns):
    for draw in ("even", "frequency"):
        errors = errors_of(planted, draw)
        assert len(errors) >= 1000
        assert all(OSA.distance(*pair) == 1 and all(map(nouns.read, pair)) for pair in errors)
    for trial in planted:
        for section, part in zip(trial.article, trial.copies["even"][0], strict=True):
            changed = np.flatnonzero(np.array(section.words) != np.array(part.section.words))
            assert changed.tolist() == list(part.intended)
            assert len(changed) == len(section) // 200
            assert section.checked[changed].all()


def test_errors_drawn_by_frequency_are_commoner_words_in_the_same_places(planted):
    even, common = errors_of(planted, "even"), errors_of(planted, "frequency")
    assert [intended for _, intended in even] == [intended for _, intended in common]
    medians = [np.median([frequency(word) for word, _ in errors]) for errors in (even, common)]
    assert medians[1] > 3 * medians[0]


def test_the_seed_decides_the_errors(nouns):
    texts = list(islice(articles("brown"), 4))
    first, again, other = (errors_of(trials(texts, nouns, 20, seed), "even") for seed in (1, 1, 2))
    assert first == again != other


def test_texts_too_short_for_an_error_are_refused(nouns):
    with pytest.raises(InputError, match="200 words"):
        trials(
            [parse("the cow " * 99).sections, parse("very quickly " * 200).sections], nouns, 5, 0
        )


def test_figures_are_means_over_articles():
    # errors, suspects, true suspects, alarms, true alarms, corrected
    tallies = np.array([[[2, 8, 2, 4, 1, 1]], [[1, 2, 1, 0, 0, 0]]])
    found = {name: value[0] for name, value in estimates(tallies, np.ones((1, 2))).items()}
    assert found == pytest.approx(
        {
            "suspicion_precision": (2 / 8 + 1 / 2) / 2,
            "suspicion_recall": 1,
            "suspicion_f": (4 / 10 + 2 / 3) / 2,
            "detection_precision": (1 / 4 + 0) / 2,
            "detection_recall": (1 / 2 + 0) / 2,
            "detection_f": (2 / 6 + 0) / 2,
            "pooled_precision": 1 / 4,
            "pooled_recall": 1 / 3,
            "pooled_f": 2 / 7,
            "corrected": 1,
        }
    )


def test_a_detector_that_flags_every_word_has_full_recall_and_chance_precision(planted):
    class Everything:
        threshold, relations = 0, SimpleNamespace()

        def judge(self, section):
            places = list(range(len(section)))
            return Verdict(places, [Alarm(place, "", 0, 1) for place in places])

    even, _ = results(planted[:20], {("all", "1"): Everything()}, seed=0)
    assert even["detection_recall_low"] == 1
    assert even["false_alarms"] == 1000
    low, precision, high = (even[f"detection_precision{end}"] for end in ("_low", "", "_high"))
    assert 1 / 400 < low < precision < high <= 1 / 200
    assert even["corrected"] == 0


@pytest.fixture
def folder(nouns, tmp_path):
    (tmp_path / "texts").mkdir()
    long_enough = (text for text in CORPORA["reuters"]() if 1500 < len(text) < 2500)
    for number, text in enumerate(islice(long_enough, 4)):
        (tmp_path / "texts" / f"{number}.txt").write_text(text, "utf-8")
    return ["evaluate", "--task", "malapropism", "--corpus", "texts", "--errors", 8]


def test_the_command_gives_a_row_for_each_measure_scope_and_draw(cli, folder, tmp_path):
    done = cli(*folder, "-m", "jcn", "-m", "res", "--json", "-o", "out.csv")
    table = pd.read_csv(tmp_path / "out.csv", dtype={"scope": str})
    pd.testing.assert_frame_equal(table, pd.DataFrame(json.loads(done.stdout)), check_dtype=False)
    assert len(table) == len(table.groupby(["measure", "scope", "draw"])) == 2 * 4 * 2
    assert (table.errors >= 8).all()
    assert (table.detection_recall <= table.suspicion_recall).all()
    assert table.detection_recall.max() > 0


def test_the_report_plots_our_figures_beside_the_papers(cli, folder, tmp_path):
    done = cli(*folder, "-m", "jcn", "--scope", 1, "--draw", "even", "-o", "out.html")
    ours = done.stdout.splitlines()[1].split()[9]
    page = (tmp_path / "out.html").read_text("utf-8")
    assert page.count("<img") == 2
    assert f">{ours}<" in page
    assert '"quoted">0.254<' in page


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--corpus", "nowhere", "-m", "jcn"], "neither a folder"), (["-o", "a.doc"], "format")],
)
def test_bad_input_to_the_experiment(cli, flags, message):
    assert message in cli("evaluate", "--task", "malapropism", *flags, status=2).stderr
