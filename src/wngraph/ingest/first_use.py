"""Moved to ``pipeline``."""

from wngraph.ingest.pipeline import build_default

__all__ = ["build_default"]
