import copy
import json
import math
import pickle
from xml.etree import ElementTree

import pytest
from toy import toy_graph

import wngraph
from wngraph import InputError, UnknownTermError
from wngraph.measures import QUICK

PAIRS = [
    ("dog", "cat"),
    ("car", "wheel"),
    ("car", "automobile"),
    ("animal", "dog"),
    ("snore", "sleep"),
    ("walk", "limp"),
    ("tax.v.02", "distance.v.01"),
    ("school", "private school"),
    ("Einstein", "physicist"),
]
# Each score, from nothing but the numbers that its explanation shows.
FORMULAS = {
    "path": lambda f: 1 / (1 + f["length"]),
    "lch": lambda f: -math.log((f["length"] + 1) / (2 * f["height"])),
    "wup": lambda f: 2 * f["depth"] / (2 * f["depth"] + f["length"]),
    "res": lambda f: f["IC(subsumer)"],
    "lin": lambda f: 2 * f["IC(subsumer)"] / (f["IC(a)"] + f["IC(b)"]),
    "jcn": lambda f: 1 / (1 + f["IC(a)"] + f["IC(b)"] - 2 * f["IC(subsumer)"]),
    "lesk": lambda f: f["overlap"] / math.sqrt(f["own_a"] * f["own_b"]),
}
# NLTK's name for each type of link, read forward.
POINTERS = {
    "HYPERNYM": lambda s: s.hypernyms() + s.instance_hypernyms(),
    "PART_HOLONYM": lambda s: s.part_holonyms(),
    "MEMBER_HOLONYM": lambda s: s.member_holonyms(),
    "SUBSTANCE_HOLONYM": lambda s: s.substance_holonyms(),
    "ENTAILS": lambda s: s.entailments(),
    "CAUSES": lambda s: s.causes(),
}


def names(explanation):
    return [synset.name for synset in explanation.path]


def words_in(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall("{*}text")]


def test_the_tree_shows_the_senses_the_path_and_the_numbers():
    assert str(toy_graph().explain("puppy", "wolf", measure="wup")).splitlines() == [
        "wup(puppy, wolf) = 0.7273",
        "",
        "canine  [subsumer]",
        "├─ dog",
        "│  └─ puppy  [a]",
        "└─ wolf  [b]",
        "",
        "Wu-Palmer similarity, 2 depth / (2 depth + length).",
        "  length  3",
        "  depth   4",
    ]


@pytest.mark.parametrize("measure", FORMULAS)
def test_the_numbers_make_the_score(graph, measure):
    for a, b in PAIRS:
        explanation = graph.explain(a, b, measure=measure)
        assert explanation.score == graph.similarity(a, b, measure=measure)
        assert FORMULAS[measure](explanation.facts) == pytest.approx(explanation.score)


@pytest.mark.parametrize("measure", [*QUICK, "sussna"])
def test_the_path_joins_the_winning_senses_by_links_that_nltk_knows(graph, nltk_wordnet, measure):
    checked = 0
    for a, b in PAIRS:
        explanation = graph.explain(a, b, measure=measure)
        path, links = explanation.path, explanation.links
        if not explanation.sense_a:
            continue
        assert (path[0], path[-1]) == (explanation.sense_a, explanation.sense_b)
        for link, *ends in zip(links, path[:-1], path[1:], strict=True):
            if link.type in POINTERS and all(end.id for end in ends):
                source, target = (nltk_wordnet.synset(end.name) for end in ends)
                source, target = (target, source) if link.backward else (source, target)
                assert target in POINTERS[link.type](source)
                checked += 1
    assert checked >= 5


@pytest.mark.parametrize("measure", QUICK)
def test_both_stores_explain_alike(graph, neo4j_graph, measure):
    for a, b in [("dog", "cat"), ("car", "wheel"), ("tax.v.02", "distance.v.01")]:
        assert neo4j_graph.explain(a, b, measure=measure) == graph.explain(a, b, measure=measure)


def test_a_link_that_is_not_is_a_is_named_the_right_way_round(graph):
    for a, b in [("finger.n.01", "hand.n.01"), ("hand.n.01", "finger.n.01")]:
        text = str(graph.explain(a, b, measure="hso"))
        assert "(has part finger.n.01)" in text
        assert "subsumer" not in text


def test_a_rule_about_words_is_shown(graph):
    synonyms, same = (graph.explain("car", word, measure="yp") for word in ("auto", "cars"))
    assert (synonyms.score, same.score) == (0.9, 1)
    assert synonyms.facts.keys() > same.facts.keys()


def test_a_measure_over_all_senses_names_no_pair_of_them(graph):
    explanation = graph.explain("hot", "warm", measure="walk")
    assert (explanation.sense_a, explanation.path) == (None, ())
    assert explanation.facts["cosine"] ** 0.25 == pytest.approx(explanation.score)
    assert "cosine" in words_in(explanation.to_svg())


def test_separate_trees_meet_in_the_virtual_root(graph):
    assert names(graph.explain("tax.v.02", "distance.v.01"))[2] == "(virtual root)"
    explanation = graph.explain("tax.v.02", "distance.v.01", virtual_root=False)
    assert math.isnan(explanation.score)
    assert "no path" in str(explanation)
    assert explanation.to_dict()["score"] is None


