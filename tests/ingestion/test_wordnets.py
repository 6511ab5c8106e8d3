"""Wordnets in Princeton's format: versions, the cycle, archives and damage."""

import os
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from ingesting import home, parents_in  # noqa: F401
from wndb import SYNSETS, write_wndb

import wngraph
from wngraph._base import corpora
from wngraph.ingestion import check, readers
from wngraph.ingestion.build import build


@pytest.fixture
def tiny(tmp_path):
    return write_wndb(tmp_path / "tiny" / "dict")


@pytest.fixture(scope="module")
def wordnet31(graph, tmp_path_factory):
    """The real WordNet 3.1, ingested by name."""
    corpora.fetch("wordnet31", "omw-1.4")
    with pytest.MonkeyPatch.context() as patch:
        folders = [os.environ["WNGRAPH_HOME"], os.environ.get("NLTK_DATA", "")]
        patch.setenv("NLTK_DATA", os.pathsep.join(folders))
        patch.setenv("WNGRAPH_HOME", str(tmp_path_factory.mktemp("wordnet31")))
        return wngraph.ingest("wordnet31")


def test_3_1_has_its_own_ids_and_brown_counts(wordnet31, graph):
    assert (wordnet31.info.title, wordnet31.info.size) == ("WordNet 3.1", 117_791)
    dog, old_dog = wordnet31.synset("dog.n.01"), graph.synset("dog.n.01")
    assert (dog.id, old_dog.id) == ("wn31-02086723-n", "02084071-n")
    assert dog.ic != old_dog.ic
    assert dog.ic == pytest.approx(old_dog.ic, abs=0.05)
    assert wordnet31.synset("dog%1:05:00::") == dog


def test_an_offset_never_finds_a_synset_of_another_version(wordnet31, graph):
    assert graph.synset("n03877845").name == "palace.n.04"
    assert wordnet31.synset("wn31-03877845-n").name == "packing_needle.n.01"
    for term in ("n03877845", "03877845-n", graph.synset("n03877845")):
        with pytest.raises(wngraph.UnknownTermError, match=r"always means WordNet 3\.0"):
            wordnet31.synset(term)
    assert graph.senses(wordnet31.synset("wn31-03877845-n")) == []


def test_an_ic_file_for_3_0_is_refused_on_3_1(wordnet31):
    with pytest.raises(wngraph.InputError, match="another WordNet version"):
        wordnet31.similarity("dog.n.01", "cat.n.01", ic="ic-brown.dat")


def test_other_languages_reach_3_1_by_sense_key(wordnet31, graph):
    for word in ("perro", "palacio", "correr", "bueno"):
        old, new = ({s.lemmas[0] for s in g.senses(word, lang="spa")} for g in (graph, wordnet31))
        assert old == new != set()
    assert wordnet31.similarity("perro", "dog.n.01", measure="path", lang="spa") == 1


def test_any_wndb_folder_is_read_and_brown_is_counted_for_it(tiny):
    graph = wngraph.ingest(tiny.parent)
    assert wngraph.open("tiny").info == graph.info
    assert parents_in(graph)["laika.n.01"] == ["dog.n.01"]
    assert graph.similarity("geese", "dogs", measure="path") == 1 / 3
    assert graph.synset("fine%5:05:00:good:00").name == "fine.s.01"
    assert graph.synset("dog").frequency > 10 * graph.synset("goose").frequency > 10
    assert graph.senses("n02084071") == []
    with pytest.raises(wngraph.InputError, match="keeps its sense keys"):
        graph.senses("perro", lang="spa")


def test_archives_and_windows_line_ends_give_the_same_graph(tiny):
    expected = wngraph.ingest(tiny, ic="seco").info.fingerprint
    for file in tiny.iterdir():
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n\r\n"))
    packed = [shutil.make_archive(kind, kind, tiny.parent.parent, "tiny") for kind in ARCHIVES]
    for source in (tiny, *packed):
        assert wngraph.ingest(source, ic="seco").info.fingerprint == expected


ARCHIVES = ("zip", "tar", "gztar", "bztar", "xztar")


