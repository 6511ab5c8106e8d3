// A sense key of each synset that lacks a supersense, which the key names.
MATCH (synset:Wngraph:Synset) WHERE synset.supersense IS NULL
MATCH (synset)<-[sense:SENSE]-() WHERE sense.key IS :: STRING NOT NULL
WITH synset, min(sense.key) AS key
RETURN collect([elementId(synset), key])
