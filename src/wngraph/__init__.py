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
    from wngraph.counts import WordCounts
    from wngraph.engine.kernels import Meeting
    from wngraph.engine.scorer import Measure
    from wngraph.evaluation.result import Evaluation
    from wngraph.evaluation.run import evaluate
    from wngraph.explanation import Explanation
    from wngraph.graph import Graph, open
    from wngraph.ingest.pipeline import ingest, remove
    from wngraph.ingest.reannotate import annotate
    from wngraph.measures.formulas import measure
    from wngraph.proofreading.findings import Finding, proofread
    from wngraph.records import Synset
    from wngraph.terms import Resolved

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
    "SourceError",
    "StaleGraphError",
    "Synset",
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

# Imported on first use, so that each command pays only for what it needs.
_HOMES = {
    "Evaluation": "evaluation.result",
    "Explanation": "explanation",
    "Finding": "proofreading.findings",
    "Graph": "graph",
    "Measure": "engine.scorer",
    "Meeting": "engine.kernels",
    "Resolved": "terms",
    "Synset": "records",
    "WordCounts": "counts",
    "annotate": "ingest.reannotate",
    "remove": "ingest.pipeline",
    "evaluate": "evaluation.run",
    "measure": "measures.formulas",
    "open": "graph",
    "proofread": "proofreading.findings",
}


def __getattr__(name: str) -> Any:
    if name in ("ingest", "measures"):  # packages, of which the first can be called
        return importlib.import_module(f"wngraph.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'wngraph' has no attribute {name!r}")
    return getattr(importlib.import_module(f"wngraph.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
