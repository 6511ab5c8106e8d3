// All that scoring reads and the checksum leaves out. Cypher has no hash function, so it is sent:
// as flat lists, which arrive much sooner than nested ones.
MATCH (s:Wngraph:Synset)
WITH s ORDER BY s.number
UNWIND [s.id, s.name, s.definition, s.supersense] + coalesce(s.lemmas, []) + 0
       + coalesce(s.examples, []) + 0 + coalesce(s.frames, []) AS part
RETURN collect(coalesce(part, 0)) AS parts
UNION ALL
MATCH (word:Word)-[sense:SENSE]->(s:Wngraph)
WITH s.number AS number, word.text AS text, sense ORDER BY number, text
UNWIND [number, text, sense.number, sense.key, sense.count] AS part
RETURN collect(coalesce(part, '')) AS parts
UNION ALL
MATCH (s:Wngraph)-[link:<links>]->(target)
WHERE link.sourceLemma IS NOT NULL OR link.targetLemma IS NOT NULL OR link.instance = true
WITH [s.number, target.number, link.sourceLemma, link.targetLemma, link.instance] AS row ORDER BY row
UNWIND row AS part
RETURN collect(coalesce(part, '')) AS parts
