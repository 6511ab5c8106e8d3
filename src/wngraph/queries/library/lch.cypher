// Leacock-Chodorow similarity of two words
// Example: a=dog b=cat
WITH $a AS termA, $b AS termB
<fragments/meetings>
WITH *, <formulas/lch> AS lch
ORDER BY lch DESC, a.id, b.id, subsumer.id LIMIT 1
RETURN lch, a.name AS a, b.name AS b, subsumer.name AS subsumer, length, height
