// Words are created, unless some have outlived the last graph: then they are merged.
UNWIND $rows AS row
<create> (word:Wngraph:Word {text: row[0]})
WITH word, row
UNWIND row[1] AS sense
MATCH (synset:Wngraph {number: sense[0]})
CREATE (word)-[:SENSE {number: sense[1], key: sense[2], count: sense[3]}]->(synset)
