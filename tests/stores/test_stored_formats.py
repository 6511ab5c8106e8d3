"""What users stored with a release opens whole in every later one. Never remake these files."""

from pathlib import Path

from toy import PARENTS, toy_graph
from wndb import SYNSETS

import wngraph

DATA = Path(__file__).parent.parent / "data"


def test_an_index_of_format_1():
    stored, fresh = wngraph.open(DATA / "format-1.wng"), toy_graph()
    assert stored.similarity("Dog", "cat", measure="wup") == 2 * 3 / (2 * 3 + 2)
    assert stored.synsets() == fresh.synsets()
    assert set(stored.to_networkx().edges()) == {(c, p) for c in PARENTS for p in PARENTS[c]}
    for measure in ("path", "lch", "lin", "agi", "sussna"):
        assert (
            stored.matrix(list(PARENTS), measure=measure)
            == fresh.matrix(list(PARENTS), measure=measure)
        ).all()


def test_an_index_of_format_2():
    stored = wngraph.open(DATA / "format-2.wng")
    assert stored.similarity("geese", "Laika", measure="path") == 1 / 4
    assert stored.synset("beast").supersense == "noun.animal"
    assert [synset.name for synset in stored.related("good", "similar_to")] == ["fine.s.01"]
    assert len(stored.synsets()) == len(SYNSETS)
