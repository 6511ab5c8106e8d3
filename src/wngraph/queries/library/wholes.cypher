// What a thing is a part, member or substance of, and what that is part of in turn
// Example: word=finger.n.01
WITH $word AS term
<fragments/senses>
MATCH path = (sense)-[:PART_HOLONYM|MEMBER_HOLONYM|SUBSTANCE_HOLONYM*1..12]->(whole:Wngraph)
RETURN sense, whole, length(path) AS links, path
ORDER BY links, [node IN nodes(path) | node.id]
LIMIT $limit
