"""From a source to both stores: read, check, annotate, write.

Calling this package, as in ``wngraph.ingest("shop.csv")``, ingests a source and opens it.
For its arguments, see ``help("wngraph.ingest.pipeline.ingest")``.
"""

import sys
from types import ModuleType
from typing import Any


class _Callable(ModuleType):
    # A function named ingest would be replaced by this package whenever a part of it is imported.
    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        from wngraph.ingest.pipeline import ingest

        return ingest(*arguments, **keywords)


sys.modules[__name__].__class__ = _Callable
