CALL (term) {  // the vector of a synset, or of the word that has just these senses
<fragments/senses>
WITH collect(sense) AS senses
MATCH (info:WngraphInfo) WHERE info.vectorsOf = info.fingerprint
WITH senses, reduce(ids = [], pos IN ['n', 'v', 'as', 'r'] | ids + [s IN senses WHERE pos CONTAINS s.pos | s.id]) AS ids
WITH senses, CASE size(senses) WHEN 1 THEN senses[0].wngraphVector ELSE head(COLLECT {
  UNWIND senses AS sense MATCH (word:Word)-[:SENSE]->(sense)
  UNWIND range(0, 9) AS i
  WITH ids, word, i, word['wngraphSenses' + i] AS own WHERE size(own) = size(ids) AND all(id IN ids WHERE id IN own)
  RETURN word['wngraphVector' + i] ORDER BY own <> ids, word.text LIMIT 1
}) END AS vector
WHERE vector IS NOT NULL
RETURN senses, vector
}
