"""The two places where a graph can live. Both implement ``base.Store``."""
