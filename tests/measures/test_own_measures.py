"""A user's own measure, parameters and information content."""

import json
import math
import os
import pickle
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toy import PARENTS, toy_graph

import wngraph
from wngraph.measures.yp import yang_powers


def wpath(m):
    return 1 / (1 + m.length * 0.8**m.ic)


def test_a_function_works_in_every_call(any_graph):
    pair = "dog.n.01", "cat.n.01"
    expected = pytest.approx(1 / (1 + 4 * 0.8 ** any_graph.similarity(*pair, measure="res")))
    assert any_graph.similarity(*pair, measure=wpath) == expected
    assert any_graph.score([pair[0]] * 30_000, pair[1], measure=wpath)[-1] == expected
    assert any_graph.compare(*pair, measures=[wpath]).wpath.item() == expected
    assert any_graph.matrix(pair, measure=wpath)[0, 1] == expected
    assert any_graph.nearest(pair[0], among=pair[1:], measure=wpath).wpath.item() == expected
    assert any_graph.explain(*pair, measure=wpath).score == expected


def test_a_distance_takes_its_least_value():
    links = wngraph.measure(lambda m: m.length, name="links", is_distance=True)
    nearest = toy_graph().nearest("puppy", 3, measure=links)
    assert (nearest.term.tolist(), nearest.links.tolist()) == (["dog", "canine", "pet"], [1, 2, 2])


TABLE = [0.5**links for links in range(40)]


def swallowing(m):
    try:
        return m.ic_a - m.up_b
    except Exception:
        return 0


@cache
def remembered(m):
    return m.up_a - m.ic_b


FORMULAS = {
    "negative power": lambda m: 2**-m.length,
    "huge integer": lambda m: 1 / (1 + 10 ** (3 * m.length)),
    "shift": lambda m: (1 << 70 + m.up_a) % 7,
    "rounding": lambda m: round(m.depth / 4) + round(m.ic, 1),
    "fractions": lambda m: Fraction(1, 1 + m.length),
    "index": lambda m: TABLE[m.length],
    "slice": lambda m: -sum(m[:2]),
    "branch": lambda m: m.ic_a if m.length % 2 else m.depth,
    "every fact": lambda m: math.hypot(*m),
    "handler": swallowing,
    "cache": lambda m: remembered(m),
}


@pytest.mark.parametrize("name", FORMULAS)
def test_any_arithmetic_is_pythons_in_jobs_of_any_size(graph, draw_pairs, name):
    formula, (left, right) = FORMULAS[name], draw_pairs("n", "random", 150)
    single = [graph.similarity(a, b, measure=formula) for a, b in zip(left, right, strict=True)]
    assert graph.score(left * 400, right * 400, measure=formula).tolist() == single * 400
    assert graph.matrix(left, right, measure=formula).diagonal().tolist() == single
    assert graph.explain(left[0], right[0], measure=formula).score == single[0]


def test_a_negative_power_is_a_fraction(graph):
    formula = FORMULAS["negative power"]
    assert set(graph.score(["dog.n.01"] * 60_000, "cat.n.01", measure=formula)) == {1 / 16}


def test_an_explanation_shows_the_facts_that_were_read(graph):
    assert graph.explain("dog.n.01", "cat.n.01", measure=FORMULAS["index"]).facts["length"] == 4
    assert "depth" not in graph.explain("dog.n.01", "cat.n.01", measure=wpath).facts


def test_a_global_in_a_comprehension_is_read_afresh(monkeypatch):
    def summed(m):
        return sum([TABLE[0] for _ in range(m.length)])

    toy = toy_graph()
    for first in (1.0, 3.0):
        monkeypatch.setitem(globals(), "TABLE", [first])
        expected = toy.similarity("dog", "dog", measure=summed)
        assert set(toy.score(["dog"] * 60_000, "dog", measure=summed)) == {expected} == {6 * first}


