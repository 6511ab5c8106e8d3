MATCH (word:Wngraph:Word) WHERE word.wngraphSenses0 IS NOT NULL
UNWIND [key IN keys(word) WHERE key STARTS WITH 'wngraphSenses'] AS key
REMOVE word[key]
