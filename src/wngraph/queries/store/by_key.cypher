UNWIND $values AS value
MATCH (:Word)-[:SENSE {key: value}]->(synset:Wngraph:Synset)
RETURN [collect([value, synset.number])] AS lists
