// The synsets that share a parent with a word's senses
// Example: word=violin
WITH $word AS term
<fragments/senses>
MATCH (sense)-[:HYPERNYM]->(parent:Wngraph)<-[:HYPERNYM]-(sibling:Wngraph)
RETURN sense, parent, sibling
ORDER BY sense.id, parent.id, sibling.id
LIMIT $limit
