"""The options of scoring calls. Signatures, docstrings and flags are all made from this list."""

import inspect
import os
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypedDict, TypeVar, cast, get_args

from wngraph._base.jit import thread_count
from wngraph.errors import InputError
from wngraph.terms.given_ic import GivenIC

F = TypeVar("F", bound=Callable[..., Any])
LEFT, RIGHT = 0, -1
BUILT_IN_IC = ("brown", "seco", "sanchez")
IC_FILE_KINDS = ("text", "counts", "sets", "values")


class Option(NamedTuple):
    default: Any
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    flag_type: type | None = None  # on the command line, if it is not text


class TermOptions(TypedDict, total=False):
    """The options that say which senses a term stands for."""

    pos: Annotated[
        str | Sequence[str | None] | None,
        Option(None, "Part of speech: n, v, a or r. By default, whichever scores best.", "POS"),
    ]
    within: Annotated[Any, Option(None, "Keep only the senses at or below this synset.", "SYNSET")]
    senses: Annotated[
        str,
        Option(
            "all",
            "Every sense; the commonest in each part of speech; or what fits the other terms.",
            None,
            ("all", "first", "context"),
        ),
    ]
    phrases: Annotated[
        str | None,
        Option(
            None,
            "Whether an English phrase that is not found whole may stand for its head word. "
            "By default, only in match.",
            None,
            ("whole", "head"),
        ),
    ]
    lang: Annotated[
        str | tuple[str, str] | None,
        Option(None, "The words' language, or one for each side: spa, or spa,eng.", "LANG"),
    ]


class MeasureOptions(TypedDict, total=False):
    """The options that a measure is prepared with."""

    ic: Annotated[
        Any,
        Option(
            None,
            "Information content: brown, seco, sanchez, FILE.dat, text:FILE, counts:FILE, "
            "sets:FILE or values:FILE.",
            "SOURCE",
        ),
    ]
    virtual_root: Annotated[
        bool, Option(True, "Join separate trees, such as the verbs', under one root.")
    ]
    vectors: Annotated[Any, Option(None, "Word vectors, for the measure of that name.", "FILE")]


class Options(TermOptions, MeasureOptions, total=False):
    """The options of every scoring call."""

    combine: Annotated[
        str | None,
        Option(
            None,
            "For sets: how their members' scores make one. By default, the best-match average.",
            None,
            ("bma", "max", "mean", "wups"),
        ),
    ]
    threshold: Annotated[
        float | None,
        Option(None, "For wups: a lower match counts a tenth. By default, 0.9.", "X", (), float),
    ]
    workers: Annotated[
        int | None, Option(None, "Threads. By default, one for each core.", "N", flag_type=int)
    ]


OPTIONS: dict[str, Option] = {n: get_args(hint)[1] for n, hint in Options.__annotations__.items()}
_DEFAULTS = {name: option.default for name, option in OPTIONS.items()}


@dataclass(frozen=True)
class OptionFile:
    """A file that an option names. Two are equal only if the file has not changed in between."""

    path: Path
    kind: str  # one of IC_FILE_KINDS, or ""
    state: tuple[int, ...]
    typed: str = field(compare=False)

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.typed


def checked(given: Mapping[str, Any], takes: Any = Options) -> Options:
    """Every option with its value or its default. One that ``takes`` lacks is refused.

    >>> checked({"lang": "spa,eng"})["lang"]
    ('spa', 'eng')
    """
    for name in given.keys() - takes.__annotations__:
        fault = "does not apply here" if name in OPTIONS else "is no option"
        raise InputError(f"{name} {fault}. They are {', '.join(takes.__annotations__)}.")
    options = {**_DEFAULTS, **given}
    for name, value in given.items():
        if (choices := OPTIONS[name].choices) and value not in (*choices, _DEFAULTS[name]):
            raise InputError(f"{name} is {' or '.join(map(repr, choices))}, not {value!r}.")
        if isinstance(value, Iterator):  # it is read more than once
            options[name] = value = list(value)
        if value is not None and name in _PARSERS:
            options[name] = _PARSERS[name](value)
    return cast(Options, options)


def chosen(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are not at their default."""
    return {
        name: value
        for name, value in options.items()
        if not (type(value) is type(_DEFAULTS[name]) and value == _DEFAULTS[name])
    }


def only(takes: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options of one group, such as TermOptions."""
    return {name: value for name, value in options.items() if name in takes.__annotations__}


def language(options: Options, side: int) -> str | None:
    return languages(options["lang"])[side]


def languages(lang: str | tuple[str, str] | None) -> tuple[str | None, str | None]:
    """The language of each side."""
    return lang if isinstance(lang, tuple) else (lang, lang)


def spelled_out(function: F) -> F:
    """Show ``**options: Unpack[...]`` as keywords, in ``help()`` and ``inspect.signature``.

    A line ``{options}`` in the docstring becomes their descriptions.
    """
    signature = inspect.signature(function)
    *named, rest = signature.parameters.values()
    hints = get_args(rest.annotation)[0].__annotations__
    listed = {name: get_args(hint)[1] for name, hint in hints.items()}
    keywords = [
        rest.replace(name=name, kind=rest.KEYWORD_ONLY, annotation=hint.__origin__).replace(
            default=listed[name].default
        )
        for name, hint in hints.items()
    ]
    function.__signature__ = signature.replace(parameters=named + keywords)  # type: ignore[attr-defined]
    described = "\n".join(f"{name}\n{textwrap.indent(listed[name].help, '    ')}" for name in hints)
    function.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("{options}", described)
    return function


def _languages(lang: Any) -> str | tuple[str, ...]:
    if isinstance(lang, str) and "," not in lang:
        return lang
    pair = lang.split(",") if isinstance(lang, str) else lang
    if not (isinstance(pair, tuple | list) and len(pair) == 2):
        raise InputError("lang is one language, or a pair: one for each side.")
    return tuple(pair)


def _ic_source(source: Any) -> Any:
    if isinstance(source, Mapping) or hasattr(source, "iloc"):
        return GivenIC.of(source)
    if not isinstance(source, str):
        return _file_or_object("ic", source)
    if source.lower() in BUILT_IN_IC:
        return source.lower()
    kind, colon, name = source.partition(":")
    if colon and kind in IC_FILE_KINDS:
        return _file(name, source, kind)
    # Any other name may be that of one of NLTK's files.
    return file if (file := _file(source, source)).state else source


def _file_or_object(name: str, value: Any) -> Any:
    if isinstance(value, str | os.PathLike) and not isinstance(value, OptionFile):
        return _file(os.fspath(value), os.fspath(value))
    if value.__hash__ is None:
        hint = " For counts, use wngraph.WordCounts." if name == "ic" else ""
        raise InputError(f"{name}= cannot be a {type(value).__name__}.{hint}")
    return value


def _file(name: str, typed: str, kind: str = "") -> OptionFile:
    path = Path(name) if name == "-" else Path(name).expanduser().absolute()
    try:
        found = path.stat()
    except (OSError, ValueError):  # whoever reads it says what is wrong
        return OptionFile(path, kind, (), typed)
    state = found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
    return OptionFile(path, kind, state, typed)


def _workers(workers: int) -> int:
    thread_count(workers)  # refuses a bad number
    return workers


_PARSERS: dict[str, Callable[[Any], Any]] = {
    "lang": _languages,
    "ic": _ic_source,
    "vectors": lambda source: _file_or_object("vectors", source),
    "workers": _workers,
}
