// The shortest is-a path between two words: up, and then down
// Example: a=car b=bicycle
WITH $a AS termA, $b AS termB
<fragments/meetings>
WITH * WHERE subsumer IS NOT NULL
WITH * ORDER BY length, a.id, b.id, subsumer.id LIMIT 1
MATCH up = allShortestPaths((a)-[:HYPERNYM*0..]->(subsumer))
MATCH down = allShortestPaths((b)-[:HYPERNYM*0..]->(subsumer))
RETURN length, subsumer, up AS pathA, down AS pathB
ORDER BY [node IN nodes(up) + nodes(down) | node.id]
LIMIT 1
