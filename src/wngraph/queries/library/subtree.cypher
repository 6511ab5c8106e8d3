// The kinds of a thing, some levels down
// Example: word=bear.n.01 levels=2
WITH $word AS term, $levels AS levels
<fragments/senses>
<fragments/below>
ORDER BY level, below.id
LIMIT $limit
RETURN level, below AS synset,
       COLLECT { MATCH (below)-[:HYPERNYM]->(parent:Wngraph) RETURN parent ORDER BY parent.id } AS parents,
       below.hyponymCount AS hyponymCount
