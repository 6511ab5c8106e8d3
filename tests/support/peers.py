"""Live NLTK, and the tables of values that other tools gave."""

import warnings
import zipfile
from pathlib import Path

import nltk
import pandas as pd
from nltk.corpus.reader import WordNetCorpusReader, WordNetICCorpusReader

from wngraph._base.corpora import corpus


def nltk_folder(name):
    """The data folder, laid out as NLTK's are, in which a corpus was found."""
    found = corpus(name)
    return Path(found.root.filename if isinstance(found, zipfile.Path) else found).parent.parent


def nltk_root(name):
    nltk.data.path.insert(0, str(nltk_folder(name)))
    zipped = isinstance(corpus(name), zipfile.Path)
    return nltk.data.find(f"corpora/{name}.zip/{name}/" if zipped else f"corpora/{name}")


class EnglishReader(WordNetCorpusReader):
    def map_wn(self, version="wordnet"):
        return None


def nltk_reader(name="wordnet"):
    with warnings.catch_warnings(action="ignore"):
        return EnglishReader(nltk_root(name), None)


def nltk_ic(name):
    return WordNetICCorpusReader(nltk_root("wordnet_ic"), [name]).ic(name)


def reference(shared_data, name):
    """A table of reference values, with ids in columns a and b where it has synsets."""
    offsets = dict.fromkeys(["offset", "offset1", "offset2"], str)
    table = pd.read_csv(shared_data / "reference" / name, sep="\t", dtype=offsets)
    if "offset1" in table:
        table["a"], table["b"] = (table[f"offset{i}"] + "-" + table.pos for i in (1, 2))
    return table
