"""What users stored with a release opens whole in every later one. Never remake these files."""

from pathlib import Path

from toy import PARENTS, toy_graph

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
