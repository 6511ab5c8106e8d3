// A word's senses, each with its synonyms
// Example: word=dog
WITH $word AS term
<senses>
WITH collect(sense) AS senses
UNWIND [['n'], ['v'], ['a', 's'], ['r']] AS pos
UNWIND [sense IN senses WHERE sense.pos IN pos] AS sense
RETURN sense,
       COLLECT { MATCH (word:Word)-[:SENSE]->(sense) RETURN word ORDER BY word.text } AS words,
       sense.definition AS definition
