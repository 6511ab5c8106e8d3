"""Measures held against human judgements, as Yang & Yin and Budanitsky & Hirst did it."""

# The DataFrames of an Evaluation. They are named here so that the command line starts quickly.
TABLES = (
    *("correlations", "tests", "pairs", "bands", "anova", "friedman", "mcr", "proximity"),
    *("ic", "published", "best"),
)
