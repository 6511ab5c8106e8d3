// A word's senses, each with its synonyms
// Example: word=dog
WITH $word AS term
<fragments/senses>
WITH collect(sense) AS senses
UNWIND [['n'], ['v'], ['a', 's'], ['r']] AS pos
UNWIND [sense IN senses WHERE sense.pos IN pos] AS synset
RETURN synset.name AS sense,
       COLLECT { MATCH (word:Word)-[:SENSE]->(synset) RETURN word.text ORDER BY word.text } AS words,
       synset.definition AS definition
