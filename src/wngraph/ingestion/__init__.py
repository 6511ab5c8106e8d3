"""From a source to both stores: read, check, annotate, write."""
