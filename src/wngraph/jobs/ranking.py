"""What ``nearest`` and ``match`` share: their default measure, and how ties are broken."""

import numpy as np

from wngraph._base.arrays import Floats, Ints
from wngraph.engine.scorer import Measure
from wngraph.errors import InputError
from wngraph.measures import DEFAULT_MEASURE, WORD_MEASURE, as_measure
from wngraph.stores.base import Store
from wngraph.terms.options import Options
from wngraph.terms.resolved import Resolved
from wngraph.terms.tagged import tagged


def default_measure(store: Store, terms: Resolved, options: Options) -> Measure:
    """WORD_MEASURE for a wordnet's words, unless an option is given that only the other reads."""
    usual, for_words = as_measure(DEFAULT_MEASURE), as_measure(WORD_MEASURE)
    words = terms.is_word[terms.found].any() if terms.found.any() else terms.is_word.any()
    asked = any(dict(options)[name] is not None for name in usual.options)
    return for_words if store.info.is_wordnet and words and not asked else usual


def check_count(k: int) -> None:
    """Refuse a bad number of neighbours."""
    if isinstance(k, bool) or not isinstance(k, int | np.integer) or k < 1:
        raise InputError(f"k must be a whole number from 1 up, not {k!r}.")


def single_senses(terms: Resolved, winners: Ints) -> Ints:
    """The winning synsets. Where a measure names none, a term's only sense stands in."""
    firsts = np.append(terms.senses.values, -1)[terms.senses.starts[:-1]]
    return np.where(terms.senses.lengths() == 1, firsts, winners)


def rarity(store: Store, terms: Resolved, winners: Ints) -> Floats:
    """How rare each term's winning sense is. Of two equal scores, the lower sum goes first.

    For a word this is log(sense number / (tag count + 1)), and for a synset the count is its own.
    Where the winner is -1, the term's commonest sense stands in.
    """
    owners, synsets = terms.senses.owners(), terms.senses.values
    _, numbers, counts = tagged(store, terms)
    if (uncounted := ~terms.is_word[owners] | bool(terms.lang)).any():
        counts = np.where(uncounted, store.column("own_count")[synsets], counts)
    wanted = (winners[owners] == synsets) | (winners[owners] < 0)
    rarities = np.full(len(terms), np.inf)
    np.minimum.at(rarities, owners[wanted], np.log(numbers / (counts + 1))[wanted])
    return rarities
