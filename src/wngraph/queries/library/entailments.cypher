// What a verb entails or causes, and what follows from that
// Example: word=snore
WITH $word AS term
<fragments/senses>
MATCH path = (sense)-[:ENTAILS|CAUSES*1..12]->(consequence:Wngraph)
RETURN sense, consequence, [link IN relationships(path) | type(link)] AS types, path
ORDER BY length(path), [node IN nodes(path) | node.id], types
LIMIT $limit
