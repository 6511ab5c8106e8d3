"""Setting up Neo4j Browser."""

from pathlib import Path


def install(resources: Path, http_url: str) -> dict[str, str]:
    """Put Browser's extra files in ``resources``, and return the settings that it needs."""
    return {}
