"""The texts that the experiment plants errors in."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from wngraph._base.corpora import corpus
from wngraph.errors import InputError
from wngraph.proofreading.text import Section, files_in, is_markdown, parse, read_file

Article = list[Section]


def articles(source: str | Path) -> Iterator[Article]:
    """The articles of a corpus in CORPORA, or of the user's folder or file."""
    if source in CORPORA:
        return (parse(text).sections for text in CORPORA[str(source)]())
    path = Path(source).expanduser()
    if not path.exists():
        raise InputError(f"{source} is neither a folder nor one of: {', '.join(CORPORA)}.")
    files = files_in(path) if path.is_dir() else [path]
    return (parse(read_file(file), markdown=is_markdown(file)).sections for file in files)


def _wall_street_journal() -> Iterator[str]:
    for text in _files("treebank", "raw", r"wsj_\d+"):
        yield text.replace(".START", "", 1)


def _brown() -> Iterator[str]:
    """Brown has a tagged sentence on each line, and two empty lines between paragraphs."""
    for text in _files("brown", "", r"c[a-z]\d\d"):
        paragraphs = (re.sub(r"/[^/\s]+(?!\S)", "", part) for part in text.split("\n\n\n"))
        prose = "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
        prose = prose.replace("`` ", "“").replace(" ''", "”").replace("( ", "(")
        yield re.sub(r" ([.,;:!?)])(?: \1)?(?![\w])", r"\1", prose)


def _reuters() -> Iterator[str]:
    return _files("reuters", "training", r"\d+")


def _files(package: str, folder: str, pattern: str) -> Iterator[str]:
    place = corpus(package) / folder if folder else corpus(package)
    for name in sorted(file.name for file in place.iterdir() if re.fullmatch(pattern, file.name)):
        yield (place / name).read_bytes().decode("latin-1")


CORPORA: dict[str, Callable[[], Iterator[str]]] = {
    "wsj": _wall_street_journal,
    "brown": _brown,
    "reuters": _reuters,
}
