"""Wang's measure on the Human Phenotype Ontology. The peer is GOATOOLS."""

from functools import partial

from benchmarks.bench import Work
from benchmarks.cases import EMBEDDED, PEER_SAMPLE, add
from benchmarks.sets_cases import phenotypes


def goatools_on(bench, left, right):
    """GOATOOLS, with every term's ancestors already worked out."""

    def prepare():
        from goatools.obo_parser import GODag
        from goatools.semsim.termwise.wang import SsWang

        a, b = left[:PEER_SAMPLE], right[:PEER_SAMPLE]
        wang = SsWang({*a, *b}, GODag(str(bench.folder / "hp.obo"), prt=None))
        return lambda: list(map(wang.get_sim, a, b)), len(a)

    return prepare


def wang(bench, call, count):
    graph, _ = phenotypes(bench)
    left, right = bench.random.choice([term.id for term in graph.synsets()], (2, count)).tolist()
    run = partial(getattr(graph, call), left, right, measure="wang", workers=1)
    return Work(count**2 if call == "matrix" else count, run, goatools_on(bench, left, right))


add("wang, HPO pairs", wang, EMBEDDED, call="score", count=200_000)
add("wang, HPO matrix", wang, EMBEDDED, call="matrix", count=3000)
