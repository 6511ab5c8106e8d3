// Every link to or from a word's senses, other than is-a
// Example: word=brave.a.01
WITH $word AS term
<fragments/senses>
MATCH path = (sense)-[link:<links>]-(other:Wngraph)
WHERE NOT link:HYPERNYM
WITH sense, type(link) AS type, startNode(link) = sense AS outgoing, other, head(collect(path)) AS path
RETURN sense, type, outgoing, other, path
ORDER BY sense.id, type, other.id, outgoing
LIMIT $limit
