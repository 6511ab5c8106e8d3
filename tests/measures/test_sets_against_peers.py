"""With ic=sets, scores equal those of hpo3 on HPO, and those of GOATOOLS on the Gene Ontology."""

from itertools import product

import hpo
import numpy as np
import pytest
from numpy.testing import assert_allclose

import wngraph

HPO3_NAMES = {"res": "resnik", "lin": "lin", "jcn": "jc"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ontologies")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WNGRAPH_HOME", str(folder))
        yield folder


@pytest.fixture(scope="module")
def phenotypes(folder):
    return hpo.ingested(folder)


@pytest.mark.parametrize("measure", HPO3_NAMES)
def test_terms_equal_hpo3(phenotypes, measure):
    graph, diseases = phenotypes
    terms = sorted((t for t in hpo.hpo3().Ontology if not t.is_obsolete), key=int)
    if measure != "res":  # hpo3 takes an IC of 0 as missing, and gives it to terms of no disease
        terms = [term for term in terms if term.information_content.omim > 0]
    a, b = terms * 2, terms + terms[3:] + terms[:3]  # each with itself, and with a likely relative
    expected = [
        x.similarity_score(y, "omim", HPO3_NAMES[measure]) for x, y in zip(a, b, strict=True)
    ]
    scores = graph.score([t.id for t in a], [t.id for t in b], measure=measure, ic=diseases)
    assert_allclose(scores, expected, rtol=0, atol=1e-5)


@pytest.mark.parametrize("measure", HPO3_NAMES)
def test_diseases_equal_hpo3(phenotypes, measure):
    graph, diseases = phenotypes
    theirs = [disease.hpo_set() for disease in hpo.diseases()[::200]]
    expected = [
        a.similarity_scores(theirs, "omim", HPO3_NAMES[measure], "funSimAvg") for a in theirs
    ]
    scores = graph.matrix(diseases[::200], measure=measure, ic=diseases)
    assert_allclose(scores, expected, rtol=0, atol=1e-5)


def test_go_equals_goatools(folder, shared_data):
    from goatools.anno.gaf_reader import GafReader
    from goatools.obo_parser import GODag
    from goatools.semantic import TermCounts, lin_sim, resnik_sim

    path = shared_data / "formats" / "goslim_generic.obo"
    dag, graph = GODag(str(path), prt=None), wngraph.ingest(path)
    ids, rng = sorted({term.id for term in dag.values()}), np.random.default_rng(0)
    rest = "PMID:1\tIDA\t\t{}\t\t\tprotein\ttaxon:9606\t20200101\tUniProt\t\t\n"
    aspects = {"biological_process": "P", "molecular_function": "F", "cellular_component": "C"}
    rows = (
        f"UniProtKB\tP{gene}\tG{gene}\t{rng.choice(['enables'] * 9 + ['NOT|enables'])}\t{term}\t"
        + rest.format(aspects[dag[term].namespace])
        for gene in range(400)
        for term in rng.choice(ids, rng.integers(1, 9))
    )
    (folder / "genes.gaf").write_text("!gaf-version: 2.2\n" + "".join(rows))
    annotations = GafReader(str(folder / "genes.gaf"), prt=None).get_id2gos("all", prt=None)
    genes, counts = graph.sets(folder / "genes.gaf"), TermCounts(dag, annotations)
    assert {gene: set(terms) for gene, terms in genes.to_dict().items() if terms} == annotations

    for measure, peer in (("res", resnik_sim), ("lin", lin_sim)):
        expected = np.array([peer(a, b, dag, counts) for a, b in product(ids, ids)], float)
        expected = expected.reshape(len(ids), len(ids))  # NaN across namespaces
        assert_allclose(graph.matrix(ids, measure=measure, ic=genes), expected, rtol=0, atol=1e-5)
