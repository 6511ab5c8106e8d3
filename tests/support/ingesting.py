"""What the tests of ingest share."""

import os
from pathlib import Path

import pytest

from wngraph.stores.reach import ANCESTORS


@pytest.fixture(autouse=True)
def home(graph, tmp_path, monkeypatch):
    """An empty data folder, which finds the downloads of the usual one."""
    folders = [os.environ["WNGRAPH_HOME"], os.environ.get("NLTK_DATA", "")]
    monkeypatch.setenv("NLTK_DATA", os.pathsep.join(folders))
    monkeypatch.setenv("WNGRAPH_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


def saved(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def parents_in(graph, field="name"):
    """Each concept's parents, sorted."""
    names = [getattr(synset, field) for synset in graph.synsets()]
    lists = graph.store.index().neighbours(ANCESTORS.forward).lists()
    return {name: sorted(names[n] for n in own) for name, own in zip(names, lists, strict=True)}
