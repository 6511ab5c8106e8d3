// Leacock-Chodorow similarity of two words
// Example: a=dog b=cat
<meetings>
RETURN CASE WHEN length < 2 * height THEN log(2.0 * height / (length + 1)) ELSE 0.0 END AS lch,
       a, b, subsumer, length, height
ORDER BY lch DESC, a.id, b.id, subsumer.id
LIMIT 1