def test_no_member_of_an_archive_is_written_anywhere(tiny, tmp_path):
    names = {file: f"../../escaped/{file.name}" for file in tiny.iterdir()}
    (inner := tmp_path / "a" / "b").mkdir(parents=True)
    with zipfile.ZipFile(inner / "z.zip", "w") as zipped, tarfile.open(inner / "t.tar", "w") as tar:
        for file, name in names.items():
            zipped.writestr(name, file.read_bytes())
            tar.add(file, name)
    os.chdir(inner)
    before = set(tmp_path.rglob("*"))
    for archive in ("z.zip", "t.tar"):
        assert wngraph.ingest(archive, ic="seco").info.size == len(SYNSETS)
    assert {path.relative_to(tmp_path).parts[0] for path in set(tmp_path.rglob("*")) - before} == {
        "home"
    }


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_a_cut_or_oversized_archive_is_refused(kind, tiny, monkeypatch):
    (tiny / "README").write_text("x" * 20_000)
    whole = Path(shutil.make_archive("whole", kind, tiny))
    (cut := Path("cut-" + whole.name)).write_bytes(whole.read_bytes()[:-200])
    with pytest.raises(wngraph.InputError, match=cut.name):
        wngraph.ingest(cut, ic="seco")
    monkeypatch.setattr(check, "MOST_BYTES", 10_000)
    with pytest.raises(wngraph.SourceError, match="limit of 10,000 bytes"):
        wngraph.ingest(whole, ic="seco")


@pytest.mark.parametrize(
    ("up_from_inhibit", "repair"),
    [
        ("02422663", "dropping the link from inhibit.v.01 up to restrain.v.01"),  # Princeton's
        ("00000100", "ignored the hyponym pointer from restrain.v.01 to inhibit.v.01"),  # NLTK's
    ],
)
def test_the_cycle_in_either_copy_of_3_0_is_repaired(up_from_inhibit, repair, tmp_path, capsys):
    synsets = {
        **{place: synset for place, synset in SYNSETS.items() if "v" not in place},
        "00000100 v": ("control", []),
        "02422663 v": ("restrain", ["@ 02423762 v", "~ 02423762 v"]),
        "02423762 v": ("inhibit", [f"@ {up_from_inhibit} v", "~ 02422663 v"]),
    }
    graph = wngraph.ingest(write_wndb(tmp_path / "copy", synsets), ic="seco")
    assert repair in capsys.readouterr().err
    assert len(graph.info.repairs) == 1
    restrain, inhibit = graph.synset("restrain"), graph.synset("inhibit")
    assert restrain.depth == inhibit.depth + 1
    assert (restrain.hyponym_count, inhibit.hyponym_count) == (0, 1)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("data.verb", b"a restrain", b"a re\0strain", "data.verb, line 3 is damaged: it has a NUL"),
        ("data.verb", b"restrain 0 001", b"restrain 0 00x", "data.verb, line 3 is damaged"),
        ("data.verb", b"@ 00000200", b"@ 00000900", "data.verb, line 4: a pointer leads to 000009"),
        ("data.verb", b"00000300 05", b"00000200 05", "data.verb, line 4 repeats the offset"),
        ("data.noun", b"a goose", b"a go\xffse", "data.noun, line 5 is not UTF-8"),
        ("data.adv", b"00000100", b" 0000100", "index.adv, line 2 lists 00000100, which data.adv"),
        ("index.noun", b"dog n 1 0 1 0 02084071", b"dog n 1 0", "index.noun, line 4 is damaged"),
    ],
)
def test_damage_is_named_with_its_file_and_line(file, old, new, message, tiny):
    (tiny / file).write_bytes((tiny / file).read_bytes().replace(old, new))
    with pytest.raises(wngraph.SourceError, match=message):
        wngraph.ingest(tiny, ic="seco")


def test_a_missing_file_is_named(tiny):
    (tiny / "index.adv").unlink()
    with pytest.raises(wngraph.SourceError, match=r"it lacks index\.adv"):
        wngraph.ingest(tiny)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(
    st.integers(0, 8), st.floats(0, 1), st.integers(0, 20), st.text("0129 nvsaf@&|\n", max_size=5)
)
def test_any_damage_gives_a_graph_or_a_clear_error(tiny, which, share, cut, new):
    file = sorted(tiny.iterdir())[which]
    text = file.read_text()
    at = int(share * len(text))
    file.write_text(text[:at] + new + text[at + cut :])
    try:
        assert build(readers.read(tiny, readers.Hints())).info.size <= len(SYNSETS)
    except wngraph.SourceError as error:
        assert ", line " in str(error)
    finally:
        file.write_text(text)
