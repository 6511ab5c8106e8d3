// Your own nodes whose tags have the vectors nearest to a word's
// Example: word=guitar label=Product via=TAGGED
WITH $word AS term, $key AS key
<fragments/vector>
CALL (vector) {
  MATCH (item:`$label`)-[:`$via`]-(tag:Wngraph:Synset)
  WITH tag, collect(item) AS items
  WITH *, 2 * vector.similarity.cosine(vector, tag.wngraphVector) - 1 AS score WHERE score IS NOT NULL
  ORDER BY score DESC, tag.id
  UNWIND items AS item
  RETURN item, head(collect([score, tag])) AS best
}
RETURN coalesce(item[key], properties(item)) AS item, best[0] AS score, best[1].name AS tag,
       elementId(item) AS elementId
ORDER BY score DESC, item, elementId
LIMIT $k
