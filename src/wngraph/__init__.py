"""How similar two words or concepts are, and why.

>>> import wngraph
>>> round(wngraph.open().similarity("dog", "cat", measure="wup", pos="n"), 4)
0.8571
"""

import importlib
from typing import TYPE_CHECKING, Any

from wngraph.errors import (
    DataError,
    InputError,
    MissingExtraError,
    ServerError,
    SourceError,
    StaleGraphError,
    UnknownTermError,
    UnscoredWarning,
    WngraphError,
)

if TYPE_CHECKING:
    from wngraph._base.records import Synset
    from wngraph.engine.kernels import Meeting
    from wngraph.engine.scorer import Measure
    from wngraph.evaluation.result import Evaluation
    from wngraph.evaluation.run import evaluate
    from wngraph.graph import Graph, ingest, open
    from wngraph.ingestion.neo4j.reannotate import annotate
    from wngraph.ingestion.pipeline import remove
    from wngraph.jobs.explain import Explanation
    from wngraph.jobs.explain_sets import SetExplanation
    from wngraph.measures.formulas import measure
    from wngraph.proofreading.findings import Finding, proofread
    from wngraph.terms.counts import WordCounts
    from wngraph.terms.resolved import Resolved
    from wngraph.terms.sets import Sets
    from wngraph.terms.texts import Texts

__version__ = "0.2.0"
__all__ = [
    "DataError",
    "Evaluation",
    "Explanation",
    "Finding",
    "Graph",
    "InputError",
    "Measure",
    "Meeting",
    "MissingExtraError",
    "Resolved",
    "ServerError",
    "SetExplanation",
    "Sets",
    "SourceError",
    "StaleGraphError",
    "Synset",
    "Texts",
    "UnknownTermError",
    "UnscoredWarning",
    "WngraphError",
    "WordCounts",
    "annotate",
    "evaluate",
    "ingest",
    "measure",
    "open",
    "proofread",
    "remove",
]

# Imported on first use, so that no command pays for pandas, SciPy or the Neo4j driver unasked.
_HOMES = {
    "Evaluation": "evaluation.result",
    "Explanation": "jobs.explain",
    "Finding": "proofreading.findings",
    "Graph": "graph",
    "Measure": "engine.scorer",
    "Meeting": "engine.kernels",
    "Resolved": "terms.resolved",
    "SetExplanation": "jobs.explain_sets",
    "Sets": "terms.sets",
    "Texts": "terms.texts",
    "Synset": "_base.records",
    "WordCounts": "terms.counts",
    "annotate": "ingestion.neo4j.reannotate",
    "evaluate": "evaluation.run",
    "ingest": "graph",
    "measure": "measures.formulas",
    "open": "graph",
    "proofread": "proofreading.findings",
    "remove": "ingestion.pipeline",
}


def __getattr__(name: str) -> Any:
    if name == "measures":
        return importlib.import_module("wngraph.measures")
    if name not in _HOMES:
        raise AttributeError(f"module 'wngraph' has no attribute {name!r}")
    return getattr(importlib.import_module(f"wngraph.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
