UNWIND $values AS value
MATCH (synset:Wngraph {id: value}) WHERE synset:Synset
RETURN [collect([value, synset.number])] AS lists
