"""Choosing the sense that is meant, in running text or in a list."""
