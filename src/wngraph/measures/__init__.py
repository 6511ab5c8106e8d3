"""The measures by name. A new one is a ``Measure`` in its module, and a line in MEASURES."""

import re
import runpy
import sys
from pathlib import Path
from typing import Any

from wngraph.engine.scorer import Measure
from wngraph.errors import InputError
from wngraph.measures import (
    edges,
    formulas,
    hso,
    hybrid,
    information,
    lesk,
    overlap,
    sussna,
    wang,
    wup_nltk,
    yp,
)
from wngraph.measures.category import CATEGORY
from wngraph.measures.embedding.measure import EMBEDDING
from wngraph.measures.vectors import gloss, static
from wngraph.measures.walk import measure as walk

__all__ = [
    "CLASSIC",
    "DEFAULT_MEASURE",
    "LEADING_MEASURE",
    "MEASURES",
    "QUICK",
    "WORD_MEASURE",
    "as_measure",
    "from_file",
    "names",
]

MEASURES = {
    measure.name: measure
    for measure in (
        edges.PATH,
        edges.LCH,
        edges.WUP,
        information.RES,
        information.JCN,
        information.JCN_DISTANCE,
        information.LIN,
        edges.AGI,
        edges.LI,
        information.WPATH,
        edges.LCA_HEIGHT,
        overlap.JACCARD,
        overlap.SIMGIC,
        wang.WANG,
        hso.HSO,
        yp.YP,
        sussna.SUSSNA,
        lesk.LESK,
        lesk.LESK_RAW,
        walk.WALK,
        walk.WALK_RELATED,
        EMBEDDING,
        CATEGORY,
        wup_nltk.WUP_NLTK,
        static.VECTORS,
        gloss.GLOSS,
        gloss.GLOSS_BERT,
        hybrid.HYBRID,
    )
}
_AUTHORS = {  # other names, written without spaces, hyphens or underscores
    "agirre": "agi",
    "banerjeepedersen": "lesk",
    "hirststonge": "hso",
    "jiangconrath": "jcn",
    "jiangconrathdistance": "jcn_distance",
    "leacockchodorow": "lch",
    "rada": "path",
    "resnik": "res",
    "wupalmer": "wup",
    "yangpowers": "yp",
    "zhuiglesias": "wpath",
}
DEFAULT_MEASURE = "lin"
WORD_MEASURE = "embedding"  # the default for ranking a wordnet's words
LEADING_MEASURE = "walk"  # it takes any two words, and needs no long build
CLASSIC = ("path", "lch", "wup", "res", "jcn", "lin")
QUICK = (*CLASSIC, "agi", "hso", "yp")  # they need neither a model nor the whole graph in memory


def names() -> list[str]:
    """The names of all built-in measures.

    >>> names()[:3]
    ['path', 'lch', 'wup']
    """
    return list(MEASURES)


def as_measure(measure: Any) -> Measure:
    """The Measure for a name, for a function of a Meeting, or for a Measure."""
    if isinstance(measure, Measure):
        return measure
    if callable(measure):
        return formulas.measure(measure)
    name = str(measure).strip().lower()
    if (found := MEASURES.get(_AUTHORS.get(re.sub(r"[\W_]", "", name), name))) is None:
        raise InputError(f"There is no measure {measure!r}. They are: {', '.join(MEASURES)}.")
    return found


def from_file(file: str, name: str) -> Any:
    """The function or Measure that a user's Python file defines under this name."""
    path = Path(file).expanduser().absolute()
    sys.path.insert(0, str(path.parent))  # so that it can import its neighbours
    try:
        found = runpy.run_path(str(path))[name]
    except Exception as error:
        raise InputError(f"Cannot load {name} from {file}: {error!r}") from error
    finally:
        sys.path.remove(str(path.parent))
    if not (callable(found) or isinstance(found, Measure)):
        raise InputError(f"{name} in {file} is neither a function nor a Measure.")
    return found
