// Lin similarity of two words
// Example: a=dog b=cat
<meetings>
RETURN CASE WHEN a = b THEN 1.0 WHEN a.ic + b.ic > 0 THEN 2 * ic / (a.ic + b.ic) ELSE 0.0 END AS lin,
       a, b, subsumer, a.ic AS icA, b.ic AS icB, ic
ORDER BY lin DESC, a.id, b.id, subsumer.id
LIMIT 1
