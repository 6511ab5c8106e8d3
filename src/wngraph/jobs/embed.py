"""Terms' vectors, for the measures that take a cosine."""

from wngraph._base.arrays import Array
from wngraph.errors import InputError
from wngraph.jobs.job import Job, warn_unscored
from wngraph.measures.vectors.dense import DenseScorer
from wngraph.terms.options import LEFT
from wngraph.terms.resolved import Terms, is_single
from wngraph.terms.sets import Sets


def embed(job: Job, terms: Terms) -> Array:
    """The array that ``Graph.embed`` returns."""
    scorer, workers = job.scorer, job.options["workers"]
    if not isinstance(scorer, DenseScorer):
        raise InputError(f"{job.measure.name} gives no vectors. Use embedding, gloss or vectors.")
    if isinstance(terms, Sets):
        raise InputError("embed takes terms, not sets or texts. Embed their vocabulary.")
    if is_single(terms):
        return scorer.vectors(job.usable(job.known(terms, LEFT)), workers)[0]
    found = job.select(terms, LEFT)
    if unknown := job.describe_unknown(found):
        warn_unscored(f"{unknown}. Their rows are NaN.")
    return scorer.vectors(job.usable(found), workers)
