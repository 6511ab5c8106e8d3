"""Finds real words that were typed for others, and runs the experiment that measures how well."""
