"""``evaluate``: reads the sets, scores them, and hands back the results."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from wngraph import graph as graphs
from wngraph._base.home import say
from wngraph.errors import InputError
from wngraph.evaluation.entries import entries_of
from wngraph.evaluation.judgements import Judgements, judgements_of, read_judgements
from wngraph.evaluation.result import Evaluation
from wngraph.evaluation.scored import score_sets
from wngraph.evaluation.sets import SETS, DataDir, load
from wngraph.files.layout import Knows
from wngraph.files.write import distinct_names
from wngraph.measures import WORD_MEASURE
from wngraph.terms.options import Options, TermOptions, checked, chosen, only, spelled_out

MOST_RESAMPLES = 100_000
_SHORTEST_SENTENCE = 3  # words


@spelled_out
def evaluate(
    measures: Any = None,
    sets: Any = None,
    *,
    graph: Any = None,
    data_dir: DataDir = None,
    columns: Sequence[str | int] = (),
    common: bool = False,
    resamples: int = 1000,
    seed: int = 0,
    **options: Unpack[Options],
) -> Evaluation:
    """Hold measures against human judgements.

    Parameters
    ----------
    measures
        One, a list, or a dict from labels to them. Each is anything that ``measure=`` takes; a
        function of two words; a group (classic, papers or all); or a measure with options of its
        own, as ``"lin,ic=seco"`` or ``{"measure": "lin", "ic": "seco"}``. The default is
        classic or, for sets of sentences, the measure that texts have.
    sets
        One, a list, or a dict from names to them. Each is a published set's name, a file or a
        DataFrame. The default is every published set. Pairs of sentences are scored as texts.
    graph
        A Graph, or what to open. The default is the embedded WordNet.
    data_dir
        A folder that has the published sets. By default they are downloaded once.
    columns
        In your own table: the two words, the rating and perhaps the part of speech.
    common
        Keep only the pairs that every measure scores.
    resamples, seed
        Of the bootstrap. With 0 resamples there are no intervals.
    {options}

    Notes
    -----
    ``pos`` overrides each set's own, and may be ``"any"``.

    Examples
    --------
    >>> ratings = [("car", "automobile", 9), ("car", "bicycle", 5), ("car", "banana", 1)]
    >>> evaluate("wup", {"mine": ratings}).correlations.spearman.item()
    1.0
    """
    if not (isinstance(resamples, int) and 0 <= resamples <= MOST_RESAMPLES):
        raise InputError(f"resamples is a whole number from 0 to {MOST_RESAMPLES:,}.")
    if not (isinstance(seed, int) and seed >= 0):
        raise InputError("seed is a whole number from 0 up.")
    options = checked(options)
    if not isinstance(options["pos"], str | None):
        raise InputError("pos is one part of speech. For one a row, add a column to the table.")
    opened = graph if isinstance(graph, graphs.Graph) else graphs.open(graph)
    given = chosen(options)

    def knows(terms: list[str]) -> list[list[int]]:
        return opened.resolve(terms, **only(TermOptions, given | {"pos": None})).senses.lists()

    found = _sets_of(sets, data_dir, list(map(str, columns)), knows)
    if options["phrases"] != "head" and options["lang"] is None:
        found = [_with_texts_told(pairs, opened) for pairs in found]
    if measures is None:
        of_texts = opened.info.is_wordnet and all(pairs.is_text for pairs in found)
        measures = WORD_MEASURE if of_texts else "classic"
    entries = entries_of(measures, given, opened)
    scored = score_sets(opened, found, entries, resamples, seed)
    if common:
        scored = {name: one.common() for name, one in scored.items()}
    left_out = [e.label for e in entries if e.label not in scored[found[0].name].scores]
    return Evaluation(
        opened, scored, data_dir, given | ({"common": True} if common else {}), left_out
    )


def is_file(source: str | os.PathLike[str]) -> bool:
    """Whether this stands for a file or a pipe, and so not for a published set."""
    path = os.path.expanduser(source)  # noqa: PTH111 (these do not raise on an odd name)
    return source == "-" or (os.path.exists(path) and not Path(path).is_dir())  # noqa: PTH110


def _with_texts_told(pairs: Judgements, graph: graphs.Graph) -> Judgements:
    """A set is of sentences if most of its cells have several words and are no term."""
    long = [cell for cell in (*pairs.left, *pairs.right) if len(cell.split()) >= _SHORTEST_SENTENCE]
    if pairs.credit or len(long) <= len(pairs) or (~graph.resolve(long).found).sum() <= len(pairs):
        return pairs
    say(f"{pairs.name} holds sentences, so they are scored as texts.")
    return replace(pairs, is_text=True)


def _sets_of(sets: Any, data_dir: DataDir, columns: list[str], knows: Knows) -> list[Judgements]:
    def read(source: Any) -> Judgements:
        if isinstance(source, Judgements):
            return source
        if not isinstance(source, str | os.PathLike):
            return judgements_of(source, columns, knows)
        if is_file(source):
            return read_judgements(os.fspath(source), columns, knows)
        return load(os.fspath(source), data_dir)

    if isinstance(sets, Mapping):
        found = [replace(read(source), name=str(name)) for name, source in sets.items()]
    else:
        sets = list(SETS) if sets is None else sets
        is_list = isinstance(sets, list | tuple) and not any(
            isinstance(s, tuple | list) for s in sets
        )
        found = list(map(read, sets if is_list else [sets]))
    if not found:
        raise InputError("Name at least one set.")
    names = distinct_names([pairs.name for pairs in found])
    return [replace(pairs, name=name) for pairs, name in zip(found, names, strict=True)]
