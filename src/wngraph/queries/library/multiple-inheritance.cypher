// The kinds of a thing that have several parents
// Example: word=watercraft levels=2
WITH $word AS term, $levels AS levels
<fragments/senses>
<fragments/below>
WHERE COUNT { (below)-[:HYPERNYM]->() } > 1
RETURN level, below AS synset,
       COLLECT { MATCH (below)-[:HYPERNYM]->(parent:Wngraph) RETURN parent ORDER BY parent.id } AS parents
ORDER BY level, synset.id
LIMIT $limit
