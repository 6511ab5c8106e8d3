"""A real Neo4j server, run from pip packages alone."""
