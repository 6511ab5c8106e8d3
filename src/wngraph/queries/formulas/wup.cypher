2.0 * depth / (2 * depth + length)
