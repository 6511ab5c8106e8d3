"""The Human Phenotype Ontology and OMIM's annotations, written out from the copy inside hpo3."""

from functools import cache

import wngraph


@cache
def hpo3():
    import pyhpo  # the name under which hpo3 installs itself

    pyhpo.Ontology()
    return pyhpo


def diseases():
    return sorted(hpo3().Ontology.omim_diseases, key=lambda disease: disease.id)


def ingested(folder, **options):
    """The ontology as a graph, and the diseases as its sets, each by way of its usual file."""
    stanzas = (
        f"[Term]\nid: {term.id}\nname: {term.name}\n"
        + "".join(f"is_a: {parent.id}\n" for parent in term.parents)
        for term in hpo3().Ontology
        if not term.is_obsolete
    )
    (folder / "hp.obo").write_text("format-version: 1.2\n\n" + "\n".join(stanzas), "utf-8")
    rows = (
        f"OMIM:{disease.id}\t{disease.name}\t\tHP:{term:07}\n"
        for disease in diseases()
        for term in sorted(disease.hpo)
    )
    header = "database_id\tdisease_name\tqualifier\thpo_id\n"
    (folder / "phenotype.hpoa").write_text(header + "".join(rows), "utf-8")
    graph = wngraph.ingest(folder / "hp.obo", **options)
    return graph, graph.sets(folder / "phenotype.hpoa")
