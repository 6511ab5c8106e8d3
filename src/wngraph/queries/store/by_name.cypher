UNWIND $values AS value
MATCH (synset:Synset {name: value}) WHERE synset:Wngraph
RETURN [collect([value, synset.number])] AS lists
