MATCH (synset:Wngraph:Synset)
RETURN [collect(synset.number), collect(synset.<property>)] AS lists