@pytest.mark.parametrize("rows", [1, 60_000])
@pytest.mark.parametrize(
    "formula", [lambda m: 1 / m.length, lambda m: math.log(m.length), lambda m: None]
)
def test_a_function_that_fails_gives_one_message(graph, formula, rows):
    with pytest.raises(wngraph.InputError, match=r"lambda failed with .*length="):
        graph.score(["dog.n.01"] * rows, "dog.n.01", measure=formula)
    with pytest.raises(wngraph.InputError, match="lambda failed"):
        graph.similarity("dog.n.01", "dog.n.01", measure=formula)


def test_the_named_measures_are_their_formulas(any_graph, draw_pairs):
    def li(m):
        return math.exp(-0.2 * m.length) * math.tanh(0.6 * m.depth)

    pairs = draw_pairs("n", "close", 50)
    for formula in (li, wpath):
        named = any_graph.score(*pairs, measure=formula.__name__)
        assert named == pytest.approx(any_graph.score(*pairs, measure=formula))


def test_lca_height_counts_links_down_to_the_furthest_leaf():
    left, right = ["dog", "dog", "dog", "cat", "hammer"], ["dog", "wolf", "cat", "mammal", "dog"]
    assert toy_graph().score(left, right, measure="lca_height").tolist() == [0, 2, 2, 3, 5]


@pytest.mark.parametrize(
    ("name", "short"), [("resnik", "res"), ("Wu-Palmer", "wup"), ("jiang_conrath", "jcn")]
)
def test_a_measure_is_known_by_its_authors(graph, name, short):
    assert graph.explain("dog", "cat", measure=name).measure == short


def test_a_changed_parameter_of_a_function_is_noticed():
    toy = toy_graph()

    def decaying(m):
        return rate**m.length

    for rate in (0.5, 0.25):
        assert set(toy.score(["dog"] * 30_000, "wolf", measure=decaying)) == {rate**2}
        assert toy.similarity("dog", "wolf", measure=decaying) == rate**2


def test_a_function_of_two_terms_is_refused(graph):
    with pytest.raises(wngraph.InputError, match="one Meeting"):
        graph.similarity("dog", "cat", measure=lambda a, b: 1)


def test_a_function_from_a_file_on_the_command_line(cli, tmp_path):
    (tmp_path / "mine.py").write_text("def links(m):\n    return -m.length\n")
    done = cli("compare", "dog.n.01", "cat.n.01", "-m", "mine.py:links", "--json")
    assert json.loads(done.stdout)[0]["score"] == -4


def test_yp_parameters(any_graph):
    flat = pickle.loads(pickle.dumps(yang_powers(alpha=1, noun_beta=0.5)))
    assert any_graph.similarity("dog.n.01", "cat.n.01", measure=flat) == 0.5**3
    assert any_graph.similarity("dog.n.01", "cat.n.01", measure=yang_powers(noun_gamma=3)) == 0
    assert any_graph.similarity("buy.v.01", "sell.v.01", measure="yp") == 0.9
    assert any_graph.similarity("buy.v.01", "sell.v.01", measure=yang_powers(antonym=0)) < 0.2
    with pytest.raises(wngraph.InputError, match="noun_beta"):
        yang_powers(noun_beta=7)


@pytest.mark.parametrize(
    ("fall_back", "a", "b"),
    [
        ("derivation", "sing.v.02", "dance.v.02"),
        ("stem", "hammer.v.01", "saw.v.01"),
        ("gloss", "kick.v.01", "drive.v.01"),
    ],
)
def test_yp_fall_backs_are_off_until_given_a_weight(any_graph, fall_back, a, b):
    half, full = (yang_powers(**{fall_back: weight}) for weight in (0.5, 1))
    off = any_graph.similarity(a, b, measure="yp")
    on = any_graph.similarity(a, b, measure=full)
    assert any_graph.similarity(b, a, measure=half) == pytest.approx(on / 2)
    assert on / 2 > off


def own_ic(graph, term, ic):
    return graph.similarity(term, term, measure="res", ic=ic)


