// Wu-Palmer similarity of two words
// Example: a=dog b=cat
WITH $a AS termA, $b AS termB
<fragments/meetings>
WITH *, <formulas/wup> AS wup
ORDER BY wup DESC, a.id, b.id, subsumer.id LIMIT 1
RETURN wup, a.name AS a, b.name AS b, subsumer.name AS subsumer, length, depth
