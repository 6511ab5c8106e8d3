"""Measures that use word vectors or a text model. They need the extra "vectors"."""
