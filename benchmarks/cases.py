"""The cases. Each prepares its input, untimed, and gives back the work to time."""

import timeit
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import wngraph
from benchmarks.bench import Command, Work
from wngraph._base.corpora import corpus
from wngraph.measures import CLASSIC

BOTH, EMBEDDED, NEO4J = ("embedded", "neo4j"), ("embedded",), ("neo4j",)
PEER_SAMPLE = 3000
IC_FILE = "ic-brown-resnik-add1.dat"


class Case(NamedTuple):
    prepare: Callable
    stores: tuple[str, ...]


CASES = {}


def add(name, prepare, stores=BOTH, **arguments):
    CASES[name] = Case(partial(prepare, **arguments), stores)


def all_cases():
    """The cases below, and those that each ``*_cases.py`` beside this file adds."""
    for path in sorted(Path(__file__).parent.glob("*_cases.py")):
        import_module(f"benchmarks.{path.stem}")
    return CASES


def nltk_measure(measure):
    from nltk.corpus.reader.wordnet import Synset

    from tests.support.peers import nltk_ic

    method = getattr(Synset, f"{measure}_similarity")
    return partial(method, ic=nltk_ic(IC_FILE)) if measure in ("res", "jcn", "lin") else method


def nltk_on_synsets(bench, measure, left, right):
    """NLTK, warm, on the first of the same pairs."""

    def prepare():
        find, score = bench.nltk.synset_from_pos_and_offset, nltk_measure(measure)
        a, b = ([find(id_[-1], int(id_[:8])) for id_ in ids[:PEER_SAMPLE]] for ids in (left, right))
        return lambda: list(map(score, a, b)), len(a)

    return prepare if measure in CLASSIC else None


def nltk_on_words(bench, measure, left, right):
    def prepare():
        senses, score = partial(bench.nltk.synsets, pos="n"), nltk_measure(measure)

        def best(a, b):
            others = senses(b)
            return max(score(x, y) for x in senses(a) for y in others)

        a, b = left[:PEER_SAMPLE], right[:PEER_SAMPLE]
        return lambda: list(map(best, a, b)), len(a)

    return prepare if measure in CLASSIC else None


def synset_pairs(bench, measure, count):
    """Resolved nouns on one thread. Lists that a measure finds on demand are found in each run."""
    ids = bench.ids(count), bench.ids(count)
    left, right = map(bench.graph.resolve, ids)
    run = partial(bench.graph.score, left, right, measure=measure, workers=1)
    peer = nltk_on_synsets(bench, measure, *(side[:PEER_SAMPLE] for side in ids))
    is_lazy = measure in ("agi", "hso", "yp") and count < 10**6 and not bench.on_neo4j
    return Work(count, run, peer, bench.graph.store.caches.clear if is_lazy else bench.forget)


def word_pairs(bench, measure, count, pos="n", by_use=False, **options):
    """Each run gets new words, so that no cache of terms helps."""
    pairs = [bench.words(count, pos, by_use), bench.words(count, pos, by_use)]

    def renew():
        bench.forget()
        pairs[:] = bench.words(count, pos, by_use), bench.words(count, pos, by_use)

    def run():
        bench.graph.score(*pairs, measure=measure, pos=pos, workers=1, **options)

    return Work(count, run, nltk_on_words(bench, measure, *pairs), renew)


def vector_pairs(bench, count):
    return word_pairs(bench, "vectors", count, vectors=sample_vectors(bench))


def sample_vectors(bench):
    path = bench.folder / "vectors.txt"
    path.write_bytes((corpus("word2vec_sample") / "pruned.word2vec.txt").read_bytes())
    return path


def single_calls(bench, words, compiled=True):
    """The kernel is compiled after a batch or thousands of calls, and runs as Python before."""
    count = PEER_SAMPLE if compiled and not bench.on_neo4j else 200
    if compiled:
        bench.graph.score(["dog"] * 30_000, "cat")
    left, right = ((bench.words if words else bench.ids)(count) for _ in range(2))
    peer = (nltk_on_words if words else nltk_on_synsets)(bench, "lin", left, right)
    similarity = partial(bench.graph.similarity, pos="n") if words else bench.graph.similarity
    return Work(count, lambda: list(map(similarity, left, right)), peer)


