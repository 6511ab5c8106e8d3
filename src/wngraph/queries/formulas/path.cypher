1.0 / (1 + length)
