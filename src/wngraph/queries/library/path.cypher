// Path similarity of two words
// Example: a=dog b=cat
<meetings>
RETURN 1.0 / (1 + length) AS path,
       a, b, subsumer, length
ORDER BY path DESC, a.id, b.id, subsumer.id
LIMIT 1
