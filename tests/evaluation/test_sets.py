"""Published sets by name, and users' own tables of rated pairs."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest

from wngraph import DataError, InputError
from wngraph.evaluation import sets
from wngraph.evaluation.judgements import judgements_of, read_judgements

SIZES = {
    **{"rg-65": 65, "mc-30": 30, "ws-353": 353, "ws-353-sim": 203, "ws-353-sim-nouns": 201},
    **{"ws-353-rel": 252, "yp-130": 130, "simlex-999": 999, "simlex-nouns": 666},
    **{"simlex-verbs": 222, "simlex-adjectives": 111, "simverb-3500": 3500, "simverb-dev": 500},
    **{"simverb-test": 3000, "rw-2034": 2034, "card-660": 660},
}
ROWS = [("car", "automobile", 3.9), ("ice cream", "cake", 2.5), ("noon", "string", 0)]


def rows_of(pairs):
    return list(zip(pairs.left, pairs.right, pairs.human, strict=True))


@pytest.mark.usefixtures("judgement_files")
def test_every_set_has_all_its_rows():
    loaded = {name: sets.load(name) for name in sets.SETS}
    assert {name: len(pairs) for name, pairs in loaded.items()} == SIZES
    assert all(
        0 <= s.human.min() < s.scale[1] / 2 < s.human.max() <= s.scale[1] for s in loaded.values()
    )
    money = [h for a, b, h in rows_of(loaded["ws-353"]) if (a, b) == ("money", "cash")]
    assert money == [9.15, 9.08]
    assert "figure out" in loaded["yp-130"].right
    assert "C#" in {*loaded["card-660"].left, *loaded["card-660"].right}
    assert set(loaded["simlex-999"].pos) == set("nva")


@pytest.mark.usefixtures("judgement_files")
def test_no_fitting_pair_is_in_a_test_set():
    fitting = sets.fitting_sets()
    held_out = {key for name in sets.HELD_OUT for key in sets.load(name).pair_keys()}
    assert [len(pairs) for pairs in fitting] == [470, 64, 196]
    assert all(held_out.isdisjoint(pairs.pair_keys()) for pairs in fitting)


@pytest.fixture
def mc_30(request):
    return request.getfixturevalue("judgement_files")["mc-30.txt"]


def test_a_folder_may_keep_the_original_names_but_not_other_contents(mc_30, tmp_path):
    with pytest.raises(DataError, match=r"has no mc-30\.txt\. Save it there from https://"):
        sets.load("mc-30", tmp_path)
    with pytest.raises(DataError, match="There is no folder"):
        sets.load("mc-30", tmp_path / "missing")
    copy = shutil.copyfile(mc_30, tmp_path / "EN-MC-30.txt")
    assert len(sets.load("MC30", tmp_path)) == 30
    copy.write_text(copy.read_text().replace("0.08", "0.008"))
    with pytest.raises(DataError, match="differs from the published copy"):
        sets.load("mc-30", tmp_path)


@pytest.fixture
def served(mc_30, tmp_path, monkeypatch):
    """The file that a loopback server gives for MC-30, to a user who has never downloaded it."""
    (folder := tmp_path / "served").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/mc.txt"
        monkeypatch.setitem(sets.FILES["mc-30.txt"], "url", url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("WNGRAPH_HOME", str(tmp_path / "home"))
        monkeypatch.delenv("WNGRAPH_DATA_DIR", raising=False)
        yield shutil.copyfile(mc_30, folder / "mc.txt")
        server.shutdown()


def test_a_set_is_downloaded_once_and_again_if_damaged(served):
    kept = sets.data_file("mc-30.txt")
    kept.write_text("damaged")
    assert len(sets.load("mc-30")) == 30
    served.unlink()
    assert len(sets.load("mc-30")) == 30


def test_a_bad_download_is_not_kept(served, tmp_path):
    served.write_text("car\tbus\t1\n")
    with pytest.raises(DataError, match=r"wrong hash.*--data-dir"):
        sets.load("mc-30")
    served.unlink()
    with pytest.raises(DataError, match=r"Could not download.*--data-dir"):
        sets.load("mc-30")
    assert list((tmp_path / "home/judgements").glob("[!.]*")) == []


@pytest.mark.parametrize(
    "text",
    [
        "car,automobile,3.9\nice cream,cake,2.5\nnoon,string,0\n",
        "\ufeffPilot\n\nA;B;Mean\r\ncar;automobile;3,9\r\nice cream;cake;2,5\r\nnoon;string;0",
        "1,car,automobile,3.9\n2,ice cream,cake,2.5\n3,noon,string,0\n",
        "id,SD,a,b,Rating\n7,.4,car,automobile,3.9\n3,1,ice cream,cake,2.5\n9,0,noon,string,0\n",
        "w1,w2,likert\ncar,automobile,3.9\nice cream,cake,2.5\ncat,dog,NA\n,cat,1\nnoon,string,0\n",
    ],
)
def test_a_file_is_read_as_people_save_it(tmp_path, text):
    (tmp_path / "pairs.csv").write_bytes(text.encode())
    assert rows_of(read_judgements(tmp_path / "pairs.csv")) == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("w1,w2,ann,bob\ncar,bus,3,4\ncat,dog,1,2.5\n", "several columns of ratings"),
        ("w1,w2\ncar,bus\ncat,dog\n", "no column of ratings"),
        ("w1,w2,score\ncar,bus,3\ncat,dog,high\nsun,moon,2\n", "line 3: the rating 'high'"),
        ("w1,w2,score\ncar,bus,3\ncat,dog,1e999\nsun,moon,2\n", "line 3: the rating '1e999'"),
        ("w1,w2,score\ncar,bus,3\ncat,dog,3\nsun,moon,3\n", "not all rated alike"),
    ],
)
def test_a_file_that_is_unclear_is_refused(tmp_path, text, message):
    (tmp_path / "pairs.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_judgements(tmp_path / "pairs.csv")


def test_a_row_for_each_rater_gives_each_pairs_mean():
    trials = [(rater, a, b, mean + rater - 1) for rater in (0, 2) for a, b, mean in ROWS]
    pairs = judgements_of(pd.DataFrame(trials, columns=["rater", "word1", "word2", "rating"]))
    assert list(pairs.left) == [a for a, _, _ in ROWS]
    assert pairs.human == pytest.approx([mean for _, _, mean in ROWS])


def test_columns_can_be_chosen_in_a_data_frame():
    frame = pd.DataFrame([*ROWS, ("a", "b", None)], columns=["x", "y", "ann"]).convert_dtypes()
    frame = frame.assign(bob=[1, 3, 2, 1], tag="Noun")
    pairs = judgements_of(frame, ["x", "y", "ann", "tag"])
    assert rows_of(pairs) == ROWS
    assert set(pairs.pos) == {"n"}
    assert rows_of(judgements_of(ROWS)) == ROWS
