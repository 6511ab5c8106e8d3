"""Builds the default graph, WordNet 3.0 with Brown counts, when it is first opened."""

from pathlib import Path

from wngraph.home import locked, say
from wngraph.ingest import corpora
from wngraph.ingest.brown import count_brown
from wngraph.ingest.build import build
from wngraph.ingest.wndb import read_wndb


def build_default(path: Path) -> None:
    """Of several processes that start at once, one builds and the others wait for it."""
    with locked(path):
        if path.exists():
            return
        say("Building the WordNet 3.0 index. This happens once.")
        corpora.fetch("wordnet", "brown", "stopwords")
        say("Reading WordNet ...")
        tables = read_wndb(corpora.corpus("wordnet"))
        say("Counting Brown, checking and annotating ...")
        index = build(count_brown(tables))
        index.save(path)
        for repair in index.info.repairs:
            say(f"Repaired: {repair}.")
        say(f"Saved {index.info.size:,} synsets in {path}")
