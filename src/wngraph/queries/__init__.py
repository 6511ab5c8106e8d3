"""The Cypher that wngraph runs, and the client that runs it."""

from functools import cache
from importlib.resources import files


@cache
def load(name: str) -> str:
    """The text of a query file, named like ``"paths/ancestors"``."""
    return files(__package__).joinpath(f"{name}.cypher").read_text("utf-8")
