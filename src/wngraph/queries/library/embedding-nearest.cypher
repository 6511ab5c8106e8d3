// The synsets whose vectors are nearest to a word's, by the approximate index
// Example: word=guitar
WITH $word AS term
<fragments/vector>
CALL db.index.vector.queryNodes('wngraph_vector', 100 + 2 * $k + size(senses), vector) YIELD node
WHERE NOT node IN senses
RETURN node.name AS synset, 2 * vector.similarity.cosine(vector, node.wngraphVector) - 1 AS score,
       node.definition AS definition
ORDER BY score DESC, synset
LIMIT $k
