// Lin similarity of two words
// Example: a=dog b=cat
WITH $a AS termA, $b AS termB, $ic AS icSource
<fragments/meetings_with_ic>
WITH *, <formulas/lin> AS lin
ORDER BY lin DESC, a.id, b.id, subsumer.id LIMIT 1
RETURN lin, a.name AS a, b.name AS b, subsumer.name AS subsumer, icA, icB, ic
