"""The data folder: first use, offline use, failures, names and housekeeping."""

import hashlib
import http.server
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest
from ingesting import home, saved  # noqa: F401
from wndb import write_wndb

import wngraph
from wngraph._base import corpora
from wngraph.errors import DataError
from wngraph.ingestion.readers import wndb
from wngraph.stores import index

PETS, TOOLS = "Pet > Dog\nPet > Cat\n", "Tool > Saw\n"
# Lets a small wordnet stand in for 3.0, which takes too long to build again and again.
AS_3_0 = """
import collections, wngraph.ingestion.readers.wndb as wndb
class Releases(collections.UserDict):
    def __missing__(self, _): return "WordNet 3.0", "3.0", ""
    def get(self, key, default): return self[key]
wndb._RELEASES = Releases()
"""


@pytest.fixture
def small_3_0(tmp_path, monkeypatch):
    """A zip of the small wordnet that passes for 3.0."""
    monkeypatch.setattr(wndb, "_RELEASES", wndb._RELEASES)
    exec(AS_3_0, {})
    write_wndb(tmp_path / "made" / "wordnet")
    packed = Path(shutil.make_archive("made/wordnet", "zip", tmp_path / "made", "wordnet"))
    real = corpora.PACKAGES["wordnet"]
    digest = hashlib.sha256(packed.read_bytes()).hexdigest()
    small = real._replace(digest=digest, content=corpora.content_of(packed, real.files))
    monkeypatch.setitem(corpora.PACKAGES, "wordnet", small)
    return packed


