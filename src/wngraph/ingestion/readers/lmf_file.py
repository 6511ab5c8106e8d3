"""Loads a WN-LMF file with wn's parser."""

import re
import tempfile
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

from wngraph.errors import SourceError, require
from wngraph.files import open_text
from wngraph.ingestion.hints import Hints
from wngraph.ingestion.readers.xml_file import root_name

Element = dict[str, Any]

_HEADER = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
    '"http://globalwordnet.github.io/schemas/WN-LMF-{}.dtd">\n'
)
_COMMENT_OR_ROOT = re.compile(r"<!--.*?-->|(<LexicalResource\b)", re.DOTALL)
_SYNSET = re.compile(r"""<Synset\s(?:[^<>]*?\s)?id=["']([^"'<>]+)""")


def lexicons(path: Path, hints: Hints) -> list[Element]:
    """The lexicons as wn gives them, with a ``place`` added to each synset."""
    lmf = require("wn.lmf", "lmf")
    if root_name(path, hints) != "LexicalResource":
        raise SourceError(f"{path} is not WN-LMF.")
    with open_text(path, hints.encoding) as file:
        text = re.sub("\r\n?", "\n", file.read())
    start = next((found.start() for found in _COMMENT_OR_ROOT.finditer(text) if found[1]), 0)
    version = re.search(r"WN-LMF-(?:relaxed-)?(\d\.\d)", text[:start])
    # wn takes only a plain UTF-8 file that starts with exactly its two lines.
    header = _HEADER.format(version[1] if version else max(lmf.SUPPORTED_VERSIONS))
    shift = text.count("\n", 0, start) - header.count("\n")
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, "lmf.xml")).write_text(header + text[start:], "utf-8")
        try:
            found: list[Element] = lmf.load(copy, None)["lexicons"]
        except lmf.LMFError as error:
            cause = error.__cause__ if isinstance(error.__cause__, ExpatError) else error
            why = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) + shift), str(cause))
            raise SourceError(f"{path} cannot be read as WN-LMF: {why}.") from error
        except (AssertionError, KeyError, ValueError) as error:
            why = str(error) or "an element lacks an attribute that it must have, such as id or ili"
            raise SourceError(f"{path} cannot be read as WN-LMF: {why}.") from error
    lines = _synset_lines(text)
    for synset in (synset for lexicon in found for synset in lexicon.get("synsets", ())):
        waiting = None if synset.get("external") else lines.get(synset["id"])
        synset["place"] = f"{path}, line {waiting.pop(0)}" if waiting else str(path)
    return found


def _synset_lines(text: str) -> dict[str, list[int]]:
    lines: dict[str, list[int]] = {}
    line, last = 1, 0
    for match in _SYNSET.finditer(text):
        line += text.count("\n", last, last := match.start())
        lines.setdefault(match[1], []).append(line)
    return lines
