"""Browsing, and wngraph.nltk beside NLTK with the same script under both imports."""

from functools import partial
from operator import methodcaller

import wngraph.nltk
from benchmarks.bench import Command, Work
from benchmarks.cases import EMBEDDED, IC_FILE, PEER_SAMPLE, add, nltk_data

FIRST_SCORE = (
    "from {} import wordnet as wn; wn.synsets('car')[0].wup_similarity(wn.synset('bicycle.n.01'))"
)


def first_score(bench):
    def peer():
        return Command("-c", FIRST_SCORE.format("nltk.corpus"), NLTK_DATA=nltk_data()), 1

    return Work(1, Command("-c", FIRST_SCORE.format("wngraph.nltk")), peer)


def under_both(bench, script, pos="n"):
    """``script(wn, ic, ids, words)`` prepares a loop over PEER_SAMPLE items."""
    from tests.support.peers import nltk_ic

    data = bench.ids(2 * PEER_SAMPLE, pos), bench.words(PEER_SAMPLE, pos)
    ours = script(wngraph.nltk.wordnet, partial(wngraph.nltk.wordnet_ic.ic, IC_FILE), *data)
    return Work(
        PEER_SAMPLE,
        ours,
        lambda: (script(bench.nltk, partial(nltk_ic, IC_FILE), *data), PEER_SAMPLE),
    )


def on_pairs(method, wn, ic, ids, words):
    synsets = list(map(wn.of2ss, ids))
    pairs = list(zip(synsets[::2], synsets[1::2], strict=True))
    call = getattr(type(synsets[0]), method)
    call = partial(call, ic=ic()) if method[:3] in ("res", "jcn", "lin") else call
    return lambda: [call(a, b) for a, b in pairs]


def on_synsets(method, wn, ic, ids, words):
    synsets = list(map(wn.of2ss, ids[:PEER_SAMPLE]))
    return lambda: list(map(methodcaller(method), synsets))


def on_lemmas(method, wn, ic, ids, words):
    lemmas = [wn.of2ss(id_).lemmas()[0] for id_ in ids[:PEER_SAMPLE]]
    return lambda: list(map(methodcaller(method), lemmas))


def on_words(method, wn, ic, ids, words):
    return lambda: list(map(getattr(wn, method), words))


def closures(wn, ic, ids, words):
    synsets = list(map(wn.of2ss, ids[:PEER_SAMPLE]))
    return lambda: [list(synset.closure(methodcaller("hypernyms"))) for synset in synsets]


def is_a(bench, count):
    words = bench.words(count)
    return Work(count, lambda: bench.graph.is_a(words, "animal.n.01"), before=bench.forget)


def related(bench):
    ids = bench.ids(200)
    return Work(
        200, lambda: [bench.graph.related(id_, depth=None) for id_ in ids], None, bench.forget
    )


SCRIPTS = {
    on_pairs: [
        *(f"{name}_similarity" for name in ("path", "wup", "lch", "res", "jcn", "lin")),
        *("lowest_common_hypernyms", "shortest_path_distance"),
    ],
    on_synsets: ["hypernyms", "hypernym_paths", "definition", "lemma_names", "max_depth"],
    on_lemmas: ["antonyms", "count"],
    on_words: ["synsets", "lemmas", "morphy"],
}
add("wngraph.nltk, start to first score", first_score, EMBEDDED)
for script, methods in SCRIPTS.items():
    for method in methods:
        add(f"wngraph.nltk, {method}", under_both, EMBEDDED, script=partial(script, method))
for method in ("path_similarity", "wup_similarity"):
    script = partial(on_pairs, method)
    add(f"wngraph.nltk, {method} of verbs", under_both, EMBEDDED, script=script, pos="v")
add("wngraph.nltk, closure", under_both, EMBEDDED, script=closures)
add("is_a, words", is_a, count=100_000)
add("related, all hypernyms", related)
