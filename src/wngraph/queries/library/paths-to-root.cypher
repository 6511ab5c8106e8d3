// Every is-a path from a word's senses to a top
// Example: word=dog.n.01
WITH $word AS term
<fragments/senses>
MATCH path = (sense)-[:HYPERNYM*0..]->(top:Wngraph)
WHERE NOT (top)-[:HYPERNYM]->(:Wngraph)
RETURN sense, length(path) AS links, path
ORDER BY sense.id, links, [node IN nodes(path) | node.id]
LIMIT $limit
