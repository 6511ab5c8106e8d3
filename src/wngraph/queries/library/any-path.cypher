// The shortest path over links of any type, between two words' commonest senses
// Example: a=sleep b=bed
WITH $a AS termA, $b AS termB
UNWIND [0, 1] AS side
WITH side, [termA, termB][side] AS term
<fragments/senses>
WITH side, replace(sense.pos, 's', 'a') AS pos, head(collect(sense)) AS commonest
WITH collect(CASE side WHEN 0 THEN commonest END) AS left,
     collect(CASE side WHEN 1 THEN commonest END) AS right
UNWIND left AS a
UNWIND right AS b
MATCH path = allShortestPaths((a)-[:<links>*0..]-(b))
WHERE all(node IN nodes(path) WHERE node:Wngraph)
RETURN length(path) AS length, path, [link IN relationships(path) | type(link)] AS types
ORDER BY length, [node IN nodes(path) | node.id], types
LIMIT 1
