MATCH (word:Word)
WHERE word.text IS :: STRING NOT NULL AND EXISTS { (word)-[:SENSE]->(:Wngraph:Synset) }
RETURN [collect(word.text)] AS lists
