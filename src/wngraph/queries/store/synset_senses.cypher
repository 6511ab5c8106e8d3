UNWIND $numbers AS number
MATCH (word:Word)-[sense:SENSE]->(synset:Wngraph {number: number})
WHERE synset:Synset AND word.text IS :: STRING NOT NULL
RETURN [collect([
  number,
  word.text,
  coalesce(toStringOrNull(sense.key), ''),
  coalesce(toIntegerOrNull(sense.count), 0)
])] AS lists
