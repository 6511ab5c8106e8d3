// The ancestors that two words share, nearest first
// Example: a=dog.n.01 b=cat.n.01
WITH $a AS termA, $b AS termB, $ic AS icSource
<fragments/meetings_with_ic>
WHERE subsumer IS NOT NULL
WITH * ORDER BY length, a.id, b.id
WITH subsumer, depth, ic, head(collect({a: a, b: b, length: length})) AS nearest
ORDER BY nearest.length, depth DESC, subsumer.id
RETURN subsumer.name AS subsumer, depth, ic, nearest.length AS length, nearest.a.name AS a, nearest.b.name AS b
LIMIT $limit
