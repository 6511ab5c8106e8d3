"""Moved to measures/hybrid.py."""

from wngraph.measures.hybrid import HYBRID

__all__ = ["HYBRID"]
