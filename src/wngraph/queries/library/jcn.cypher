// Jiang-Conrath similarity of two words
// Example: a=dog b=cat
<meetings>
RETURN 1 / (1 + a.ic + b.ic - 2 * ic) AS jcn,
       a, b, subsumer, a.ic AS icA, b.ic AS icB, ic
ORDER BY jcn DESC, a.id, b.id, subsumer.id
LIMIT 1
