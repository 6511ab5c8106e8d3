UNWIND $rows AS row
MERGE (word:Wngraph {text: row[0]})
SET word:Word
WITH word, row
UNWIND row[1] AS sense
MATCH (synset:Wngraph {number: sense[0]})
CREATE (word)-[:SENSE {number: sense[1], key: sense[2], count: sense[3]}]->(synset)
