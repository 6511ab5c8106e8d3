// Labels come last, so that the constraints are checked once and not for each property.
UNWIND $rows AS row
CREATE (synset)
SET synset = row
SET synset:Wngraph:Synset:<label>
