"""The Cypher that wngraph runs, and the client that runs it."""

import re
from functools import cache
from importlib.resources import files

from wngraph._base.records import LINK_TYPES

_CONSTANTS = {
    "links": "|".join(LINK_TYPES),
    "counts": ",\n  ".join(f"{name}: COUNT {{ (:Synset)-[:{name}]->() }}" for name in LINK_TYPES),
}


@cache
def load(name: str, **names: str) -> str:
    """The text of a query file, named like ``"paths/ancestors"``.

    Cypher has no parameters for labels and link types, so a file may have ``<gaps>`` for them.
    ``names`` fills these with our own constants, or with what :func:`quoted` gives. ``<links>``
    is every type of link between synsets, and ``<folder/file>`` is the text of that file.
    """

    def fill(gap: re.Match[str]) -> str:
        if "/" in gap[1]:
            return load(gap[1], **names).rstrip()
        return {**_CONSTANTS, **names}.get(gap[1], gap[0])

    text = files(__package__).joinpath(f"{name}.cypher").read_text("utf-8")
    return re.sub("<([a-z_/]+)>", fill, text)


def quoted(name: str) -> str:
    r"""A user's label, type or key as a name in Cypher, for where a parameter would slow a query.

    Cypher reads ``\u0060`` as a backtick, so backslashes are escaped too.

    >>> print(quoted("a`) DELETE \\u0060"))
    `a``) DELETE \u005Cu0060`
    """
    return "`" + name.replace("\\", r"\u005C").replace("`", "``") + "`"
