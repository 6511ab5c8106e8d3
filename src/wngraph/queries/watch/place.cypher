// A number that changes with the annotations or the parents of the synset s.
toInteger(reduce(total = 0.0, value IN [
  s.depth, s.minDepth, s.hyponymCount, s.leafCount, s.ownCount, s.frequency,
  s.ic, s.icBrown, s.icSeco, s.icSanchez
] | total * 1.1 + coalesce(toFloatOrNull(value), -1)) * 1e6 % 2147483647)
+ reduce(total = 0, x IN [(s)-[:HYPERNYM]->(parent:Synset) | toIntegerOrNull(parent.number)] |
    total + coalesce((x + 1) * (x + 48271) % 2147483647, 1))
