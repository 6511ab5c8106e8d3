// Wu-Palmer similarity of two words
// Example: a=dog b=cat
<meetings>
RETURN 2.0 * depth / (2 * depth + length) AS wup,
       a, b, subsumer, length, depth
ORDER BY wup DESC, a.id, b.id, subsumer.id
LIMIT 1
