"""Everything that wngraph raises on purpose.

::

    WngraphError
    ├── InputError            a bad argument, or a file that cannot be read as asked
    │   ├── UnknownTermError  a word or synset that the graph lacks
    │   └── SourceError       a wordnet or taxonomy that cannot be ingested
    ├── DataError             missing, damaged or unwritable data; a failed download
    ├── ServerError           Neo4j cannot be started, reached or used
    │   └── StaleGraphError   the Neo4j graph was edited or is half made
    └── MissingExtraError     an optional dependency is not installed
"""

import importlib
import sys
from typing import Any


class WngraphError(Exception):
    """The base of every wngraph error."""


class InputError(WngraphError, ValueError):
    """A bad argument, or a file that cannot be read as asked."""


class UnknownTermError(InputError):
    """A word or synset that the graph lacks."""


class SourceError(InputError):
    """A wordnet or taxonomy that cannot be ingested."""


class DataError(WngraphError):
    """Missing, damaged or unwritable data, or a failed download."""


class ServerError(WngraphError):
    """Neo4j cannot be started, reached or used."""


class StaleGraphError(ServerError):
    """The Neo4j graph was edited since it was annotated, or is half made."""


class MissingExtraError(WngraphError, ImportError):
    """An optional dependency is not installed."""


class UnscoredWarning(UserWarning):
    """Some rows of a batch have an unknown term, and so are NaN."""


def require(module: str, extra: str) -> Any:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        if module.startswith("gensim") and sys.version_info >= (3, 14):  # the extra leaves it out
            raise MissingExtraError("This needs gensim, and so Python 3.13 or older.") from error
        raise MissingExtraError(
            f"This needs {module.partition('.')[0]}. In the wngraph folder, run: "
            f'pip install ".[{extra}]"'
        ) from error
