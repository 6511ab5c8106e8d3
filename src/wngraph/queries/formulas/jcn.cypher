1 / (1 + icA + icB - 2 * ic)
