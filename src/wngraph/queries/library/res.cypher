// Resnik similarity of two words
// Example: a=dog b=cat
<meetings>
RETURN ic AS res,
       a, b, subsumer, depth
ORDER BY res DESC, a.id, b.id, subsumer.id
LIMIT 1
