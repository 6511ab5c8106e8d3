"""Writes a graph to Neo4j, reads it back, and annotates it after edits."""
