MATCH (word:Wngraph:Word) WHERE word.wngraphSenses IS NOT NULL
REMOVE word.wngraphSenses
