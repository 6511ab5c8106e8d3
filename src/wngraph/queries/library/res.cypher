// Resnik similarity of two words
// Example: a=dog b=cat
WITH $a AS termA, $b AS termB, $ic AS icSource
<fragments/meetings_with_ic>
WITH *, ic AS res
ORDER BY res DESC, a.id, b.id, subsumer.id LIMIT 1
RETURN res, a.name AS a, b.name AS b, subsumer.name AS subsumer, depth
