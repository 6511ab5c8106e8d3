"""Proofreading a text."""

import os
import re
import warnings
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from wngraph.errors import InputError
from wngraph.files.text import label_of
from wngraph.graph import Graph
from wngraph.graph import open as open_graph
from wngraph.proofreading.cohesion import CohesionDetector
from wngraph.proofreading.nouns import Nouns
from wngraph.proofreading.odds import OddsDetector
from wngraph.proofreading.relations import Alarm, Relations, Verdict
from wngraph.proofreading.text import (
    SCOPES,
    Section,
    as_typed,
    is_markdown,
    line_starts,
    parse,
    read_file,
)
from wngraph.proofreading.thresholds import threshold as calibrated
from wngraph.terms.options import Options, checked

DEFAULT = "default"
_FILE_NAME = re.compile(r"[ -~]{1,240}\.[a-zA-Z]{2,8}")
_FOREIGN_WORTH_A_WARNING = 0.2  # a smaller share is a quotation or a list of codes


@dataclass(frozen=True, slots=True)
class Finding:
    """A word that may have been typed for another. Lines and columns count from 1."""

    line: int
    column: int  # in characters
    word: str
    suggestion: str  # with the word's number and capital
    support: str  # the nearby word that speaks for the suggestion
    support_line: int
    support_column: int
    score: float  # the estimated chance of an error; with a measure, its score for the support
    offset: int  # the word is text[offset : offset + len(word)]

    def __str__(self) -> str:
        return (
            f'{self.line}:{self.column}: "{self.word}" may be "{self.suggestion}" '
            f'(supported by "{self.support}" at {self.support_line}:{self.support_column})'
        )


class Detector(Protocol):
    nouns: Nouns
    threshold: float

    @property
    def relations(self) -> Relations: ...

    def judge(self, section: Section) -> Verdict: ...


def proofread(
    text: str | os.PathLike[str],
    *,
    graph: Graph | None = None,
    measure: Any = None,
    scope: int | str | None = None,
    threshold: float | None = None,
    markdown: bool | None = None,
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    data_dir: Any = None,
    ic: Any = None,
    vectors: Any = None,
    workers: int | None = None,
) -> list[Finding]:
    """Find English nouns that were probably typed for another, such as diary for dairy.

    Parameters
    ----------
    text
        The text itself, or a ``pathlib.Path`` to read it from.
    graph
        An English wordnet. The default is ``wngraph.open()``.
    measure
        Any measure, to use Budanitsky and Hirst's method with it. The default is a method that
        weighs walk with English usage, and raises far fewer false alarms.
    scope
        The paragraphs searched for related words: 1, 3, 5 or "max". The default is 1 with a
        measure, and "max" without.
    threshold
        The least ``score`` to report. A measure's default is calibrated on RG-65.
    markdown
        Whether to leave Markdown's code and links alone. The default goes by a file's name.
    ignore
        Words never to report, in either number.
    encoding
        That of a file. By default it is told from the file.
    data_dir
        A folder that has RG-65, to calibrate a measure with no download.

    Examples
    --------
    >>> print(*proofread("The farm's cows give milk for cheese and other diary products."))
    1:48: "diary" may be "dairy" (supported by "products" at 1:54)
    """
    label = "the text"
    if isinstance(text, os.PathLike):
        label = label_of(path := os.fspath(text))
        markdown = is_markdown(path) if markdown is None else markdown
        text = read_file(path, encoding)
    elif encoding is not None:
        raise InputError("encoding is for a file, so give its Path.")
    elif isinstance(text, str) and _FILE_NAME.fullmatch(text) and Path(text).is_file():
        raise InputError(f"{text!r} would be read as a text. For the file, pass Path({text!r}).")
    if not isinstance(text, str):
        raise InputError(f"Give a text or the Path of a file, not {type(text).__name__}.")
    if not isinstance(graph, Graph):
        graph = open_graph(graph)
    options = checked({"ic": ic, "vectors": vectors, "workers": workers})
    chosen = detector(graph, measure, scope, options, threshold, data_dir)
    return _find(chosen, text, markdown=bool(markdown), ignore=ignore, label=label)


def detector(
    graph: Graph,
    measure: Any,
    scope: int | str | None,
    options: Options,
    threshold: float | None = None,
    data_dir: Any = None,
) -> Detector:
    nouns = Nouns.of(graph.fresh_store())
    scope = None if scope is None else str(scope).lower()
    if scope is not None and scope not in SCOPES:
        raise InputError(f"The scope is one of {', '.join(SCOPES)}, not {scope!r}.")
    if threshold != threshold:
        raise InputError("The threshold is not a number.")
    if measure is None or measure == DEFAULT:
        if options["ic"] is not None or options["vectors"] is not None:
            raise InputError("ic and vectors need a measure: the default method uses neither.")
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError("Without a measure, the threshold is a chance: between 0 and 1.")
        return OddsDetector(graph.store, scope or "max", threshold, options["workers"])
    relations = Relations(graph.store, measure, options | {"pos": "n"})
    if threshold is None:
        threshold = calibrated(relations, data_dir)
    return CohesionDetector(nouns, relations, scope or "1", threshold)


def _find(
    chosen: Detector, text: str, *, markdown: bool, ignore: Iterable[str], label: str
) -> list[Finding]:
    def lemma(word: str) -> str:
        noun = chosen.nouns.read(word.strip().lower())
        return noun.lemma if noun else word

    ignored = set(map(lemma, [ignore] if isinstance(ignore, str) else ignore))
    sections, foreign = parse(text, markdown=markdown)
    size = sum(map(len, sections))
    if foreign > _FOREIGN_WORTH_A_WARNING * size:
        warnings.warn(
            f"{foreign:,} of the {size:,} words in {label} were not checked: "
            "their paragraphs do not look like English.",
            stacklevel=3,
        )
    lines = line_starts(text)
    return [
        _finding(text, lines, section, alarm)
        for section in sections
        for alarm in chosen.judge(section).alarms
        if lemma(section.words[alarm.place]) not in ignored
    ]


def _finding(text: str, lines: list[int], section: Section, alarm: Alarm) -> Finding:
    def position(offset: int) -> tuple[int, int]:
        line = bisect_right(lines, offset)
        return line, offset - lines[line - 1] + 1

    start, support = section.starts[[alarm.place, alarm.support]].tolist()
    word = as_typed(text, start)
    suggestion = alarm.suggestion.capitalize() if word[0].isupper() else alarm.suggestion
    return Finding(
        *position(start),
        word,
        suggestion,
        as_typed(text, support),
        *position(support),
        alarm.score,
        start,
    )