def new_terms(bench, count, words, in_batch=False):
    """Terms that neither side has met: each run opens both afresh, and draws new ones."""
    from tests.support.peers import nltk_reader

    state = SimpleNamespace()

    def renew():
        state.graph = wngraph.open(bench.source)
        state.pairs = [bench.words(count) if words else bench.names(count) for _ in range(2)]

    def run():
        if in_batch:
            return state.graph.score(*state.pairs, pos="n")
        return list(map(partial(state.graph.similarity, pos="n"), *state.pairs))

    def peer():
        score, readers = nltk_measure("lin"), []

        def renew_reader():
            readers[:] = [nltk_reader()]

        def best(a, b):
            find = (
                partial(readers[0].synsets, pos="n") if words else lambda n: [readers[0].synset(n)]
            )
            return max(score(x, y) for x in find(a) for y in find(b))

        return lambda: list(map(best, *state.pairs)), count, renew_reader

    return Work(count, run, peer, renew)


def calls_without_a_score(bench):
    left, right = bench.ids(PEER_SAMPLE), bench.ids(PEER_SAMPLE, "v")
    return Work(PEER_SAMPLE, lambda: list(map(bench.graph.similarity, left, right)))


def own_measure(bench, count):
    left, right = (bench.graph.resolve(bench.ids(count)) for _ in range(2))

    def wpath(m):
        return 1 / (1 + m.length * 0.8**m.ic)

    return Work(count, partial(bench.graph.score, left, right, measure=wpath))


def first_score(bench, arguments):
    def nltk_first_score():
        program = (
            "from nltk.corpus import wordnet as wn, wordnet_ic as ic;"
            f"wn.synset('car.n.01').lin_similarity(wn.synset('bicycle.n.01'), ic.ic('{IC_FILE}'))"
        )
        return Command("-c", program, NLTK_DATA=nltk_data()), 1

    if arguments is not None:
        return Work(1, bench.command("compare", "car", "bicycle", *arguments), nltk_first_score)
    program = f"import wngraph; wngraph.open({bench.source!r}).similarity('car', 'bicycle')"
    return Work(1, Command("-c", program), nltk_first_score)


def matrix(bench, measure, rows, columns):
    ids = bench.ids(rows), bench.ids(columns)
    terms = ids if rows * columns <= 10**6 else list(map(bench.graph.resolve, ids))
    run = partial(bench.graph.matrix, *terms, measure=measure, dtype="float32")
    peer = nltk_on_synsets(bench, measure, ids[0][:1000], ids[1][:1000])
    return Work(rows * columns, run, peer, bench.forget)


def each_term(bench, call, words, count=50):
    terms = (bench.words if words else bench.ids)(count)
    return Work(count, lambda: [call(bench.graph, term) for term in terms])


def slowest_query(bench):
    from wngraph.queries import library

    runs = [
        partial(bench.graph.query, query.name, **dict.fromkeys(terms, word))
        for query in map(library.named, library.NAMES)
        if query.is_ready and (terms := set(query.parameters) & set(library.TERMS))
        for word in ("entity", "be", "break")
    ]
    return Work(1, max(runs, key=lambda run: min(timeit.repeat(run, number=1, repeat=5))))


def score_file(bench, rows):
    pairs = map(",".join, zip(bench.words(rows), bench.words(rows), strict=True))
    table = bench.file("pairs.csv", ["word1,word2", *pairs])
    return Work(rows, bench.command("score", table, "-o", bench.folder / "scored.csv"))


def matrix_file(bench, terms, output):
    ids = bench.file("ids.txt", bench.ids(terms))
    return Work(terms**2, bench.command("matrix", ids, "-m", "wup", "-o", bench.folder / output))


def command(bench, arguments):
    return Work(1, bench.command(*arguments.format(*bench.words(2)).split()))


def proofread(bench, words, measure, shell):
    path = bench.prose(words)
    text, flags = path.read_text("utf-8"), ["-m", measure] if measure else []
    if shell:
        return Work(words, bench.command("proofread", path, *flags, statuses=(0, 1)))
    return Work(words, partial(wngraph.proofread, text, graph=bench.graph, measure=measure))


def report(bench):
    return Work(1, bench.command("evaluate", "-o", bench.folder / "report.html"))


def fit_vectors(bench):
    return Work(1, bench.command("fit-vectors", sample_vectors(bench), bench.folder / "fitted.bin"))


def ingest(bench, concepts):
    source = ["wordnet", "--ic", "brown"]
    if concepts:
        parents = (bench.random.random(concepts) * range(concepts)).astype(int)
        rows = (f"c{child},c{parent}" for child, parent in enumerate(parents))
        source = [bench.file("taxonomy.csv", ["child,parent", *rows])]
    folders = {"WNGRAPH_HOME": str(bench.folder), "NLTK_DATA": nltk_data()}
    run = Command("-m", "wngraph", "ingest", *source, "--replace", **folders)
    return Work(concepts or bench.local.info.size, run)


