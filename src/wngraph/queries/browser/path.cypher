WITH $ids AS ids  // the two senses, their subsumers, and the whole path
MATCH (synset:Wngraph) WHERE synset.id IN ids[2]
OPTIONAL MATCH (synset)-[link]->(next:Wngraph) WHERE next.id IN ids[2]
RETURN synset, link,
       CASE WHEN synset.id IN ids[0] THEN 'sense' WHEN synset.id IN ids[1] THEN 'subsumer' END AS role
