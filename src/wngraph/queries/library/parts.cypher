// A thing's parts, members and substances, with those that it inherits
// Example: word=bicycle
WITH $word AS term
<fragments/senses>
MATCH climb = (sense)-[:HYPERNYM*0..]->(owner:Wngraph)
WITH sense, owner, min(length(climb)) AS linksUp
MATCH (owner)<-[link:PART_HOLONYM|MEMBER_HOLONYM|SUBSTANCE_HOLONYM]-(part:Wngraph)
RETURN sense, part, toLower(split(type(link), '_')[0]) AS kind, owner, linksUp
ORDER BY linksUp, sense.id, owner.id, kind, part.id
LIMIT $limit
