// The ancestors that two words share, nearest first
// Example: a=dog.n.01 b=cat.n.01
<meetings>
WHERE subsumer IS NOT NULL
WITH * ORDER BY length, a.id, b.id
WITH subsumer, depth, ic, head(collect({a: a, b: b, length: length})) AS nearest
RETURN subsumer, depth, ic, nearest.length AS length, nearest.a AS a, nearest.b AS b
ORDER BY length, depth DESC, subsumer.id
LIMIT $limit
