// MERGE, because a synset that other data points to outlives a replacement.
UNWIND $rows AS row
MERGE (synset:Wngraph {id: row.id})
SET synset:Synset:<label>, synset += row
