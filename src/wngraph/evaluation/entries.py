"""What is evaluated: a measure with its options, or a user's function of two words."""

import inspect
import math
import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wngraph._base.arrays import Array, Floats
from wngraph.engine.scorer import Measure
from wngraph.errors import InputError, UnknownTermError, UnscoredWarning
from wngraph.files.write import distinct_names
from wngraph.graph import Graph
from wngraph.jobs.job import options_for, refuse_unused
from wngraph.measures import CLASSIC, DEFAULT_MEASURE, as_measure, from_file
from wngraph.measures.yp import yang_powers
from wngraph.terms.options import OptionFile, checked
from wngraph.terms.resolved import is_single

# Both papers correlate Jiang and Conrath's distance, and SimLex and SimVerb rate antonyms low.
_PAPERS = ("path", "lch", "wup", "res", "jcn_distance", "lin", "hso", "yp", "yp_no_antonyms")
_WITH_MODELS = ("embedding", "gloss", "hybrid")
_VARIANTS = {"yp_no_antonyms": yang_powers(name="yp_no_antonyms", antonym=0)}
GROUPS = {
    "classic": CLASSIC,
    "papers": _PAPERS,
    "all": (
        *_PAPERS,
        "agi",
        "li",
        "wpath",
        "sussna",
        "lesk",
        "walk",
        "walk_related",
        *_WITH_MODELS,
    ),
}
_LABELLED = re.compile(r"([^=,]+)=(.+)")
_BEFORE_OPTION = re.compile(r",\s*(?=\w+=)")
_FUNCTION = re.compile(r"(.+\.py):(\w+)")


@dataclass(frozen=True)
class Entry:
    label: str
    measure: Measure | Callable[..., Any]
    options: Mapping[str, Any]
    optional: bool = False  # it came with a group, and is left out if its model cannot be had

    @property
    def sign(self) -> int:
        """-1 for a distance, which is negated so that a higher correlation is always better."""
        return -1 if isinstance(self.measure, Measure) and self.measure.is_distance else 1

    @property
    def uses_ic(self) -> bool:
        return isinstance(self.measure, Measure) and self.measure.uses_ic

    @property
    def summary(self) -> str:
        if isinstance(self.measure, Measure):
            return self.measure.summary
        return (self.measure.__doc__ or "A function of two words.").strip().partition("\n")[0]

    def scores(
        self, graph: Graph, left: Array, right: Array, pos: Array, *, is_text: bool = False
    ) -> Floats:
        """NaN where there is no score. A ``pos`` option overrides the pairs' own."""
        options = {"pos": None if is_text else pos, **self.options}
        if str(options["pos"]).lower() == "any":
            options["pos"] = ""
        with warnings.catch_warnings(action="ignore", category=UnscoredWarning):
            if isinstance(self.measure, Measure):
                a, b = map(graph.texts, (left, right)) if is_text else (left, right)
                scores = graph.score(
                    a, b, measure=self.measure, **options_for(self.measure, options)
                )
            else:
                scores = self._call(self.measure, left, right, options["pos"])
        for row in np.flatnonzero(np.isinf(scores)):
            raise InputError(f"{self.label} is infinite for {left[row]!r} and {right[row]!r}.")
        return scores

    def _call(self, function: Callable[..., Any], left: Array, right: Array, pos: Any) -> Floats:
        wants_pos = "pos" in _parameters(function)
        scores = np.full(len(left), np.nan)
        for row, (a, b, tag) in enumerate(np.broadcast(left, right, np.array(pos, object))):
            try:
                score = function(a, b, pos=tag or None) if wants_pos else function(a, b)
                scores[row] = math.nan if score is None else float(score)
            except (KeyError, UnknownTermError):
                continue  # how gensim, a dict and a graph say that they lack a word
            except Exception as error:
                raise InputError(f"{self.label} failed on {a!r} and {b!r}: {error!r}") from error
        return scores