def test_counts_are_smoothed_and_go_once_to_each_ancestor():
    toy, counts = toy_graph(), wngraph.WordCounts({"dog": 6, "hammer": 3})
    total = 6 + 3 + len(PARENTS)
    assert own_ic(toy, "dog", counts) == pytest.approx(math.log(total / (6 + 2)))
    assert own_ic(toy, "animal", counts) == pytest.approx(math.log(total / (6 + 8)))


@pytest.mark.parametrize(
    "table",
    [
        "word,count\ndog,6000\nhammer,3\n",
        '\ufeffMy counts\r\n\r\nFrequency;Word\r\n6.000;Dog\r\n3;"Hammer"\r\n',
        'rank,word,pos,freq\n1,dog,N,"6,000"\n2,hammer,n,3\n3,dog,det,77\n4,dog,v,5\n',
        "word,count\ndog,6000.000\nhammer,3.000\n",
        "dog\t5999.5\nhammer\t3\ndog\t0.5\n",
    ],
)
def test_a_table_of_counts_as_people_save_it(tmp_path, table):
    (tmp_path / "counts.csv").write_bytes(table.encode())
    ic = own_ic(toy_graph(), "dog", f"counts:{tmp_path / 'counts.csv'}")
    assert ic == pytest.approx(math.log((6003 + len(PARENTS)) / 6002))


def test_own_text_and_an_edit_of_it(any_graph, tmp_path):
    (text := tmp_path / "corpus.txt").write_text("The basenji's friends were basenjis. " * 500)
    common = own_ic(any_graph, "basenji", f"text:{text}")
    assert common == own_ic(
        any_graph, "basenji", wngraph.WordCounts({"basenji": 1000, "friends": 500})
    )
    text.write_text("A basenji.")
    os.utime(text, ns=(0, 0))
    assert own_ic(any_graph, "basenji", f"text:{text}") > common + 5


def test_bnc_counts(graph, shared_data):
    counts = wngraph.WordCounts.from_table(shared_data / "formats" / "bnc-lemma.al")
    assert counts.counts["abandon", "v"] == 4249
    assert own_ic(graph, "dog.n.01", counts) < own_ic(graph, "wolf.n.01", counts)


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("counts:", "word,count\ndog,many\ncat,3\n", "line 2: 'many' is not a count"),
        ("counts:", "word,count\nqqq,3\n", "None of the counted words"),
        ("", "word,count\ndog,3\n", "counts:"),
        ("", "wnver::x\n1740n 5 ROOT\n1930n five\n", "line 3"),
        ("", "wnver::x\n1740n 5 ROOT\n2086723n 1\n", "another WordNet version"),
    ],
)
def test_a_bad_source_of_information_is_named(graph, tmp_path, kind, content, message):
    (tmp_path / "source").write_text(content)
    with pytest.raises(wngraph.InputError, match=message):
        graph.similarity("dog", "cat", ic=f"{kind}{tmp_path / 'source'}")


def test_a_total_row_is_not_the_word_total(tmp_path):
    (table := tmp_path / "counts.csv").write_text("word,count\ndog,5\ncat,2\nTotal,7\n")
    assert wngraph.WordCounts.from_table(table).counts == {("dog", ""): 5, ("cat", ""): 2}
    table.write_text("word,count\ndog,5\ncat,2\ntotal,1\n")
    assert wngraph.WordCounts.from_table(table).counts["total", ""] == 1


PIECES = ["dog", "word", "count", "1740n", "1740v", "1930n", "ROOT", "7", "0", "1e999", "1.5", "-1"]


@given(st.sampled_from(["", "counts:"]), st.lists(st.sampled_from([*PIECES, *', ;\n\n\t"\0'])))
def test_any_file_of_counts_gives_a_finite_score_or_a_message(
    graph, tmp_path_factory, kind, pieces
):
    head = "word,count\n" if kind else "wnver::x\n1740n 9 ROOT\n1740v 9 ROOT\n"
    (path := tmp_path_factory.mktemp("fuzz") / "source").write_text(head + "".join(pieces))
    try:
        assert math.isfinite(own_ic(graph, "dog.n.01", f"{kind}{path}"))
    except wngraph.InputError as error:
        assert str(path) in str(error) or "count" in str(error)