@pytest.fixture
def site(tmp_path, home, monkeypatch):  # noqa: F811
    """The only place to download from, a folder served here. No data is installed."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    def no_bundle():
        raise DataError("Could not reach conda-forge.")

    asked = []
    (tmp_path / "corpora").mkdir()
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(corpora, "_PINNED", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(corpora, "_bundle_url", no_bundle)
        monkeypatch.setattr(corpora, "_data_folders", lambda: [home, tmp_path / "nltk_data"])
        yield asked
        server.shutdown()


def files_in(folder):
    return sorted(p.name for p in folder.rglob("*") if p.is_file() and p.suffix != ".lock")


@pytest.mark.parametrize("is_zipped", [True, False])
def test_english_data_alone_is_enough_with_no_network(is_zipped, small_3_0, site, tmp_path):
    (folder := tmp_path / "nltk_data" / "corpora").mkdir(parents=True)
    shutil.move(small_3_0 if is_zipped else small_3_0.with_suffix(""), folder)
    wngraph.ingest(ic="seco")
    assert wngraph.open().similarity("n02084071", "geese", measure="path") == 1 / 3
    assert wngraph.open().info.default_ic == "seco"
    assert site == []


def test_missing_data_says_where_it_looked_and_what_to_run(site, home, tmp_path):  # noqa: F811
    with pytest.raises(DataError) as raised:
        wngraph.open()
    for part in (str(home), str(tmp_path / "nltk_data"), "404", "/corpora/brown.zip as", "seco"):
        assert part in str(raised.value)
    assert files_in(home) == []


def test_a_bad_download_is_dropped_and_the_next_try_works(small_3_0, site, home):  # noqa: F811
    whole = small_3_0.read_bytes()
    Path("corpora/wordnet.zip").write_bytes(whole[:-50])
    with pytest.raises(DataError, match="wrong hash"):
        wngraph.ingest(ic="seco")
    assert files_in(home) == []
    Path("corpora/wordnet.zip").write_bytes(whole)
    assert wngraph.ingest(ic="seco").synset("dog").id == "02084071-n"
    assert files_in(home) == ["wordnet.wng", "wordnet.zip"]


def test_of_several_first_uses_at_once_only_one_builds(small_3_0, home):  # noqa: F811
    (home / "corpora").mkdir(parents=True)
    shutil.move(small_3_0, home / "corpora")
    script = (  # only the one that builds need import the reader, which is slow
        "import wngraph.ingestion.pipeline as p; read = p.Request._read\n"
        f"p.Request._read = lambda self: exec({AS_3_0!r}, {{}}) or read(self)\n"
        "from wngraph._base.corpora import PACKAGES, Package\n"
        f"PACKAGES['wordnet'] = {corpora.PACKAGES['wordnet']!r}\n"
        "import wngraph; print(flush=True); input(); print(wngraph.open().info)"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    started = [subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) for _ in "abc"]
    for process in started:
        process.stdout.readline()
    for process in started:
        print(file=process.stdin, flush=True)
    outputs, messages = zip(*(process.communicate() for process in started), strict=True)
    assert set(outputs) == {f"{wngraph.open().info}\n"}
    assert "".join(messages).count("Building") == 1


def test_the_built_wordnet_is_used_again(small_3_0, site, home, scratch_server, capsys):  # noqa: F811
    built = wngraph.ingest(small_3_0, ic="seco")
    assert built.store.path.name == "wordnet.wng"
    capsys.readouterr()
    assert wngraph.ingest().info == built.info
    with wngraph.ingest(to=scratch_server.uri, auth=scratch_server.auth, replace=True) as loaded:
        assert loaded.similarity("dog", "goose") == built.similarity("dog", "goose")
    assert "Reading" not in capsys.readouterr().err


def test_a_name_is_overwritten_only_when_asked():
    first = wngraph.ingest(saved("pets.txt", PETS), name="mine")
    assert wngraph.ingest("pets.txt", name="mine").info == first.info
    with pytest.raises(wngraph.InputError, match="--replace"):
        wngraph.ingest(saved("tools.txt", TOOLS), name="mine")
    assert wngraph.open("mine").info == first.info
    wngraph.ingest("tools.txt", name="mine", replace=True)
    assert wngraph.open("mine").senses("saw")
    assert first.similarity("dog", "cat", measure="path") == 1 / 3  # still open


def test_the_default_graph_is_always_wordnet_3_0():
    with pytest.raises(wngraph.InputError, match=r"kept for WordNet 3\.0"):
        wngraph.ingest(saved("wordnet.txt", PETS), replace=True)


@pytest.mark.parametrize("name", ["../up", "a/b", "a\\b", "..", ".hidden", "", "a\0", "C:x"])
def test_a_name_cannot_leave_the_data_folder(name, tmp_path):
    with pytest.raises(wngraph.InputError, match="cannot name a graph"):
        wngraph.ingest(saved("pets.txt", PETS), name=name)
    with pytest.raises(wngraph.InputError, match="cannot name a graph"):
        wngraph.remove(name)
    assert files_in(tmp_path) == ["pets.txt"]


def run_ingest(before):
    script = f"{before}\nimport wngraph.cli; wngraph.cli.main()"
    arguments = ["ingest", saved("tools.txt", TOOLS), "--name", "mine", "--replace"]
    return subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )


def test_a_kill_while_saving_leaves_the_earlier_graph_and_is_swept_up(home, cli):  # noqa: F811
    earlier = wngraph.ingest(saved("pets.txt", PETS), name="mine").info
    assert run_ingest("import os; os.fsync = lambda _: os.kill(os.getpid(), 9)").returncode != 0
    assert len(files_in(home)) == 2
    assert wngraph.open("mine").info == earlier
    assert [row["name"] for row in json.loads(cli("info", "--json").stdout)["graphs"]] == ["mine"]
    wngraph.ingest("tools.txt", name="mine", replace=True)
    assert files_in(home) == ["mine.wng"]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_earlier_graph(home):  # noqa: F811
    earlier = wngraph.ingest(saved("pets.txt", PETS), name="mine").info
    done = run_ingest("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))")
    assert done.returncode == 2
    assert re.search(r"Error: Cannot write .*mine.wng: File too large\.\n$", done.stderr)
    assert wngraph.open("mine").info == earlier
    assert files_in(home) == ["mine.wng"]


def test_info_lists_graphs_and_remove_deletes_one(cli, home):  # noqa: F811
    assert "Nothing is ingested" in cli("info").stderr
    assert cli("ingest", saved("my pets.txt", PETS)).stdout == ""
    cut = wngraph.ingest(saved("cut.txt", TOOLS)).store.path
    cut.with_name("new").write_bytes(cut.read_bytes()[:-100])
    cut.with_name("new").replace(cut)
    listed = cli("info").stdout
    assert re.search(r"my-pets +my pets.txt +3 +3 +seco +0.1 MB", listed)
    assert re.search(r"cut +\(cannot be opened\)", listed)
    cli("remove", "cut")
    assert files_in(home) == ["my-pets.wng"]
    assert "so far: my-pets" in cli("remove", "cut", status=2).stderr
    assert "no file, folder or known wordnet" in cli("ingest", "nothing.csv", status=2).stderr


def test_info_tells_lemmas_from_senses(cli, graph):
    shown = cli("info", graph.store.path).stdout
    assert re.search(r"lemmas +206,978\nsenses +206,941 \(37 lemmas differ only in case", shown)
    assert re.search(r"repairs .*inhibit\.v\.04", shown)


@pytest.mark.parametrize("is_zipped", [True, False])
@pytest.mark.parametrize(
    ("name", "file"),
    [("stopwords", "english"), ("brown", "ca01"), ("wordnet_ic", "ic-brown.dat")],
)
def test_a_copy_with_other_content_is_passed_over(name, file, is_zipped, tmp_path, monkeypatch):
    pinned = (corpora.corpus(name) / file).read_bytes()
    (folder := tmp_path / "other" / "corpora").mkdir(parents=True)
    if is_zipped:
        with zipfile.ZipFile(folder / f"{name}.zip", "w") as archive:
            archive.writestr(f"{name}/{file}", pinned + b"\nbrain")
    else:
        (folder / name).mkdir()
        (folder / name / file).write_bytes(pinned + b"\nbrain")
    monkeypatch.setenv("NLTK_DATA", f"{folder.parent}{os.pathsep}{os.environ['NLTK_DATA']}")
    assert (corpora.corpus(name) / file).read_bytes() == pinned


def test_a_copy_is_judged_by_the_files_that_are_read(tmp_path, request):
    english = (corpora.corpus("stopwords") / "english").read_bytes()
    asked = request.getfixturevalue("site")
    (folder := tmp_path / "nltk_data" / "corpora" / "stopwords").mkdir(parents=True)
    (folder / "english").write_bytes(english)
    (folder / "klingon").write_text("je")
    assert (corpora.corpus("stopwords"), asked) == (folder, [])
    (folder / "english").write_bytes(english.replace(b"about", b"brain"))
    with pytest.raises(DataError, match=r"differs from the pinned data: \S+stopwords\."):
        corpora.corpus("stopwords")


def test_every_folder_that_nltk_searches_is_searched():
    script = "import nltk; print(*nltk.data.path, sep='\\n')"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    theirs = set(map(Path, done.stdout.splitlines()))
    assert len(theirs) > 5
    assert theirs <= set(corpora._data_folders())


def test_a_name_may_not_differ_from_another_only_in_case(home):  # noqa: F811
    wngraph.ingest(saved("pets.txt", PETS))
    for name in ("WordNet", "Pets"):
        with pytest.raises(wngraph.InputError, match="differs only in case"):
            wngraph.ingest(saved("tools.txt", TOOLS), name=name, replace=True)
    assert files_in(home) == ["pets.wng"]


@pytest.mark.parametrize("maps_lock_files", [False, True])
def test_an_open_graph_holds_no_file_where_that_would_lock_it(maps_lock_files, monkeypatch):
    import psutil

    monkeypatch.setattr(index, "_MAPS_LOCK_FILES", maps_lock_files)
    graph, process = wngraph.ingest(saved("pets.txt", PETS)), psutil.Process()
    held = {file.path for file in (*process.open_files(), *process.memory_maps())}
    assert (str(graph.store.path) in held) is not maps_lock_files
    wngraph.remove("pets")
    assert graph.similarity("dog", "cat", measure="path") == 1 / 3


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_while_files_are_written_leaves_no_partial_file(name, tmp_path):
    saved("a.csv", "earlier")
    script = (
        "import pathlib, signal; from wngraph._base.home import atomic_write\n"
        "with atomic_write(pathlib.Path('a.csv')) as a, atomic_write(pathlib.Path('b.csv')):\n"
        f"    a.write_text('half'); signal.raise_signal(signal.{name})"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -getattr(signal, name)
    assert files_in(tmp_path) == ["a.csv"]
    assert Path("a.csv").read_text() == "earlier"
