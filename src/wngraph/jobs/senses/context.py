"""Applies ``senses="context"``: all of a call's terms are one list, and each keeps one sense."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, cast

import numpy as np

from wngraph.errors import InputError
from wngraph.stores.base import Store
from wngraph.stores.embedded import embedded
from wngraph.terms.options import LEFT, RIGHT, Options
from wngraph.terms.resolved import Resolved
from wngraph.terms.selection import ChosenSenses, before_context, select
from wngraph.terms.sets import Sets
from wngraph.terms.texts import Texts


def with_context(store: Store, options: Options, sides: Sequence[Any]) -> Options:
    """The same options, with the senses chosen for the terms or sets on these sides."""
    if options["senses"] != "context" or not sides:
        return options
    from wngraph.jobs.senses.disambiguate import in_list  # it imports SciPy

    languages: dict[str | None, list[Resolved]] = {}
    for terms, side in zip(sides, (LEFT, RIGHT), strict=False):
        if isinstance(terms, Texts):
            raise InputError("senses='context' is for lists. For a text, use disambiguate.")
        if isinstance(terms, Iterator):
            raise InputError("senses='context' reads the terms twice, so give them as a list.")
        if terms is not None:
            members = terms.vocabulary if isinstance(terms, Sets) else terms
            found = select(store, members, before_context(options), side)
            languages.setdefault(found.lang, []).append(found)
    chosen = ChosenSenses()
    for lists in languages.values():
        terms = reduce(_joined, lists)
        chosen.add(terms, in_list(embedded(store), terms, False, options["workers"]).terms)
    return cast(Options, {**options, "senses": chosen})


def _joined(a: Resolved, b: Resolved) -> Resolved:
    return replace(
        a,
        terms=np.append(a.terms, b.terms),
        is_word=np.append(a.is_word, b.is_word),
        all_senses=a.all_senses.joined(b.all_senses),
        senses=a.senses.joined(b.senses),
        spellings=np.append(a.looked_up, b.looked_up),
        heads=np.append(a.by_head, b.by_head),
    )
