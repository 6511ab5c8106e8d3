// Hand-typed values may have any type, or be missing. Unless $texts, those of a synset that is
// in good order are left out, since annotating needs none of them.
MATCH (synset:Synset)
WHERE synset:Wngraph OR elementId(synset) IN $newcomers
WITH synset, synset.id AS id, synset.name AS name, synset.pos AS pos, synset.ownCount AS count
WITH *, synset:Wngraph AND id IS :: STRING NOT NULL AND name IS :: STRING NOT NULL
  AND count IS :: FLOAT NOT NULL AND synset.definition IS :: STRING NOT NULL
  AND synset.lemmas IS :: LIST<ANY> NOT NULL AND synset.examples IS :: LIST<ANY> NOT NULL
  AND pos IS :: STRING NOT NULL
  AND [synset:Noun, synset:Verb, synset:Adjective, synset:Adverb]
    = [pos = 'n', pos = 'v', pos IN ['a', 's'], pos = 'r'] AS isTidy
RETURN collect([
  elementId(synset),
  NOT synset:Wngraph,
  coalesce(toStringOrNull(id), toStringOrNull(name)),
  toStringOrNull(name),
  coalesce(toStringOrNull(pos), CASE
    WHEN synset:Noun THEN 'n'
    WHEN synset:Verb THEN 'v'
    WHEN synset:Adjective THEN 'a'
    WHEN synset:Adverb THEN 'r'
  END),
  coalesce(toFloatOrNull(count), 0.0),
  CASE WHEN $texts OR NOT isTidy THEN [
    synset.lemmas, synset.definition, synset.examples, toStringOrNull(synset.supersense), synset.frames
  ] END
])
