"""The measures by name. Each is the ``Measure`` of that name, in capitals, in its module."""

import importlib
import runpy
import sys
from pathlib import Path
from typing import Any

from wngraph.engine.scorer import Measure
from wngraph.errors import InputError

_MODULES = {
    "path": "measures.edges",
    "lch": "measures.edges",
    "wup": "measures.edges",
    "res": "measures.information",
    "jcn": "measures.information",
    "jcn_distance": "measures.information",
    "lin": "measures.information",
    "agi": "measures.edges",
    "hso": "measures.hso",
    "yp": "measures.yp",
    "sussna": "measures.sussna",
    "lesk": "measures.lesk",
    "lesk_raw": "measures.lesk",
    "walk": "measures.walk",
    "walk_related": "measures.walk",
    "wup_nltk": "measures.wup_nltk",
    "vectors": "vectors.static",
    "gloss": "vectors.gloss",
    "gloss_bert": "vectors.gloss",
    "hybrid": "vectors.hybrid",
}
CLASSIC = ("path", "lch", "wup", "res", "jcn", "lin")
QUICK = (*CLASSIC, "agi", "hso", "yp")  # they need neither a model nor the whole graph in memory


def names() -> list[str]:
    """The names of all built-in measures."""
    return list(_MODULES)


def as_measure(measure: Any) -> Measure:
    """The Measure for a name, for a function of a Meeting, or for a Measure."""
    if isinstance(measure, Measure):
        return measure
    if callable(measure):
        from wngraph.measures.formulas import measure as of_formula

        return of_formula(measure)
    name = str(measure).strip().lower()
    if name not in _MODULES:
        raise InputError(f"There is no measure {measure!r}. They are: {', '.join(_MODULES)}.")
    return getattr(importlib.import_module(f"wngraph.{_MODULES[name]}"), name.upper())


def from_file(file: str, name: str) -> Any:
    """The function or Measure that a user's Python file defines under this name."""
    folder = str(Path(file).absolute().parent)
    sys.path.insert(0, folder)  # so that it can import its neighbours
    try:
        found = runpy.run_path(file)[name]
    except Exception as error:
        raise InputError(f"Cannot load {name} from {file}: {error!r}") from error
    finally:
        sys.path.remove(folder)
    if not (callable(found) or isinstance(found, Measure)):
        raise InputError(f"{name} in {file} is neither a function nor a Measure.")
    return found
