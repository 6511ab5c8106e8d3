// Path similarity of two words
// Example: a=dog b=cat
WITH $a AS termA, $b AS termB
<fragments/meetings>
WITH *, <formulas/path> AS path
ORDER BY path DESC, a.id, b.id, subsumer.id LIMIT 1
RETURN path, a.name AS a, b.name AS b, subsumer.name AS subsumer, length
