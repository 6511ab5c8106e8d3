// Changes with the graph's synsets, annotations, links and senses. Each of these gives a number,
// and their cubes are summed modulo a prime: a plain sum would miss two synsets swapping parents.
CALL () {
  MATCH (s:Wngraph:Synset)
  WITH s, reduce(total = 0.0, value IN [
    s.depth, s.minDepth, s.hyponymCount, s.leafCount, s.ownCount, s.frequency,
    s.ic, s.icBrown, s.icSeco, s.icSanchez, $codes[coalesce(toStringOrNull(s.pos), '')]
  ] | total * 1.1 + coalesce(toFloatOrNull(value), -1)) AS annotations
  RETURN s.number AS a, toInteger(annotations * 1e6 % 2147483647) AS b, 0 AS c
  UNION ALL
  MATCH (source:Synset)-[link:<links>]->(target:Synset)
  WHERE source:Wngraph OR target:Wngraph
  RETURN CASE WHEN source:Wngraph THEN source.number END AS a,
         CASE WHEN target:Wngraph THEN target.number END AS b,
         $codes[type(link)] AS c
  UNION ALL
  MATCH (word:Word)-[:SENSE]->(s:Wngraph:Synset)
  WITH s, toStringOrNull(word.text) AS text
  RETURN s.number AS a,
         size(text) + CASE text WHEN replace(toLower(text), ' ', '_') THEN 0 ELSE 1000 END AS b,
         100 AS c
}
WITH (coalesce(toIntegerOrNull(a), -1) * 1103515245 + coalesce(toIntegerOrNull(b), -1) * 48271
      + c * 69069001 + 1) % 2147483647 AS x
RETURN toString(count(*)) + ':' + toString(sum(x * x % 2147483647 * x % 2147483647))
