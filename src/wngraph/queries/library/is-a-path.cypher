// The shortest is-a path between two words: up, and then down
// Example: a=car b=bicycle
<meetings>
WHERE subsumer IS NOT NULL
WITH * ORDER BY length, a.id, b.id, subsumer.id LIMIT 1
MATCH up = (a)-[:HYPERNYM*0..]->(subsumer)
MATCH down = (b)-[:HYPERNYM*0..]->(subsumer)
WHERE length(up) + length(down) = length
RETURN length, subsumer, up AS pathA, down AS pathB
ORDER BY [node IN nodes(up) + nodes(down) | node.id]
LIMIT 1
