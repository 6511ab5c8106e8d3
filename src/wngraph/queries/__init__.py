"""The Cypher that wngraph runs, and the client that runs it."""

from functools import cache
from importlib.resources import files

from wngraph._base.records import LINK_TYPES


@cache
def load(name: str, **names: str) -> str:
    """The text of a query file, named like ``"paths/ancestors"``.

    Cypher has no parameters for labels and link types, so a file may have ``<gaps>`` for them.
    ``names`` fills these with our own constants, never with a user's text. ``<links>`` is every
    type of link between synsets.
    """
    text = files(__package__).joinpath(f"{name}.cypher").read_text("utf-8")
    for gap, constant in {"links": "|".join(LINK_TYPES), **names}.items():
        text = text.replace(f"<{gap}>", constant)
    return text
