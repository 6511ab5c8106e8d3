"""The terms that ``nearest`` chooses from when it is given none."""

from typing import NamedTuple

import numpy as np

from wngraph._base.arrays import Bools, Floats, Ints
from wngraph._base.records import PARTS_OF_SPEECH, word_key
from wngraph.engine.scorer import MatrixFiller
from wngraph.jobs.job import Job
from wngraph.measures.walk.network import network
from wngraph.stores.base import Store
from wngraph.stores.index import SEPARATOR, Index
from wngraph.terms.languages import words_in_language
from wngraph.terms.options import RIGHT, language
from wngraph.terms.parts_of_speech import only_pos, pos_bits
from wngraph.terms.resolved import Resolved, resolved_synsets
from wngraph.terms.selection import select, within_key
from wngraph.terms.tagged import tagged

# A word's uses are its tag count and its mentions in definitions. A word with at least so many
# uses has neighbours with at least so many.
LEAST_USES = {60: 4, 12: 2, 0: 0}
LEAST_SHARE = 0.1  # of a word's tags, below which a part of speech is not one of its usual ones


class Wanted(NamedTuple):
    """Which of a graph's terms are candidates."""

    words: bool  # or else synsets
    pos: str  # they need a sense in one of these parts of speech
    names: bool = True  # proper names count
    least_uses: int = 0


def candidates_for(job: Job, wanted: Wanted) -> tuple[Resolved, MatrixFiller]:
    """The wanted terms that the options leave a sense, with the means to score them."""
    store, options = job.store, job.options

    def prepare() -> tuple[Resolved, MatrixFiller]:
        terms = job.usable(select(store, _terms(job, wanted), options, RIGHT))
        terms = terms[only_pos(store.info, terms, wanted.pos).found]
        return terms, job.scorer.against(terms)

    chosen = options["pos"], within_key(store, options), options["senses"], language(options, RIGHT)
    # Each holds up to tens of megabytes.
    return store.caches.get("nearest candidates", 16, (job.scorer, wanted, *chosen), prepare)


def near_as_names(job: Job, query: Resolved, words: Resolved) -> list[int]:
    """The places of the words whose sense nearest to the query is a name, as Congo is to river."""
    owners, synsets = words.senses.owners(), words.senses.values
    written = job.store.texts("lemmas", synsets)
    is_name = np.array(list(map(_is_name, words.terms[owners], written)), bool)
    if words.lang or not is_name.any():
        return []
    mixed = np.flatnonzero(np.bincount(owners, is_name)[owners])
    senses = resolved_synsets(job.store, synsets[mixed])
    scores = job.scorer.scores(query[np.zeros_like(mixed)], senses, job.options["workers"])
    mixed = mixed[np.lexsort((scores if job.measure.is_distance else -scores, owners[mixed]))]
    nearest = mixed[np.diff(owners[mixed], prepend=-1) > 0]
    return owners[nearest[is_name[nearest]]].tolist()


def _is_name(word: str, lemmas: str) -> bool:
    """Whether a synset with these lemmas has the word, and always with a capital."""
    if lemmas.islower():
        return False
    spellings = [text for text in lemmas.split(SEPARATOR) if word_key(text) == word]
    return bool(spellings) and all(text != text.lower() for text in spellings)


def wanted_for(job: Job, query: Resolved, *, everything: bool) -> Wanted:
    """Words for a wordnet's word, and otherwise synsets."""
    store, bits = job.store, pos_bits(job.store.info, query)[0]
    own_pos = "".join(pos for i, pos in enumerate(PARTS_OF_SPEECH) if bits >> i & 1)
    words = bool(query.is_word[0]) and store.info.is_wordnet
    if everything or not words:
        return Wanted(words, PARTS_OF_SPEECH if job.measure.mixed else own_pos)
    if not own_pos:  # a word that the graph lacks, which only some measures take
        is_tagged = store.index()["sense_tag_count"].any()
        return Wanted(words, PARTS_OF_SPEECH, names=False, least_uses=2 if is_tagged else 0)
    if query.lang:
        return Wanted(words, own_pos)
    lemmas, _, counts = tagged(store, query)
    by_pos = np.bincount(store.info.pos_places(query.senses.values), counts, len(PARTS_OF_SPEECH))
    shares = dict(zip(PARTS_OF_SPEECH, (by_pos + 1) / (by_pos.max() + 1), strict=True))
    usual_pos = "".join(pos for pos in own_pos if shares[pos] >= LEAST_SHARE)
    names = np.array(list(map(_is_name, lemmas, store.texts("lemmas", query.senses.values))))
    # Where the tags do not say, as for heron and Heron, the query's own spelling does.
    lead = counts[names].sum() - counts[~names].sum() + (query.terms[0] != query.terms[0].lower())
    if names.all() or (names.any() and lead > 0):
        return Wanted(words, usual_pos)  # the corpus and the definitions have few names
    (word,) = store.index().strings("word").find([lemmas[counts.argmax()]])
    uses = counts.sum() + network(store)["mentions"][word] if word >= 0 else 0
    least = next(least for enough, least in LEAST_USES.items() if uses >= enough)
    return Wanted(words, usual_pos, False, least)


def _terms(job: Job, wanted: Wanted) -> Resolved | list[str]:
    store, lang = job.store, language(job.options, RIGHT)
    if not wanted.words:
        return resolved_synsets(store, np.arange(store.info.size))
    if lang not in (None, store.info.language):
        return words_in_language(store, lang)
    return _own_words(store, wanted)


def _own_words(store: Store, wanted: Wanted) -> Resolved:
    """Straight from the index, which spares a new process the look-up of every word."""
    index = store.index()
    kept = index["shortcut_is_word"][:-1].copy()
    if wanted.least_uses:
        kept &= _uses(store, wanted.pos) >= wanted.least_uses
    rows = np.flatnonzero(kept)
    words = np.array(index.strings("word").take(rows), object)
    if not wanted.names:
        ordinary = _in_lower_case(index, rows, words.tolist())
        rows, words = rows[ordinary], words[ordinary]
    senses = index.ragged("shortcut").take(rows)
    return Resolved(words, np.ones(len(rows), bool), senses, senses, None, store.info.fingerprint)


def _uses(store: Store, wanted_pos: str) -> Floats:
    """Each word's uses, or 0 if it is mostly used in other parts of speech."""
    senses, counts = store.index().ragged("senses"), store.index()["sense_tag_count"]
    allowed = np.take(
        [pos in wanted_pos for pos in PARTS_OF_SPEECH], store.info.pos_places(senses.values)
    )
    tags, other_tags = (np.bincount(senses.owners(), counts * part) for part in (allowed, ~allowed))
    return np.where(other_tags <= 2 * (tags + 1), tags + network(store)["mentions"], 0)


def _in_lower_case(index: Index, rows: Ints, words: list[str]) -> Bools:
    """Whether any synset writes each word with no capital, as it does bush but not Paris."""
    used = np.zeros(index.info.size, bool)
    used[index.ragged("senses").take(rows).values] = True
    lemmas = SEPARATOR.join(index.strings("lemmas").take(np.flatnonzero(used)))
    written = set(lemmas.replace(" ", "_").replace("’", "'").split(SEPARATOR))
    return np.fromiter(map(written.__contains__, words), bool, len(words))
