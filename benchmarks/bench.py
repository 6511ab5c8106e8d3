"""What the cases share: seeded inputs, the graph, NLTK, and commands."""

import os
import resource
import subprocess
import sys
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

import wngraph
from wngraph._base.corpora import corpus

# A new process starts with its parent's peak memory, so a command is run by a small go-between.
GO_BETWEEN = """
import os, sys, time
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ,
                       file_actions=[(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)])
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""
RSS_UNITS_IN_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Work(NamedTuple):
    items: int
    run: Callable
    peer: Callable | None = None  # gives a peer's run, its number of items, and perhaps a before
    before: Callable | None = None  # is called, untimed, before each run


class Command:
    """A run of Python with these arguments, in a new process."""

    def __init__(self, *arguments, statuses=(0,), **environment):
        self.arguments = [sys.executable, *map(str, arguments)]
        self.statuses = statuses
        self.environment = os.environ | environment

    def __call__(self):
        command = [sys.executable, "-S", "-c", GO_BETWEEN, *self.arguments]
        done = subprocess.run(command, capture_output=True, env=self.environment)
        assert done.returncode in self.statuses, done.stderr.decode()
        self.seconds, peak = map(float, done.stdout.split())
        self.megabytes = peak / RSS_UNITS_IN_A_MEGABYTE


class Bench:
    def __init__(self, source, seed, folder, resources):
        self.resources = resources  # an ExitStack that ends with the case
        self.source = source
        self.folder = folder
        self.random = np.random.default_rng(seed)
        self.on_neo4j = "://" in source

    @cached_property
    def graph(self):
        return wngraph.open(self.source)

    @cached_property
    def local(self):
        return wngraph.open().store

    @cached_property
    def nltk(self):
        from tests.support.peers import nltk_reader

        return nltk_reader()

    def forget(self):
        """Drop what was learnt from Neo4j about single synsets, so that it is asked again."""
        if self.on_neo4j:
            caches = self.graph.store.caches.named
            for name in list(caches):
                if not name.endswith((".index", ".inflections", ".words", ".column")):
                    del caches[name]

    def ids(self, count, pos="n"):
        span = self.local.info.span(pos)
        every = self.local.texts("id", np.arange(span.start, span.stop))
        return [every[i] for i in self.random.integers(len(every), size=count)]

    def names(self, count):
        """Names of nouns, such as dog.n.01."""
        return self.local.texts("name", self.random.integers(self.local.info.sizes[0], size=count))

    def words(self, count, pos="n", by_use=False):
        """Lemmas of one part of speech: each as likely as any other, or as often as it is used."""
        every = np.array(self.local.words(), object)
        span, senses = self.local.info.span(pos), self.local.index().ragged("senses")
        wanted = (senses.values >= span.start) & (senses.values < span.stop)
        uses = self.local.index()["sense_tag_count"] if by_use else 1
        weights = np.bincount(senses.owners(), wanted * uses)
        weights = weights if by_use else weights > 0
        return self.random.choice(every, count, p=weights / weights.sum()).tolist()

    def prose(self, words):
        """Running text from Reuters, as a file."""
        stories, text = sorted((corpus("reuters") / "test").iterdir(), key=str), []
        while words > 0:
            text.append(
                " ".join(stories[self.random.integers(len(stories))].read_text("latin-1").split())
            )
            words -= text[-1].count(" ")
        return self.file("prose.txt", (story + "\n" for story in text))

    def file(self, name, lines):
        (self.folder / name).write_text("\n".join(lines), "utf-8")
        return self.folder / name

    def command(self, *arguments, **options):
        return Command("-m", "wngraph", *arguments, "--graph", self.source, **options)


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / RSS_UNITS_IN_A_MEGABYTE
