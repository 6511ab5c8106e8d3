UNWIND $numbers AS number
MATCH (synset:Wngraph {number: number})
RETURN collect(toStringOrNull(synset.name))
