"""Sentences, and the choice of senses."""

import math
import re
from collections import Counter
from functools import cache, partial

from benchmarks.bench import Work
from benchmarks.cases import EMBEDDED, add, nltk_measure

PEER_SAMPLE = 30  # pairs of sentences
LESK_SAMPLE = 100  # sentences


def sentences(bench, count):
    """Sentences of news, of about 14 words."""
    text = bench.prose(count * 150).read_text("utf-8")
    found = [each for each in re.split(r"(?<=\.)\s", text) if 40 < len(each) < 120]
    return [found[i] for i in bench.random.integers(len(found), size=count)]


def usual_recipe(bench, left, right):
    """What people write with NLTK: the mean best match under lin, weighted by IDF."""

    def prepare():
        a, b = (
            [re.findall(r"[a-z]{3,}", text.lower()) for text in side[:PEER_SAMPLE]]
            for side in (left, right)
        )
        counts, lin = Counter(word for words in a + b for word in set(words)), nltk_measure("lin")
        senses = cache(partial(bench.nltk.synsets, pos="n"))

        def best(word, others):
            scores = (lin(x, y) for x in senses(word) for other in others for y in senses(other))
            return 1 if word in others else max(scores, default=0)

        def one_way(words, others):
            weights = [math.log(1 + PEER_SAMPLE / counts[word]) for word in words]
            matches = (w * best(word, others) for w, word in zip(weights, words, strict=True))
            return sum(matches) / (sum(weights) or 1)

        return lambda: [one_way(x, y) + one_way(y, x) for x, y in zip(a, b, strict=True)], len(a)

    return prepare


def sentence_pairs(bench, count, with_reading):
    graph, both = bench.graph, sentences(bench, 2 * count)
    left, right = both[:count], both[count:]
    made = graph.texts(left), graph.texts(right)

    def run():
        graph.score(*(map(graph.texts, (left, right)) if with_reading else made), workers=1)

    return Work(count, run, usual_recipe(bench, left, right))


def running_text(bench, words):
    """The peer is NLTK's Lesk, on the first sentences of the same text."""
    text = bench.prose(words).read_text("utf-8")

    def peer():
        from nltk.wsd import lesk

        some = [each.split() for each in text.split(". ")[:LESK_SAMPLE]]

        def run():
            return [lesk(each, w, synsets=bench.nltk.synsets(w)) for each in some for w in each]

        return run, sum(map(len, some))

    return Work(len(text.split()), partial(bench.graph.disambiguate, text, as_frame=False), peer)


def word_list(bench, count):
    words = bench.words(count)
    return Work(count, partial(bench.graph.disambiguate, words, as_frame=False))


add("sentence pairs", sentence_pairs, count=10_000, with_reading=True)
add("sentence pairs, read once", sentence_pairs, EMBEDDED, count=10_000, with_reading=False)
add("senses in a text", running_text, words=10_000)
add("senses in a long text", running_text, EMBEDDED, words=100_000)
add("senses in a list", word_list, EMBEDDED, count=10_000)