def nltk_data():
    from tests.support.peers import nltk_folder

    return str(nltk_folder("wordnet"))


def load_neo4j(bench):
    from wngraph.server.process import Server

    servers, uris = bench.resources, []

    def start():
        servers.close()
        new = Server(bench.folder / str(len(uris)), bolt_port=0, http_port=0)
        uris.append(servers.enter_context(new).uri)

    return Work(bench.local.info.size, lambda: wngraph.ingest(to=uris[-1]), before=start)


add("first score, Python", first_score, arguments=None)
add("first score, compare -m lin", first_score, arguments=["-m", "lin"])
add("first score, compare (ten measures)", first_score, arguments=[])
add("one call, synsets, lin", single_calls, words=False)
add("one call, synsets, lin, uncompiled", single_calls, EMBEDDED, words=False, compiled=False)
add("one call, no score", calls_without_a_score, EMBEDDED)
add("first calls, new synsets, lin", new_terms, EMBEDDED, count=15_000, words=False)
add("first calls, new words, lin", new_terms, EMBEDDED, count=15_000, words=True)
add("word pairs, few and new, lin", new_terms, EMBEDDED, count=100, words=True, in_batch=True)
add("synset pairs, own measure", own_measure, EMBEDDED, count=1_000_000)
add("one call, words, lin", single_calls, words=True)
for name in (*CLASSIC, "agi"):
    add(f"synset pairs, {name}", synset_pairs, EMBEDDED, measure=name, count=1_000_000)
for name in ("path", "wup", "lin"):
    add(f"synset pairs, uncached, {name}", synset_pairs, NEO4J, measure=name, count=20_000)
    add(f"synset pairs, uncached, many, {name}", synset_pairs, NEO4J, measure=name, count=200_000)
for name, size in {"hso": 20_000, "yp": 20_000, "lesk": 20_000, "sussna": 2000}.items():
    add(f"synset pairs, {name}", synset_pairs, measure=name, count=size)
add("synset pairs, wup_nltk", synset_pairs, measure="wup_nltk", count=20_000)
add("word pairs, few, lin", word_pairs, measure="lin", count=100)
add("word pairs, lin", word_pairs, measure="lin", count=100_000)
add("word pairs, by use, lin", word_pairs, measure="lin", count=100_000, by_use=True)
add("word pairs, verbs, walk", word_pairs, measure="walk", count=1000, pos="v")
add("word pairs, vectors", vector_pairs, count=100_000)
for name in ("gloss", "hybrid"):
    add(f"word pairs, {name}", word_pairs, measure=name, count=100)
add("matrix, small, wup", matrix, measure="wup", rows=1000, columns=1000)
for name in CLASSIC:
    add(f"matrix, large, {name}", matrix, EMBEDDED, measure=name, rows=4000, columns=82_000)
add("nearest synsets", each_term, call=wngraph.Graph.nearest, words=False)
add("nearest words", each_term, call=partial(wngraph.Graph.nearest, pos="n"), words=True)
add("explain", each_term, call=lambda graph, word: graph.explain(word, "dog"), words=True)
add("query", each_term, NEO4J, call=lambda g, word: g.query("wup", a=word, b="dog"), words=True)
add("query, slowest of the library on a hub", slowest_query, NEO4J)
add("command score, small", score_file, rows=1000)
add("command score, large", score_file, rows=1_000_000)
add("command matrix, CSV", matrix_file, terms=1000, output="matrix.csv")
add("command matrix, npy", matrix_file, terms=10_000, output="matrix.npy")
add("command nearest", command, arguments="nearest {}")
add("command explain", command, arguments="explain {} {}")
add("command query", command, NEO4J, arguments="query senses word={}")
add("command evaluate, classic", command, arguments="evaluate -m classic")
add("command evaluate, report", report, EMBEDDED)
add("proofread, jcn", proofread, words=200_000, measure="jcn", shell=False)
add("command proofread", proofread, words=5000, measure=None, shell=True)
add("command fit-vectors", fit_vectors, EMBEDDED)
add("command ingest, WordNet", ingest, EMBEDDED, concepts=0)
add("command ingest, small table", ingest, EMBEDDED, concepts=1000)
add("command ingest, large table", ingest, EMBEDDED, concepts=1_000_000)
add("load WordNet into a new server", load_neo4j, NEO4J)
