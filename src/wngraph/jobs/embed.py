"""Terms' vectors, for the measures that take a cosine."""

import warnings

from wngraph._base.arrays import Array
from wngraph.errors import InputError, UnscoredWarning
from wngraph.jobs.job import Job
from wngraph.measures.vectors.dense import DenseScorer
from wngraph.terms.options import LEFT
from wngraph.terms.resolved import Terms, is_single
from wngraph.terms.selection import select


def embed(job: Job, terms: Terms) -> Array:
    """The array that ``Graph.embed`` returns."""
    scorer, workers = job.scorer, job.options["workers"]
    if not isinstance(scorer, DenseScorer):
        raise InputError(f"{job.measure.name} gives no vectors. Use embedding, gloss or vectors.")
    if is_single(terms):
        return scorer.vectors(job.usable(job.known(terms, LEFT)), workers)[0]
    found = job.usable(select(job.store, terms, job.options))
    if len(unknown := found.terms[~scorer.knows(found)]):
        shown = ", ".join(map(repr, unknown[:5])) + (", ..." if len(unknown) > 5 else "")
        message = f"{len(unknown):,} term(s) have no vector, and their rows are NaN: {shown}."
        warnings.warn(message, UnscoredWarning, stacklevel=3)
    return scorer.vectors(found, workers)
