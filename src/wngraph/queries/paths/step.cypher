// Where one link leads from each synset: some types are followed as stored, others backwards.
UNWIND $numbers AS number
MATCH (synset:Wngraph {number: number})
MATCH (synset)-[link:<types>]-(next:Wngraph:Synset)
WHERE type(link) IN CASE startNode(link) WHEN synset THEN $forward ELSE $backward END
RETURN [collect(number), collect(next.number)] AS lists
