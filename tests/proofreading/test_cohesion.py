"""The paper's detector, against a plain statement of it, and its thresholds."""

from functools import cache
from itertools import islice

import numpy as np
import pytest

import wngraph
from wngraph.proofreading import thresholds
from wngraph.proofreading.articles import articles
from wngraph.proofreading.findings import detector
from wngraph.proofreading.relations import Memory, Relations
from wngraph.terms.options import checked


def as_the_paper_says(graph, chosen, section, reach):
    """The suspects and, for each alarm, every variation that would justify it."""
    read = [chosen.nouns.read(word) for word in section.words]
    candidates = [i for i, noun in enumerate(read) if noun and section.checked[i]]
    lemmas = [noun.lemma for noun in read if noun]
    senses = cache(lambda noun: [sense.id for sense in graph.senses(noun.term, pos="n")])
    nouns = {read[i] for i in candidates}
    columns = sorted({sense for noun in nouns for sense in senses(noun)})
    nouns |= {variation for noun in nouns for variation in chosen.nouns.variations(noun)}
    rows = sorted({sense for noun in nouns for sense in senses(noun)})
    close = graph.matrix(rows, columns, measure="jcn") >= chosen.threshold
    related = {(rows[i], columns[j]) for i, j in zip(*np.nonzero(close), strict=True)}

    def near(i):
        here = section.paragraphs[i]
        return [j for j in candidates if j != i and abs(section.paragraphs[j] - here) <= reach]

    kept, suspects = {i: senses(read[i]) for i in candidates}, []
    for i in candidates:
        if lemmas.count(read[i].lemma) == 1:
            others = {b for j in near(i) for b in senses(read[j])}
            if fitting := [a for a in senses(read[i]) if any((a, b) in related for b in others)]:
                kept[i] = fitting
            else:
                suspects.append(i)
    alarms = {}
    for i in suspects:
        others = {b for j in near(i) for b in kept[j]}
        for variation in chosen.nouns.variations(read[i]):
            if any(read[j].lemma == variation.lemma for j in near(i)) or any(
                (a, b) in related for a in senses(variation) for b in others
            ):
                alarms.setdefault(i, set()).add(variation.word)
    return suspects, alarms


@pytest.fixture(scope="module")
def news():
    sections = (article[0] for article in articles("reuters") if article)
    return list(islice((section for section in sections if 200 < len(section) < 400), 3))


@pytest.mark.parametrize(("scope", "reach"), [(1, 0), (3, 1), (5, 2), ("MAX", 99)])
def test_it_suspects_and_alarms_as_the_paper_says(graph, news, scope, reach):
    chosen, raised = detector(graph, "jcn", scope, checked({})), 0
    for section in news:
        suspects, alarms = as_the_paper_says(graph, chosen, section, reach)
        verdict = chosen.judge(section)
        assert verdict.suspects == suspects
        assert [alarm.place for alarm in verdict.alarms] == list(alarms)
        for place, suggestion, support, score in verdict.alarms:
            assert suggestion in alarms[place]
            assert abs(section.paragraphs[support] - section.paragraphs[place]) <= reach
            assert score >= chosen.threshold
        raised += len(alarms)
    assert raised > 3


def test_a_distance_finds_what_its_similarity_does(graph, news):
    similarity = detector(graph, "jcn", 1, checked({}), threshold=1 / (1 + 5))
    distance = detector(graph, "jcn_distance", 1, checked({}), threshold=5)
    for section in news:
        expected = similarity.judge(section).alarms
        assert expected
        assert [a[:3] for a in distance.judge(section).alarms] == [a[:3] for a in expected]


@pytest.mark.parametrize("measure", ["jcn", "hso", None])
def test_remembered_scores_change_no_verdict(graph, news, measure):
    memory, raised = Memory(), 0
    for scope in (1, 3, "max"):
        chosen = detector(graph, measure, scope, checked({}), threshold=None if measure else 0)
        expected = chosen.judge(news[0])
        chosen.relations.memory = memory
        assert chosen.judge(news[0]) == expected
        raised += len(expected.alarms)
    assert raised


def test_scope_decides_how_far_support_may_be(graph):
    text = "A lion.\n\nQuickly.\n\nThe timer."
    found = {s: wngraph.proofread(text, measure="wup", scope=s, threshold=0.9) for s in (1, 3, 5)}
    assert found[1] == found[3] == []
    assert [(f.word, f.suggestion, f.support) for f in found[5]] == [("timer", "tiger", "lion")]


@pytest.mark.parametrize("set_up", thresholds.fitted()["thresholds"])
def test_each_shipped_threshold_is_what_rg65_gives(graph, shared_data, set_up):
    measure, _, ic = set_up.partition(" ")
    relations = Relations(graph.store, measure, checked({"pos": "n", "ic": ic or None}))
    assert thresholds.threshold(relations) == pytest.approx(
        thresholds.calibrate(relations, shared_data), abs=1e-6
    )


def test_only_a_measure_without_a_shipped_threshold_needs_rg65(graph, tmp_path, shared_data):
    def lin(m):  # ours has the same name, but not the same threshold
        return 10 / (1 + m.length)

    assert detector(graph, "lin", 1, checked({}), data_dir=tmp_path).threshold < 1
    with pytest.raises(wngraph.DataError, match="lin needs a threshold"):
        detector(graph, lin, 1, checked({}), data_dir=tmp_path)
    own = detector(graph, lin, 1, checked({}), data_dir=shared_data)
    assert own.threshold == pytest.approx(
        10 * detector(graph, "path", 1, checked({})).threshold, 1e-4
    )
