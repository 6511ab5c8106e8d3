"""Runs the examples in the README and in docs/, each page in a folder of its own."""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wngraph
from wngraph.cli import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(block):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        done = subprocess.run(
            command,
            shell=True,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PATH": path},
        )
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        outputs = (done.stdout, done.stdout + done.stderr, done.stderr + done.stdout)
        matches = (doctest.OutputChecker().check_output(shown, got, FLAGS) for got in outputs)
        assert not shown.strip() or any(matches), f"{command}\n{done.stdout}{done.stderr}"


@pytest.fixture
def own_home(graph, tmp_path, monkeypatch):
    """A data folder that shares the downloads, so that a page may ingest under any name."""
    shared, home = Path(os.environ["WNGRAPH_HOME"]), tmp_path / ".home"
    (home / "graphs").mkdir(parents=True)
    for entry in [*shared.iterdir(), graph.store.path]:
        if entry.name != "graphs":
            (home / entry.relative_to(shared)).symlink_to(entry)
    monkeypatch.setenv("WNGRAPH_HOME", str(home))


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("^```(pycon|console)", page.read_text("utf-8"), re.M)],
    ids=lambda page: page.name,
)
def test_examples_give_what_they_show(page, own_home, tmp_path, monkeypatch, request):
    if re.search(r"^(\$|>>>) .*evaluate", page.read_text("utf-8"), re.M):
        request.getfixturevalue("judgement_files")
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, title, block in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(block, "utf-8")
        elif language == "console":
            run_console(block)
        elif language == "pycon":
            examples = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            result = doctest.DocTestRunner(optionflags=FLAGS).run(examples, clear_globs=False)
            assert not result.failed
            names = examples.globs


def test_links_between_pages_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", page.read_text("utf-8")))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_docstring_examples(graph):
    found = pkgutil.walk_packages(wngraph.__path__, "wngraph.")
    names = ["wngraph", *(module.name for module in found if module.name != "wngraph.__main__")]
    results = [doctest.testmod(importlib.import_module(name), optionflags=FLAGS) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def test_the_references_name_everything():
    api, commands = ((ROOT / "docs" / page).read_text("utf-8") for page in ("api.md", "cli.md"))
    methods = [name for name in vars(wngraph.Graph) if not name.startswith("_")]
    methods.remove("fresh_store")  # for jobs that are built on a graph
    assert [name for name in [*wngraph.__all__, *methods] if f"`{name}" not in api] == []
    assert [name for name in COMMANDS if f"| `{name}" not in commands] == []