def test_options_choose_the_senses_and_the_ic(graph):
    explanation = graph.explain("crane", "jay", within="bird.n.01", ic="seco")
    assert "bird.n.01" in names(explanation)
    assert explanation.facts["IC source"] == "seco"
    assert explanation.score == graph.similarity("crane", "jay", within="bird.n.01", ic="seco")


def test_a_users_own_measure_is_explained():
    explanation = toy_graph().explain("dog", "hammer", measure=lambda m: -m.length)
    assert names(explanation) == ["dog", "pet", "animal", "thing", "tool", "hammer"]
    assert explanation.score == -explanation.facts["length"] == -5


def test_an_unknown_term_raises(graph):
    with pytest.raises(UnknownTermError, match="Did you mean"):
        graph.explain("dgo", "cat")


def test_it_survives_pickle_and_deepcopy(graph):
    explanation = graph.explain("dog", "cat")
    assert isinstance(explanation, wngraph.Explanation)
    for twin in (pickle.loads(pickle.dumps(explanation)), copy.deepcopy(explanation)):
        assert twin == explanation
        assert twin._repr_svg_() == explanation._repr_svg_()


def test_users_text_stays_text(tmp_path):
    markup, maths = "<script>alert('&')</script>", r"$\frac{$"
    graph = toy_graph({"top\x1b[2J": [], markup: ["top\x1b[2J"], maths: ["top\x1b[2J"]})
    explanation = graph.explain(markup, maths)
    assert {markup, maths} <= set(words_in(explanation.to_svg()))
    assert "\x1b" not in str(explanation)
    explanation.save(tmp_path / "maths.png")
    assert (tmp_path / "maths.png").read_bytes().startswith(b"\x89PNG")


def test_a_very_long_path_is_whole_in_the_data_and_abridged_in_the_picture():
    chain = {f"n{i}": [f"n{i - 1}"] * bool(i) for i in range(200)}
    explanation = toy_graph(chain).explain("n199", "n0", measure="path")
    assert len(explanation.path) == 200
    assert "(175 more)" in words_in(explanation.to_svg())
    assert len(str(explanation).splitlines()) < 40


def test_no_word_leaves_the_picture_or_covers_another(graph, chromium):
    from playwright.sync_api import sync_playwright

    long_name = "American Federation of Labor and Congress of Industrial Organizations"
    cases = [(long_name, "dog", "lin"), ("dog", "violin", "hso"), ("good", "quickly", "wup")]
    cases += [("car", "wheel", "yp"), ("dog", "cat", "lesk"), ("hot", "cold", "walk")]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for a, b, measure in cases:
            page.set_content(graph.explain(a, b, measure=measure).to_svg())
            frame, *texts = page.eval_on_selector_all(
                "svg, text", "all => all.map(e => e.getBoundingClientRect().toJSON())"
            )
            assert len(texts) > 1
            for i, text in enumerate(texts):
                assert frame["left"] < text["left"] < text["right"] < frame["right"]
                assert text["bottom"] < frame["bottom"]
                for other in texts[:i]:
                    beside = text["right"] <= other["left"] or other["right"] <= text["left"]
                    assert (
                        beside or text["bottom"] <= other["top"] or other["bottom"] <= text["top"]
                    )


def test_a_file_of_unknown_kind_is_refused(graph, tmp_path):
    with pytest.raises(InputError, match=r"\.svg"):
        graph.explain("dog", "cat").save(tmp_path / "picture.gif")
    assert list(tmp_path.iterdir()) == []


def test_the_command_prints_the_same_tree_whatever_the_hash_seed_and_code_page(cli, graph):
    expected = f"{graph.explain('woman', 'wife', measure='hso')}\n"
    for env in ({"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2", "PYTHONIOENCODING": "cp1252"}):
        assert cli("explain", "woman", "wife", "-m", "hso", env=env).stdout == expected


def test_the_command_prints_json(cli, graph):
    lin, wup = json.loads(cli("explain", "dog", "cat", "-m", "lin", "-m", "wup", "--json").stdout)
    assert lin == graph.explain("dog", "cat").to_dict()
    assert wup["subsumer"]["name"] == "carnivore.n.01"
    assert [link["backward"] for link in wup["links"]] == [False, False, True, True]


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.svg", b"<svg"), ("a.PDF", b"%PDF"), ("a.json", b"{"), ("a.txt", b"lin(")],
)
def test_each_kind_of_file_is_written(graph, tmp_path, name, start):
    graph.explain("dog", "cat").save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_the_command_writes_a_picture(cli, tmp_path):
    assert cli("explain", "dog", "cat", "-o", "a.svg").stdout == ""
    assert "carnivore.n.01" in words_in((tmp_path / "a.svg").read_text("utf-8"))


def test_the_command_says_why_there_is_no_score(cli):
    assert "two nouns or two verbs" in cli("explain", "hot.a.01", "dog", status=2).stderr
