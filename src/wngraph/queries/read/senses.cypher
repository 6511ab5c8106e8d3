MATCH (synset:Synset) WHERE <chosen>
MATCH (word:Word)-[sense:SENSE]->(synset) WHERE word.text IS :: STRING NOT NULL
RETURN collect([
  word.text,
  coalesce(toStringOrNull(synset.id), toStringOrNull(synset.name)),
  coalesce(toIntegerOrNull(sense.number), $lastSense),
  coalesce(toStringOrNull(sense.key), ''),
  coalesce(toIntegerOrNull(sense.count), 0)
])