def entries_of(measures: Any, options: Mapping[str, Any], graph: Graph) -> list[Entry]:
    """The entries for ``evaluate``'s ``measures``, each under a label of its own."""
    if isinstance(measures, Mapping):
        found = [replace(_entry(m, options), label=str(label)) for label, m in measures.items()]
    else:
        found = []
        for measure in [measures] if is_single(measures) else measures:
            is_group = isinstance(measure, str) and measure.lower() in GROUPS
            new = (
                _group(measure.lower(), options, graph) if is_group else [_entry(measure, options)]
            )
            given = [(entry.label, entry.measure) for entry in found]
            found += [entry for entry in new if (entry.label, entry.measure) not in given]
    if not found:
        raise InputError("Name at least one measure.")
    _refuse_unused(found, options)
    labels = distinct_names([entry.label for entry in found])
    return [replace(entry, label=label) for entry, label in zip(found, labels, strict=True)]


def _refuse_unused(entries: list[Entry], options: Mapping[str, Any]) -> None:
    refuse_unused([e.measure for e in entries if isinstance(e.measure, Measure)], options)


def _group(name: str, options: Mapping[str, Any], graph: Graph) -> list[Entry]:
    names = [*GROUPS[name], *(["vectors"] if "vectors" in options else [])]
    return [
        Entry(measure.name, measure, options, optional=measure.name in _WITH_MODELS)
        for measure in map(_named, names)
        if graph.info.is_wordnet or not measure.needs_wordnet
    ]


def _entry(given: Any, options: Mapping[str, Any]) -> Entry:
    """From a measure, a function, a dict of a measure and its options, or the same as text."""
    if isinstance(given, Mapping):
        own = {name: value for name, value in given.items() if name != "measure"}
        own = {name: value for name, value in checked(own).items() if name in own}
        entry = _entry(given.get("measure", DEFAULT_MEASURE), {**options, **own})
        _refuse_unused([entry], own)
        return entry
    if isinstance(given, str):
        return _parsed(given.strip(), options)
    if callable(given) and not _takes_one_argument(given):
        return Entry(getattr(given, "__name__", type(given).__name__).strip("<>"), given, options)
    measure = as_measure(given)
    return Entry(measure.name, measure, options)


def files_named(text: str) -> list[str | OptionFile]:
    """The files that a measure, given as text, would read."""
    _, name, own = _parts(text.strip())
    files = [value for value in checked(own).values() if isinstance(value, OptionFile)]
    match = _FUNCTION.fullmatch(name)
    return [*files, match[1]] if match else [*files]


def _parts(text: str) -> tuple[str, str, dict[str, Any]]:
    """The label, measure and options of ``[LABEL=]MEASURE[,OPTION=VALUE...]``."""
    labelled = _LABELLED.fullmatch(text)
    name, *settings = _BEFORE_OPTION.split(labelled[2] if labelled else text)
    own = {key: _value(key, value) for key, _, value in (s.partition("=") for s in settings)}
    return labelled[1] if labelled else ",".join(["", *settings]), name, own


def _parsed(text: str, options: Mapping[str, Any]) -> Entry:
    """MEASURE may be ``FILE.py:FUNCTION``. With no label, it is known by its name and options."""
    label, name, own = _parts(text)
    function = _FUNCTION.fullmatch(name)
    measure = from_file(function[1], function[2]) if function else _named(name)
    entry = _entry({**own, "measure": measure}, options)
    return replace(entry, label=label if label[:1] not in ("", ",") else entry.label + label)


def _value(option: str, text: str) -> Any:
    if option == "virtual_root":
        if text.lower() not in ("true", "false"):
            raise InputError(f"virtual_root is true or false, not {text!r}.")
        return text.lower() == "true"
    if option == "workers":
        raise InputError("workers does not change a score, so give it once, for all measures.")
    return text


def _named(name: str) -> Measure:
    return _VARIANTS.get(name.lower()) or as_measure(name)


def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(function).parameters
    except ValueError:  # compiled code may have no signature
        return {}


def _takes_one_argument(function: Callable[..., Any]) -> bool:
    """Then it is a formula of a Meeting, and otherwise a function of two words."""
    parameters = _parameters(function).values()
    return sum(p.kind <= p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in parameters) == 1
