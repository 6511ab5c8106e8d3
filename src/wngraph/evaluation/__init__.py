"""Measures held against human judgements, as Yang & Yin and Budanitsky & Hirst did it."""
