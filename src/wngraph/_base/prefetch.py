"""Lets a kernel ask for memory before it needs it."""

from typing import Any

AHEAD = 8  # how many items early a kernel asks


def prefetch(array: Any, place: int) -> None:
    """In compiled code, start loading an element, counted as in the flattened array."""
