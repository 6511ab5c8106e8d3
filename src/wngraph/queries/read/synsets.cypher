// Hand-typed values may have any type, or be missing.
MATCH (synset:Synset)
WHERE synset:Wngraph OR elementId(synset) IN $newcomers
RETURN collect([
  elementId(synset),
  coalesce(toStringOrNull(synset.id), toStringOrNull(synset.name)),
  toStringOrNull(synset.name),
  coalesce(toStringOrNull(synset.pos), CASE
    WHEN synset:Noun THEN 'n'
    WHEN synset:Verb THEN 'v'
    WHEN synset:Adjective THEN 'a'
    WHEN synset:Adverb THEN 'r'
  END),
  synset.lemmas,
  synset.definition,
  synset.examples,
  coalesce(toFloatOrNull(synset.ownCount), 0.0),
  toStringOrNull(synset.supersense),
  synset.frames
])
