// Only the given properties are set, so the user's own stay.
UNWIND $rows AS row
MATCH (synset:Synset) WHERE elementId(synset) = row[0]
SET synset += row[1]
