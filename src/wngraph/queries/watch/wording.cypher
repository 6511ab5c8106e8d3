// All that scoring reads and the checksum leaves out. Cypher has no hash function, so it is sent.
MATCH (s:Wngraph:Synset)
RETURN collect([s.id, s.name, s.definition, s.lemmas, s.examples, s.supersense, s.frames]) AS rows
UNION ALL
MATCH (word:Word)-[sense:SENSE]->(:Wngraph)
RETURN collect([word.text, sense.number, sense.key, sense.count]) AS rows
UNION ALL
MATCH (:Wngraph)-[link:<links>]->()
RETURN collect([link.sourceLemma, link.targetLemma, link.instance]) AS rows
